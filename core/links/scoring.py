"""Measure links against gold, or against another run's (Och and Ney 2003).

Gold is `(gold_rows, gold)`: ascending rows of the corpus, and the links of just those rows.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.links.links import POSSIBLE, Link, Links
from wordweft.core.messages import counted
from wordweft.core.ragged import shards
from wordweft.core.work import Progress, Work

LINKS_PER_STEP = 200_000
Cells = frozenset[tuple[int, int]]


@dataclass(frozen=True, repr=False)
class Score:
    """Counts of links, and the usual measures of them in percent."""

    pairs: int
    links: int
    sure: int  # in the gold
    found_sure: int  # links that the gold has as sure
    found_possible: int  # links that the gold has at all

    def __repr__(self) -> str:
        shares = f"precision {self.precision:.1f}, recall {self.recall:.1f}"
        return f"<Score of {counted(self.pairs, 'pair')}: AER {self.aer:.2f}, {shares}>"

    @property
    def wrong(self) -> int:
        return self.links - self.found_possible

    @property
    def missed(self) -> int:
        return self.sure - self.found_sure

    @property
    def precision(self) -> float:
        return 100 * self.found_possible / max(self.links, 1)

    @property
    def recall(self) -> float:
        return 100 * self.found_sure / max(self.sure, 1)

    @property
    def f_measure(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    @property
    def aer(self) -> float:
        """The alignment error rate: lower is better."""
        total = self.links + self.sure
        return 100 - 100 * (self.found_sure + self.found_possible) / total if total else 0.0


class Verdicts(NamedTuple):
    """One pair's (source, target) cells, told apart."""

    right: Cells
    wrong: Cells
    missed: Cells  # sure in the gold
    optional: Cells  # possible in the gold, and not linked: no error


@dataclass(frozen=True, eq=False)
class WordErrors:
    """The words of one side that have errors, most errors first."""

    words: Ids
    right: Longs
    wrong: Longs
    missed: Longs
    error_rows: Longs  # the pair of every error
    error_words: Ids  # and its word

    def __len__(self) -> int:
        return len(self.words)

    def rows_of(self, word: int) -> Longs:
        """The pairs in which this word id has an error."""
        return np.unique(self.error_rows[self.error_words == word])


@dataclass(frozen=True, eq=False)
class Disagreement:
    differing: Ids  # for each pair, the links that only one of the two has
    agreement: float  # percent, over all pairs


def score(links: Links, gold_rows: Longs, gold: Links) -> Score:
    """Score the links of a whole corpus on its gold rows."""
    judged = links.take(gold_rows)
    sure = _sure(gold)
    found = _shared(gold, judged)
    found_sure = int((found & sure).sum())
    return Score(len(gold), len(judged.source), int(sure.sum()), found_sure, int(found.sum()))


def gold_without(gold_rows: Longs, gold: Links, left_out: Longs) -> tuple[Longs, Links]:
    """The gold less some rows, such as those that a run was trained on."""
    kept = np.flatnonzero(~np.isin(gold_rows, left_out))
    return gold_rows[kept], gold.take(kept)


def verdicts(links: Iterable[Link], gold: Iterable[Link]) -> Verdicts:
    """Judge one pair. Against another run's links, wrong and missed are where the two differ."""
    made = frozenset(link[:2] for link in links)
    flags = {link[:2]: link.flags for link in gold}
    allowed = frozenset(flags)
    sure = frozenset(cell for cell in allowed if not flags[cell] & POSSIBLE)
    return Verdicts(made & allowed, made - allowed, sure - made, allowed - sure - made)


def errors_by_word(
    corpus: Corpus, links: Links, gold_rows: Longs, gold: Links, side: SideName = "source"
) -> WordErrors:
    """Count right, wrong and missed links by the word at one of their ends."""
    language = corpus.side(side)

    def ends(chosen: Links) -> tuple[Longs, Ids]:
        rows = gold_rows[chosen.rows()]
        tokens = language.offsets[rows] + getattr(chosen, side)
        return rows, language.word_of_form[language.form_ids[tokens]]

    judged = links.take(gold_rows)
    allowed = _shared(judged, gold)
    unfound = _sure(gold) & ~_shared(gold, judged)
    kinds = judged.where(allowed), judged.where(~allowed), gold.where(unfound)
    rows, words = zip(*map(ends, kinds), strict=True)
    right, wrong, missed = (np.bincount(ids, minlength=len(language.words)) for ids in words)
    errors = wrong + missed
    order = np.argsort(-errors, kind="stable")[: np.count_nonzero(errors)].astype(np.int32)
    error_rows, error_words = np.concatenate(rows[1:]), np.concatenate(words[1:])
    return WordErrors(order, right[order], wrong[order], missed[order], error_rows, error_words)


def disagreement(first: Links, second: Links) -> Work[Disagreement]:
    """How far two alignments of one corpus differ, pair by pair."""
    both = first.lengths + second.lengths
    differing = both.astype(np.int32)
    for start, stop in shards(both + 1, LINKS_PER_STEP):
        yield Progress("Comparing links", start / len(first))
        part = first.between(start, stop)
        differing[start:stop] -= 2 * part.where(_shared(part, second.between(start, stop))).lengths
    return Disagreement(differing, float(100 - 100 * differing.sum() / max(both.sum(), 1)))


def _sure(gold: Links) -> Mask:
    return gold.flags & POSSIBLE == 0


def _shared(links: Links, others: Links) -> Mask:
    """Which of the links the others have too."""
    keys, known = links.keys(), np.append(others.keys(), -1)
    return known[np.searchsorted(known[:-1], keys)] == keys
