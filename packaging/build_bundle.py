"""Build dist/Wordweft, a folder that runs with no Python, for the system that this runs on."""

import shutil
import subprocess
import sys

from clean_install import install_wheel
from environment import ROOT

PARTS, WORK, DIST = ROOT / "packaging" / "bundle", ROOT / "build" / "bundle", ROOT / "dist"


def main() -> None:
    # PyInstaller cannot follow an editable install. Pillow makes its .ico and .icns, and spdx has
    # the texts of Qt's licence.
    python = install_wheel(WORK / "environment", "pyinstaller==6.*", "pillow", "spdx==2.5.1")
    places = ["--workpath", WORK / "work", "--distpath", DIST]
    build = [python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    subprocess.check_call([*build, PARTS / "wordweft.spec"], cwd=WORK)
    extras = {
        "linux": ["install.sh", "wordweft.desktop", "wordweft-mime.xml"],
        "win32": ["install.ps1"],
    }
    for name in extras.get(sys.platform, []):
        shutil.copy(PARTS / name, DIST / "Wordweft")
    print(f"Built {DIST / 'Wordweft'}")


if __name__ == "__main__":
    main()
