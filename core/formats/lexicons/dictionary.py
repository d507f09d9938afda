"""A bilingual word list: any corpus format, with an entry for a pair."""

from dataclasses import replace
from pathlib import Path

from wordweft.core.corpus.corpus import Side
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.reading import read_corpus
from wordweft.core.messages import Notice
from wordweft.core.work import Work

Entry = tuple[tuple[str, ...], tuple[str, ...]]


def read_dictionary(
    path: Path, options: ReadOptions
) -> Work[tuple[list[Entry], tuple[Notice, ...]]]:
    """Each distinct entry's source and target words, split and folded as `options` say."""
    reading = yield from read_corpus([path], replace(options, ids=None, one_sided=False))
    source, target = reading.corpus.source, reading.corpus.target
    rows = reading.corpus.two_sided.nonzero()[0].tolist()
    entries = dict.fromkeys((_words(source, row), _words(target, row)) for row in rows)
    # Notices about rows speak of pairs and their links, and a word list has neither.
    return list(entries), tuple(notice for notice in reading.notices if not notice.rows)


def _words(side: Side, row: int) -> tuple[str, ...]:
    return tuple(side.words[word] for word in side.words_in(row).tolist())
