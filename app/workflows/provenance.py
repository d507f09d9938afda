"""People's links and a model's must never pass for each other, however they travel."""

import hashlib
from collections.abc import Iterable

import numpy as np

from wordweft.app.project.project import Gold, Project
from wordweft.app.project.runs import Run
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links import scoring
from wordweft.core.links.links import Links
from wordweft.core.words.identity import key, unmarked
from wordweft.core.work import Work

# People differ from a model about as often as its own doubts foretell. A file that differs a
# tenth as often, where so many differences were due, was made by it.
DUE_DIFFERENCES, TOO_CLOSE = 20, 0.1


def digests(corpus: Corpus, rows: Iterable[int]) -> Longs:
    """A number for each pair's text, the same in any corpus and however it is split."""

    def digest(row: int) -> bytes:
        text = "\n".join("".join(map(key, side.tokens(row))) for side in corpus.sides)
        return hashlib.blake2b(unmarked(text.casefold()).encode(), digest_size=8).digest()

    return np.frombuffer(b"".join(map(digest, rows)), "<i8")


def lessons(corpus: Corpus, run: Run) -> Longs:
    """The digests of the pairs whose right links the run was given, here or in another project."""
    return np.union1d(run.taught, digests(corpus, run.guidance.taught_rows().tolist()))


def was_taught(corpus: Corpus, run: Run, rows: Longs) -> Mask:
    """Which of the rows hold such a pair, or a copy of one."""
    known = lessons(corpus, run)
    if not len(known):
        return np.zeros(len(rows), np.bool_)
    return np.isin(digests(corpus, rows.tolist()), known)


def lessons_in(project: Project, links: Links) -> Longs:
    """The digests of the user's own pairs, if `links` is an export that holds their work."""
    reviews = {row: review for row, review in project.edits.reviews.items() if review.sets_links}
    same = [row for row in reviews if _cells(links[row]) == _cells(project.links_in(row))]
    taught = {row for run in project.runs for row in run.guidance.taught_rows().tolist()}
    telling = [row for row, review in reviews.items() if review.corrections or row in taught]
    exported = 2 * len(set(telling).intersection(same)) > len(telling)
    return digests(project.corpus, same if exported else [])


def maker_of(project: Project, gold: Gold, exported: bool) -> Work[Run | None]:
    """The run whose own links this supposed gold is. `exported`: it lies as our exports do."""
    own = [row for row, review in project.edits.reviews.items() if review.sets_links]
    rows, links = scoring.gold_without(gold.rows, gold.links, np.array(own, np.int64))
    for run in project.runs:
        if run.alignment.model is None or not len(links.source):
            continue
        apart = yield from scoring.disagreement(run.alignment.links.take(rows), links)
        confidence = run.alignment.candidates.take(rows).confidence
        due, found = np.minimum(confidence, 1 - confidence).sum(), apart.differing.sum()
        if (exported and not found) or (due >= DUE_DIFFERENCES and found < TOO_CLOSE * due):
            return run
    return None


def _cells(links: Iterable[tuple]) -> list[tuple]:
    return [link[:2] for link in links]
