"""A sentence pair as the matrix and the interlinear text draw it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from PySide6.QtGui import QColor

from wordweft.app.views.pairs.interlinear import Layers
from wordweft.core.arrays import Doubles, Floats
from wordweft.core.corpus.corpus import SIDES, SideName, spans_of
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.text.wording import Wording
from wordweft.ui.figures.marks import Mark
from wordweft.ui.theme import Colours

Cell = tuple[int, int]  # source position, target position


@dataclass(frozen=True, eq=False)
class AlignedPair:
    source: Sequence[str] = ()
    target: Sequence[str] = ()
    links: Sequence[Link] = ()
    marks: Mapping[Cell, Mark] = field(default_factory=dict)  # in place of sure and possible
    shades: Floats | Doubles | None = None  # source by target; else the links' confidences
    source_classes: Sequence[int] = ()  # to colour the words by; negative for none
    target_classes: Sequence[int] = ()
    names: Mapping[Mark, str] = field(default_factory=dict)  # the legend's words, if not the usual
    typed: Mapping[SideName, Wording] = field(default_factory=dict)
    layers: Layers = field(default_factory=dict)

    @cached_property
    def marked(self) -> dict[Cell, Mark]:
        plain = {
            (link.source, link.target): Mark.POSSIBLE if link.flags & POSSIBLE else Mark.SURE
            for link in self.links
        }
        return plain | dict(self.marks)

    @cached_property
    def confidences(self) -> dict[Cell, float]:
        """Those that are great enough to see."""
        if self.shades is None:
            return {(link.source, link.target): link.confidence for link in self.links}
        rows, columns = (self.shades >= 0.005).nonzero()
        cells = zip(rows.tolist(), columns.tolist(), strict=True)
        return dict(zip(cells, self.shades[rows, columns].tolist(), strict=True))

    @cached_property
    def legend(self) -> dict[Mark, str]:
        """Empty if there are only ordinary links, which need no explaining."""
        used = set(self.marked.values())
        shown = [mark for mark in Mark if mark in used] if used != {Mark.SURE} else []
        return {mark: self.names.get(mark, mark.value) for mark in shown}

    def words(self, side: SideName) -> Sequence[str]:
        return self.source if side == "source" else self.target

    def wording(self, side: SideName) -> Wording:
        """As typed if that is known, or else the words with spaces between."""
        words = tuple(self.words(side))
        text = " ".join(words)
        return self.typed.get(side) or Wording(text, words, tuple(spans_of(text, words)))

    def has_words_of(self, other: "AlignedPair") -> bool:
        return all(list(self.words(side)) == list(other.words(side)) for side in SIDES)

    def unlinked(self, side: SideName) -> list[int]:
        place = SIDES.index(side)
        linked = {cell[place] for cell, mark in self.marked.items() if mark is not Mark.MISSED}
        return [position for position in range(len(self.words(side))) if position not in linked]

    def class_colour(self, side: SideName, position: int, theme: Colours) -> QColor | None:
        classes = self.source_classes if side == "source" else self.target_classes
        known = 0 <= position < len(classes) and classes[position] >= 0
        return theme.of_class(int(classes[position])) if known else None

    def describe_word(self, side: SideName, position: int) -> str:
        place = SIDES.index(side)
        others = self.words(SIDES[1 - place])
        lines = [
            f"{others[cell[1 - place]]}\u200e: {self._verdict(cell)}"
            for cell in sorted(self.marked)
            if cell[place] == position
        ]
        title = f"Word {position + 1}: {self.words(side)[position]}"
        return "\n".join([title, *(lines or ["Not linked"])])

    def describe_cell(self, cell: Cell) -> str:
        # The left-to-right marks keep the source first when a word is Arabic or Hebrew.
        words = f"\u200e{self.source[cell[0]]}\u200e – {self.target[cell[1]]}"
        return f"{words}\n{self._verdict(cell)}"

    def _verdict(self, cell: Cell) -> str:
        mark, confidence = self.marked.get(cell), self.confidences.get(cell)
        name = self.names.get(mark, mark.value) if mark else "Not linked"
        return name if confidence is None else f"{name}, confidence {confidence:.0%}"


def against_gold(links: Iterable[Link], gold: Sequence[Link]) -> dict[Cell, Mark]:
    """As in AER, a possible gold link is right if it is found, and not missed otherwise."""
    allowed = {link[:2] for link in gold}
    missed = {link[:2]: Mark.MISSED for link in gold if not link.flags & POSSIBLE}
    return missed | {link[:2]: Mark.RIGHT if link[:2] in allowed else Mark.WRONG for link in links}


def against_other(a: Iterable[Link], b: Iterable[Link]) -> dict[Cell, Mark]:
    other = {link[:2]: Mark.ONLY_B for link in b}
    return other | {link[:2]: Mark.BOTH if link[:2] in other else Mark.ONLY_A for link in a}
