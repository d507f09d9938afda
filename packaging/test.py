"""Set up what is missing, then run the tests. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, prepare

if __name__ == "__main__":
    python = prepare("requirements-dev")
    arguments = sys.argv[1:] or ["--numprocesses", "auto", "--maxprocesses", "4"]
    sys.exit(subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT))
