"""Take the manual's pictures from the real window: python docs/screenshots.py

It is drawn off screen, so that no desktop's scale or settings show.
"""

import os
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from wordweft.app.storage.recovery import FOLDER_VARIABLE
from wordweft.app.workflows.warm_up import warm_up
from wordweft.core.work import finish
from wordweft.ui import files, worker
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.alignments.view_tabs import ViewTabs
from wordweft.ui.place import REVIEW, Place
from wordweft.ui.theme import apply_theme
from wordweft.ui.window.main_window import MainWindow

IMAGES = Path(__file__).parent / "images"
DOCUMENTS = sorted((Path(__file__).parent / "tutorial").iterdir())


def settle() -> None:
    """Until the window has had a quiet moment."""
    loop, quiet = QEventLoop(), 0
    while quiet < 3:
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        quiet = quiet + 1 if worker.idle() else 0


def take(widget: QWidget, name: str) -> None:
    settle()
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    # A palette of its commonest colours makes the file much smaller.
    colours, counts = np.unique(np.frombuffer(image.constBits(), np.uint32), return_counts=True)
    palette = colours[np.argsort(-counts)[:256]].tolist()
    image = image.convertToFormat(QImage.Format.Format_Indexed8, palette)
    if not image.save(str(IMAGES / f"{name}.png"), quality=0):
        raise OSError(f"{name}.png could not be written")


def tour(window: MainWindow) -> None:
    session = window.session
    files.open_paths(window, session, DOCUMENTS)
    take(window, "import")
    window.commands.run.trigger()
    settle()
    session.go(REVIEW)
    take(window, "review")
    session.go(Place("alignments", row=0))
    take(window, "alignments")
    window.findChild(ViewTabs).toggle()
    session.go(Place("alignments", row=2))
    take(window, "interlinear")
    session.go(Place("lexicon", side="target", word="can"))
    take(window, "lexicon")
    session.go(Place("classes"))
    take(window, "classes")
    dialog = ExportDialog(window, session, "lexicon")
    dialog.open()
    take(dialog, "export")
    dialog.reject()


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ[FOLDER_VARIABLE] = folder  # so that no preference or draft is touched
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        apply_theme(QApplication([]), "light")
        finish(warm_up())  # or the times on view would include compiling
        window = MainWindow()
        window.resize(1280, 800)
        window.show()
        tour(window)
        window.session.adopt(None)
        worker.stop_workers()


if __name__ == "__main__":
    main()
