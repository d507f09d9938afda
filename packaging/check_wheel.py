"""Install the wheel outside the checkout, and run the sample by command, API and window."""

import os
import subprocess
import tempfile
from pathlib import Path

from clean_install import install_wheel

API = """
import sys, wordweft
project = wordweft.open_project("out/project.weft")
assert ("火车", "train") in [link[:2] for link in wordweft.linked_words(project, 0)]
assert "PySide6" not in sys.modules
"""
WINDOW = """
import sys
from PySide6.QtWidgets import QApplication
from wordweft.ui import application, worker
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place

window, faults = application.start(sample=True), []
sys.excepthook = lambda *fault: (faults.append(fault), sys.__excepthook__(*fault))
window.session.failed.connect(faults.append)
while not (faults or window.session.project and window.session.project.grouping):
    QApplication.processEvents()
window.commands.help.trigger()
for page in PAGES:
    window.session.go(Place(page))
    while not worker.idle():
        QApplication.processEvents()
window.session.go(Place("alignments", 0))
window.pages.currentWidget().pair.editor.retype("target", "By train")
while not worker.idle():
    QApplication.processEvents()
assert window.session.current.text.is_edited and window.session.current.links_in(0)
window.session.adopt(None)
window.close()
assert not faults, faults
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "Zoë 语料")
        python = install_wheel(folder / "environment")
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "WORDWEFT_DATA": str(folder)}
        sample = [python.with_name("wordweft"), "sample", "--out", "out"]
        for command in sample, [python, "-c", API], [python, "-c", WINDOW]:
            subprocess.run(command, cwd=folder, env=environment, check=True, timeout=600)
    print("The wheel installs, and runs the sample by command, API and window.")


if __name__ == "__main__":
    main()
