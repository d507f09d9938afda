"""A bilingual word list: any corpus format, with an entry for a pair."""

from dataclasses import replace
from pathlib import Path

from wordweft.core.corpus.corpus import Side
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.reading import read_corpus
from wordweft.core.work import Work

Entry = tuple[tuple[str, ...], tuple[str, ...]]


def read_dictionary(path: Path, options: ReadOptions) -> Work[list[Entry]]:
    """Each distinct entry's source and target words, split and folded as `options` say."""
    reading = yield from read_corpus([path], replace(options, ids=None, one_sided=False))
    source, target = reading.corpus.source, reading.corpus.target
    rows = reading.corpus.two_sided.nonzero()[0].tolist()
    return list(dict.fromkeys((_words(source, row), _words(target, row)) for row in rows))


def _words(side: Side, row: int) -> tuple[str, ...]:
    return tuple(side.words[word] for word in side.words_in(row).tolist())
