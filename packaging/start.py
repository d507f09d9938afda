"""Set up what is missing, then run the sample: in the window, or with no display in the terminal.

With arguments, run `wordweft` with those instead.
"""

import sys

if __name__ == "__main__":
    try:
        from environment import hand_over, prepare

        hand_over([prepare("requirements"), "-m", "wordweft", *(sys.argv[1:] or ["sample"])])
    except KeyboardInterrupt:
        sys.exit(130)
