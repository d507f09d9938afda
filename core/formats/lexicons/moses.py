"""Moses's lexical tables, counted from links. f is the source, and the given word is second."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.corpus import Side
from wordweft.core.lexicon.entries import Lexicon, WordTotals

NULL = "NULL"
SPELLED_NULL = "&#78;ULL"  # a real word of that spelling, escaped as Moses escapes its own signs
LINES_PER_CHUNK = 5_000


def moses_files(lexicon: Lexicon) -> dict[str, Iterator[str]]:
    """The chunks of `lex.f2e` (`e f p(e|f)`) and of `lex.e2f` (`f e p(f|e)`), by file name."""
    f = lexicon.corpus.source, lexicon.source, lexicon.source_words
    e = lexicon.corpus.target, lexicon.target, lexicon.target_words
    return {"lex.f2e": _table(*e, *f, lexicon.counts), "lex.e2f": _table(*f, *e, lexicon.counts)}


def _table(
    side: Side,
    words: Ids,
    totals: WordTotals,
    given_side: Side,
    given_words: Ids,
    given_totals: WordTotals,
    counts: Longs,
) -> Iterator[str]:
    """The linked pairs, then unlinked words against NULL, which is word -1 of each side."""
    alone, given_alone = np.flatnonzero(totals.unlinked), np.flatnonzero(given_totals.unlinked)
    first = np.concatenate((words, alone, np.full(len(given_alone), -1)))
    second = np.concatenate((given_words, np.full(len(alone), -1), given_alone))
    counts = np.concatenate((counts, totals.unlinked[alone], given_totals.unlinked[given_alone]))
    probabilities = counts / np.append(given_totals.totals, totals.unlinked.sum())[second]
    names, given_names = _names(side.words), _names(given_side.words)
    for start in range(0, len(counts), LINES_PER_CHUNK):
        part = (c[start : start + LINES_PER_CHUNK].tolist() for c in (first, second, probabilities))
        lines = zip(*part, strict=True)
        yield "".join(f"{names[word]} {given_names[given]} {p:.7g}\n" for word, given, p in lines)


def _names(words: Sequence[str]) -> list[str]:
    return [*(SPELLED_NULL if word == NULL else word for word in words), NULL]
