# PyInstaller's recipe for Linux, Windows and macOS. Run it through packaging/build_bundle.py.

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from wordweft import resources
from wordweft.app import __version__
from wordweft.app.versions import LIBRARIES

sys.path.insert(0, SPECPATH)
import licences

icon = str(Path(workpath, "wordweft.png"))
drawing = QImageReader(str(Path(resources.__file__).parent / "icons" / "wordweft.svg"))
drawing.setScaledSize(QSize(512, 512))
drawing.read().save(icon)

# Registries name their modules in strings, which PyInstaller cannot follow.
modules, data, binaries = collect_submodules("wordweft"), collect_data_files("wordweft"), []
for package in "anyascii", "chardet", "icu4py", "opencc", "py3langid", "pypdfium2_raw", "rjieba":
    more_data, more_binaries, more_modules = collect_all(package)
    modules, data, binaries = modules + more_modules, data + more_data, binaries + more_binaries
data += collect_data_files("pypdfium2")
data += collect_data_files("simplemma", excludes=[f"**/{code}.plzma" for code in licences.UNSHIPPED])
data += collect_data_files("language_data", includes=["data/trie/und/*", "data/trie/en/*"])
modules += collect_submodules("langcodes", lambda name: "tests" not in name)
modules += ["onnxruntime", "huggingface_hub.constants", "huggingface_hub.file_download"]
for library in *LIBRARIES, "huggingface_hub":
    data += copy_metadata(library)

analysis = Analysis(
    ["entry.py"],
    hiddenimports=modules,
    runtime_hooks=[str(Path(SPECPATH, "ctrl_c.py"))],
    datas=data,
    binaries=binaries,
    excludes=["tkinter", "PIL", "readline"],  # readline is under the GPL
    module_collection_mode={"wordweft": "py"},  # numba caches only what has a source file
)
texts = Path(workpath, "licences")
licences.gather(texts, [Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"])
archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        name=name,
        exclude_binaries=True,
        console=console,
        argv_emulation=not console,  # macOS hands over a double-clicked file as an event
        icon=None if sys.platform == "linux" else icon,
    )
    for name, console in (("wordweft-window", False), ("wordweft", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Wordweft")
shutil.copytree(texts, Path(DISTPATH, "Wordweft", "licences"))

if sys.platform == "darwin":
    project_type = "org.wordweft.project"
    BUNDLE(
        folder,
        Tree(str(texts), prefix="licences"),
        name="Wordweft.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.wordweft.Wordweft",
        info_plist={
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Wordweft project",
                    "CFBundleTypeRole": "Editor",
                    "LSItemContentTypes": [project_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project_type,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["weft"]},
                }
            ],
        },
    )
