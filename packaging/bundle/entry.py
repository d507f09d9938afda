"""What both of the bundle's programs run."""

import os
import sys
from pathlib import Path

import platformdirs

from wordweft.__main__ import main

# The bundle's own folder may be read-only or signed, so compiled kernels go to the user's cache.
os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("Wordweft", appauthor=False))
if Path(sys.executable).stem == "wordweft-window":  # as a desktop starts it, perhaps with files
    sys.argv.insert(1, "open")
main()
