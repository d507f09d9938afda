"""Corpora with gold links, read into this process."""

from pathlib import Path

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.corpora.reading import read_corpus
from wordweft.core.formats.links.reading import GoldFile, read_gold
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import finish

XLWA = ("xlwa-bg", "xlwa-es", "xlwa-et", "xlwa-hu", "xlwa-nl")
OTHERS = ("hansards-10k", "zh-en", "en-cs", "grc-en")
UNLIKE = ("ja-en", "grc-ar", "en-hi", "ro-en", "de-en")  # in word order or word building


def with_gold(folder: Path) -> tuple[Corpus, GoldFile]:
    files = [next(folder.glob(f"{side}.txt*")) for side in ("source", "target")]
    corpus = finish(read_corpus(files, ReadOptions(tokenised=True))).corpus
    return corpus, finish(read_gold(folder / "gold.txt", corpus))
