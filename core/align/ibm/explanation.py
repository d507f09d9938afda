"""Every factor of P(f, a | e) for one alignment, in words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordweft.core.align.ibm import hmm
from wordweft.core.align.ibm.batches import FLOOR, NULL, Batch
from wordweft.core.align.ibm.fertility import FERTILITIES, Fertility
from wordweft.core.align.ibm.hill_climbing import inside_bounds
from wordweft.core.align.ibm.positions import PositionTable
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.model import Explanation, Factor
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, REVERSE, Link
from wordweft.core.messages import counted


@dataclass(frozen=True)
class Story:
    """A pair as one direction tells it. Positions count from 1, as in the formulas."""

    given: list[str]  # NULL first
    made: list[str]
    origins: list[int]  # the position that makes each word
    reverse: bool
    l: int
    m: int

    def links(self) -> Iterator[tuple[int, int]]:
        """(i, j) for each word that is made."""
        return ((i, j) for j, i in enumerate(self.origins, 1))

    def cell(self, i: int, j: int) -> tuple[int, int] | None:
        if i == NULL:
            return None
        return (j - 1, i - 1) if self.reverse else (i - 1, j - 1)


def explain(
    tables: Tables, batch: Batch, pair: Corpus, links: Sequence[Link], reverse: bool
) -> Explanation:
    if not pair.two_sided[0]:
        return Explanation((), None, "This pair has an empty side, so the model leaves it out.")
    story, left_out = _story(pair, links, reverse)
    factors = list(_translations(tables, batch, story))
    if tables.fertility and tables.distortion:
        factors = [
            *_fertilities(tables.fertility, batch, story),
            *factors,
            *_distortions(tables.distortion, story),
            *_orders(story),
            *_insertions(tables.fertility, story),
        ]
    elif tables.alignment:
        factors += _alignments(tables.alignment, story)
    elif tables.jumps is not None:
        factors += _jumps(tables, story)
    else:
        factors += _even_choices(story)
    log_probability = math.fsum(math.log(factor.value) for factor in factors)
    return Explanation(tuple(factors), log_probability, _note(pair, left_out, reverse))


def _story(pair: Corpus, links: Sequence[Link], reverse: bool) -> tuple[Story, list[Link]]:
    """A word with several links keeps this direction's own, or else the most confident."""
    told = pair.swapped() if reverse else pair
    given, made = (
        [side.words[word] for word in side.words_in(0)] for side in (told.source, told.target)
    )
    own = REVERSE if reverse else FORWARD
    origins, left_out = [NULL] * len(made), []
    for link in sorted(links, key=lambda link: (-(link.flags & own), -link.confidence, link)):
        i, j = (link.target, link.source) if reverse else (link.source, link.target)
        if origins[j] == NULL:
            origins[j] = i + 1
        else:
            left_out.append(link)
    return Story(["NULL", *given], made, origins, reverse, len(given), len(made)), sorted(left_out)


def _note(pair: Corpus, left_out: list[Link], reverse: bool) -> str:
    if not left_out:
        return ""
    source, target = pair.source.tokens(0), pair.target.tokens(0)
    named = ", ".join(f"{source[i]} ({i + 1}) – {target[j]} ({j + 1})" for i, j, _, _ in left_out)
    return (
        f"In this direction each {'source' if reverse else 'target'} word has one link at most, "
        f"so the product leaves out {counted(len(left_out), 'link')}: {named}."
    )


def _translations(tables: Tables, batch: Batch, story: Story) -> Iterator[Factor]:
    t = tables.translation.cells(batch).reshape(story.l + 1, story.m)
    for i, j in story.links():
        given, made = story.given[i], story.made[j - 1]
        meaning = f"“{given}” is translated as “{made}”" if i else f"the unlinked word is “{made}”"
        yield Factor(f"t({made} | {given})", float(t[i, j - 1]), meaning, story.cell(i, j))


def _even_choices(story: Story) -> Iterator[Factor]:
    for i, j in story.links():
        meaning = f"word {j} picks any of {counted(story.l, 'word')} or NULL alike"
        yield Factor(f"1 / ({story.l} + 1)", 1 / (story.l + 1), meaning, story.cell(i, j))


def _alignments(table: PositionTable, story: Story) -> Iterator[Factor]:
    a = table.matrix(story.l, story.m)
    for i, j in story.links():
        meaning = f"word {j} comes from position {i}" if i else f"word {j} is unlinked"
        label = f"a({i} | {j}, {story.l}, {story.m})"
        yield Factor(label, float(a[i, j - 1]), meaning, story.cell(i, j))


def _jumps(tables: Tables, story: Story) -> Iterator[Factor]:
    last = 0
    for i, j in story.links():
        value = hmm.jump_probability(tables, story.l, last, i)
        if i == NULL:
            yield Factor("p(NULL)", value, f"word {j} is unlinked")
            continue
        meaning = f"word {j} jumps from {f'position {last}' if last else 'the start'} to {i}"
        yield Factor(f"p(jump {i - last:+})", value, meaning, story.cell(i, j))
        last = i


def _fertilities(fertility: Fertility, batch: Batch, story: Story) -> Iterator[Factor]:
    for i, word in enumerate(story.given[1:], 1):
        phi = min(story.origins.count(i), FERTILITIES - 1)
        value = max(float(fertility.n[batch.source[i], phi]), FLOOR)
        yield Factor(f"n({phi} | {word})", value, f"“{word}” makes {counted(phi, 'word')}")
        yield from _too_many(story.origins.count(i) - phi, f"“{word}” may make {phi} at most")


def _distortions(table: PositionTable, story: Story) -> Iterator[Factor]:
    d = table.matrix(story.l, story.m)
    for i, j in story.links():
        if i != NULL:
            label = f"d({j} | {i}, {story.l}, {story.m})"
            meaning = f"a word made by position {i} goes to position {j}"
            yield Factor(label, float(d[i, j - 1]), meaning, story.cell(i, j))


def _orders(story: Story) -> Iterator[Factor]:
    """φ! for each word that makes several: for the others it is 1."""
    for i, word in enumerate(story.given[1:], 1):
        phi = min(story.origins.count(i), FERTILITIES - 1)
        if phi > 1:
            meaning = f"“{word}” may make its {phi} words in any order"
            yield Factor(f"{phi}!", float(math.factorial(phi)), meaning)


def _insertions(fertility: Fertility, story: Story) -> Iterator[Factor]:
    p1 = inside_bounds(fertility.p1)
    phi = min(story.origins.count(NULL), story.m // 2)
    chances = story.m - phi
    yield from _power("p1", p1, phi, "NULL inserts a word")
    yield from _power("p0", 1 - p1, chances - phi, "NULL inserts nothing after a word")
    yield from _choices(chances, phi)
    yield from _too_many(story.origins.count(NULL) - phi, "NULL may make half the words at most")


def _power(name: str, base: float, times: int, meaning: str) -> Iterator[Factor]:
    """base^times, in several rows if it is too small for one floating-point number."""
    most = max(1, int(600 / max(-math.log(base), FLOOR)))
    for done in range(0, max(times, 1), most):
        power = min(most, times - done)
        yield Factor(f"{name}^{power}", base**power, f"{meaning}, {counted(power, 'time')}")


def _choices(chances: int, phi: int) -> Iterator[Factor]:
    """C(chances, φ), as equal roots if it is too large for one floating-point number."""
    label, ways = f"C({chances}, {phi})", math.comb(chances, phi)
    meaning = f"the ways to place {counted(phi, 'unlinked word')}"
    rows = 1 + ways.bit_length() // 1000
    if rows == 1:
        yield Factor(label, float(ways), meaning)
    else:
        yield from [Factor(f"{label}^(1/{rows})", math.exp(math.log(ways) / rows), meaning)] * rows


def _too_many(words: int, rule: str) -> Iterator[Factor]:
    for _ in range(words):
        yield Factor("ruled out", FLOOR, f"one word too many: {rule}")
