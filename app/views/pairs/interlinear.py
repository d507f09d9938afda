"""A pair as interlinear text: each word above its glosses and the words that it is linked to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple
from unicodedata import category

from wordweft.app.project.project import Project
from wordweft.core.corpus.annotations import GLOSS, HIDDEN, MORPHEMES
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.tables.table import cell_text
from wordweft.core.text.glossing import relaid, words_in
from wordweft.core.text.segments import GLOSSED, Segment
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Wording
from wordweft.core.words.direction import runs_leftward

Layers = Mapping[tuple[SideName, str], Sequence[str]]


@dataclass(frozen=True)
class Style:
    top: SideName = "source"
    layers: tuple[str, ...] = ()  # beside morphemes and glosses, which always show
    with_links: bool = False  # in an example, the linked words even where there are glosses


class Run(NamedTuple):
    """A stretch of text in one type."""

    text: str
    kind: Literal["plain", "italic", "small capitals", "subscript"] = "plain"


Runs = tuple[Run, ...]


class Tier(NamedTuple):
    cells: Sequence[Runs]  # one for each word
    leftward: bool


class Example(NamedTuple):
    tiers: Sequence[Tier]  # the words first; none if the top side is empty
    translation: str  # in quotes
    translation_leftward: bool
    citation: str  # the pair's own id in brackets, if it has one


def optional_layers(text: Text, side: SideName) -> list[str]:
    layers = (layer for piece in text.pieces for layer in piece.batch.layers)
    names = dict.fromkeys(layer.name for layer in layers if layer.side == side)
    return [name for name in names if name not in (*HIDDEN, MORPHEMES, GLOSS)]


def shown_layers(words: Sequence[str], layers: Layers, style: Style) -> dict[str, Sequence[str]]:
    """Those of the top side that have something to say of this pair."""
    found = {name: layers.get((style.top, name), ()) for name in (MORPHEMES, GLOSS, *style.layers)}
    if all(cut in ("", word) for cut, word in zip(found[MORPHEMES], words, strict=False)):
        del found[MORPHEMES]
    return {name: values for name, values in found.items() if any(values)}


def layer_tier(name: str, values: Sequence[str]) -> Tier:
    cells = [gloss_runs(value) if name == GLOSS else (Run(cell_text(value)),) for value in values]
    return Tier(cells, runs_leftward(values))


def gloss_runs(gloss: str) -> Runs:
    """By the Leipzig rules, grammatical labels such as PL and 3SG are in small capitals."""
    parts = groupby(re.split(r"([\W_]+)", cell_text(gloss)), _is_label)
    runs = (Run("".join(each), "small capitals" if label else "plain") for label, each in parts)
    return tuple(run for run in runs if run.text)


def shared_indices(cells: Iterable[tuple[int, int]]) -> dict[int, int]:
    """A number for each lower word that stands under several upper ones, to show that it is one."""
    uppers = defaultdict(list)
    for upper, lower in sorted(cells):
        uppers[lower].append(upper)
    numbers: dict[tuple[int, ...], int] = {}
    return {
        lower: numbers.setdefault(tuple(above), len(numbers) + 1)
        for lower, above in uppers.items()
        if len(above) > 1
    }


def example(project: Project, row: int, style: Style) -> Example:
    """With the user's corrections. Morphemes are joined into words, and punctuation to them."""
    below, segment = OTHER_SIDE[style.top], project.text[row]
    lower = segment.side(below).tokens
    segment, _ = _by_word(project.text, segment, below)
    segment, owners = _by_word(project.text, segment, style.top)
    upper = segment.side(style.top)
    layers = shown_layers(upper.tokens, segment.layers, style)
    links = []
    for link in project.links_in(row) if style.with_links or GLOSS not in layers else []:
        i, j = link[:2] if style.top == "source" else link[1::-1]
        if not _is_punctuation(lower[j]):
            links.append(link._replace(source=owners[i], target=j))
    words = _words(upper, layers.get(GLOSS), {link.source for link in links})
    tiers = [_top_tier(upper, words)] if words else []
    heads = [min(word, key=lambda at: _is_punctuation(upper.tokens[at])) for word in words]
    tiers += [layer_tier(name, [values[at] for at in heads]) for name, values in layers.items()]
    if links:
        tiers.append(_linked_tier(words, lower, links))
    leftward, text = runs_leftward(lower), cell_text(segment.side(below).text).strip()
    quoted = (f"”{text}“" if leftward else f"‘{text}’") if text else ""
    return Example(tiers, quoted, leftward, f"({cell_text(segment.label)})" * bool(segment.label))


def plain_text(examples: Sequence[Example]) -> str:
    """Tab-separated, for a program that takes no HTML."""
    blocks = []
    for number, example in enumerate(examples, 1):
        cells = (["".join(run.text for run in runs) for runs in t.cells] for t in example.tiers)
        lines = [*map("\t".join, cells), f"{example.translation} {example.citation}".strip()]
        blocks.append(f"({number})" + "".join(f"\t{line}\n" for line in lines))
    return "\n".join(blocks)


def _by_word(text: Text, segment: Segment, side: SideName) -> tuple[Segment, Sequence[int]]:
    """With words for that side's tokens, and the word that each former token is part of."""
    if not (text.splitting.morphemes and segment.tokenising & GLOSSED[side]):
        return segment, range(len(segment.side(side).tokens))
    words = enumerate(words_in(segment, side, by_morpheme=True))
    return relaid(segment, side, by_morpheme=False), [n for n, word in words for _ in word.parts]


def _is_label(part: str) -> bool:
    """A lone capital is one of Leipzig's, such as F or S, unless it is a word: I, or Я."""
    return part.isupper() and (len(part) > 1 or (part.isascii() and part != "I"))


def _is_punctuation(token: str) -> bool:
    """Not a sign that is read aloud, such as % or &."""
    return all(category(sign)[0] == "P" and sign not in "%&#@§" for sign in token)


def _words(side: Wording, glosses: Sequence[str] | None, linked: set[int]) -> list[range]:
    """The tokens of each column."""
    tokens = side.tokens
    touching = [False, *(a[1] == b[0] for a, b in pairwise(side.spans)), False]
    opening_quotes = set([at for at, token in enumerate(tokens) if token == '"'][::2])
    joined = set()  # to the token before
    for at, token in enumerate(tokens):
        if category(token[0]) == "Pd" and not any(touching[at : at + 2]):
            continue  # a dash that joined a word would look like an affix's hyphen
        if _is_punctuation(token) and at not in linked and not (glosses and glosses[at]):
            opens = category(token[0]) == "Ps" or (touching[at + 1] and not touching[at])
            if touching[at] == touching[at + 1]:  # as in Chinese, or in text that came tokenised
                opens |= token in "“«¿¡" or at in opening_quotes
            joined.add(at + 1 if opens or not at else at)
    starts = [at for at in range(len(tokens)) if not at or at not in joined]
    return [range(*bounds) for bounds in pairwise([*starts, len(tokens)])]


def _top_tier(side: Wording, words: Sequence[range]) -> Tier:
    """In italics, unless the script has none."""
    texts = [cell_text("".join(side.tokens[word.start : word.stop])) for word in words]
    cased = sum(text.lower() != text.upper() for text in texts) > len(texts) / 2
    cells = [(Run(text, "italic" if cased else "plain"),) for text in texts]
    return Tier(cells, runs_leftward(side.tokens))


def _linked_tier(words: Sequence[range], lower: Sequence[str], links: Sequence[Link]) -> Tier:
    """A possible link is in brackets, and dots stand between words that are apart."""
    column_of = {at: column for column, word in enumerate(words) for at in word}
    sure: dict[tuple[int, int], bool] = defaultdict(bool)
    for link in links:
        sure[column_of[link.source], link.target] |= not link.flags & POSSIBLE
    indices = shared_indices(sure)
    cells: list[Runs] = [()] * len(words)
    for column, at in sorted(sure):
        gap = "" if not cells[column] else " " if (column, at - 1) in sure else " … "
        word = cell_text(lower[at])
        cells[column] += (Run(gap + (word if sure[column, at] else f"({word})")),)
        if at in indices:
            cells[column] += (Run(str(indices[at]), "subscript"),)
    return Tier(cells, runs_leftward(lower))
