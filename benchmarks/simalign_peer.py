"""SimAlign as its users call it. Run by SimAlign's own Python: MODEL SOURCE TARGET."""

import sys
from pathlib import Path

from simalign import SentenceAligner

if __name__ == "__main__":
    model, *paths = sys.argv[1:]
    aligner = SentenceAligner(model=model, matching_methods="i")
    sides = (Path(path).read_text("utf-8").splitlines() for path in paths)
    for source, target in zip(*sides, strict=True):
        links = aligner.get_word_aligns(source.split(), target.split())["itermax"]
        print(" ".join(f"{i}-{j}" for i, j in links))
