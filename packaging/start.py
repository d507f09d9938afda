"""Set up what is missing, then run the sample: in the window, or with no display in the terminal.

With arguments, run `wordweft` with those instead.
"""

import subprocess
import sys

from environment import prepare

if __name__ == "__main__":
    python = prepare("requirements")
    sys.exit(subprocess.call([python, "-m", "wordweft", *(sys.argv[1:] or ["sample"])]))
