"""Word classes against people's parts of speech, beside mkcls if it is on PATH.

    python -m benchmarks.tags DATA_FOLDER [--classes 50] [--seeds 3] [--no-peers]

DATA_FOLDER, or its `tagged`, holds NAME/{source,target}.txt and NAME/{source,target}.tags, with a
tag for each token. A cell gives the percentage of words, and then of tokens, whose class's
commonest tag is their own: the mean of both sides and, for a method that draws, of the seeds.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.cluster import peer_command
from benchmarks.measuring import WORDWEFT, measure, on_path, plain_texts, print_heading, print_row
from wordweft.core.corpus.corpus import SIDES

OURS = {"hybrid": ["--method", "hybrid"], "pure": ["--pure"], "default": []}

Score = tuple[float, ...]  # words, tokens


def score(corpus: Path, side: str, classes: Path) -> Score:
    """A word counts once, under its commonest tag. A spelling that has no class is lowercased."""
    class_of = dict(line.split("\t")[:2] for line in _lines(classes))
    texts = (_lines(corpus / f"{side}.{kind}") for kind in ("txt", "tags"))
    tags_of: dict[str, Counter[str]] = defaultdict(Counter)
    for words, tags in zip(*texts, strict=True):
        for word, tag in zip(words.split(" "), tags.split(" "), strict=True):
            tags_of[word if word in class_of else word.lower()][tag] += 1
    by_word, by_token = (
        defaultdict[str, Counter[str]](Counter),
        defaultdict[str, Counter[str]](Counter),
    )
    for word, counts in tags_of.items():
        by_word[class_of.get(word, "")][counts.most_common(1)[0][0]] += 1
        by_token[class_of.get(word, "")].update(counts)
    return tuple(
        100 * sum(max(own.values()) for own in table) / sum(own.total() for own in table)
        for table in (by_word.values(), by_token.values())
    )


def ours(corpus: Path, scratch: Path, options: Sequence[str], seeds: int) -> Iterator[Score]:
    project, out = scratch / f"{corpus.name}.weft", scratch / "out"
    if not project.exists():
        texts = (corpus / f"{side}.txt" for side in SIDES)
        measure([*WORDWEFT, "align", *texts, "--tokenised", "--save", project])
    for seed in range(1 if "hybrid" in options else seeds):
        measure([*WORDWEFT, "cluster", project, "--out", out, "--seed", str(seed), *options])
        yield from (score(corpus, side, out / f"{side}.classes") for side in SIDES)


def mkcls(corpus: Path, scratch: Path, classes: int) -> Iterator[Score]:
    """On all the pairs, lowercased."""
    for side, text in zip(SIDES, plain_texts(corpus, scratch), strict=True):
        measure(peer_command("mkcls", classes, text, scratch / "found"))
        yield score(corpus, side, scratch / "found")


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def _mean(scores: Iterable[Score]) -> Score:
    return tuple(map(fmean, zip(*scores, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--classes", type=int, default=50)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--methods", nargs="+", default=list(OURS), choices=list(OURS))
    parser.add_argument("--no-peers", action="store_true")
    chosen = parser.parse_args()
    folder = chosen.data / "tagged" if (chosen.data / "tagged").is_dir() else chosen.data
    peers = ["mkcls"] if on_path("mkcls") and not chosen.no_peers else []

    def show(name: str, row: Iterable[Score]) -> None:
        print_row(name, *("{:.1f} ({:.1f})".format(*cell) for cell in row))

    print_heading("Corpus", *peers, *chosen.methods)
    rows, size = [], ["--classes", str(chosen.classes)]
    with tempfile.TemporaryDirectory() as name:
        for corpus in sorted(tags.parent for tags in folder.glob("*/source.tags")):
            runs = [mkcls(corpus, Path(name), chosen.classes) for _ in peers]
            runs += [ours(corpus, Path(name), size + OURS[m], chosen.seeds) for m in chosen.methods]
            rows.append(list(map(_mean, runs)))
            show(corpus.name, rows[-1])
    show("mean", map(_mean, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
