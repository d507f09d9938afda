"""The list of pairs, each with its two sentences and what the user has said of it."""

from dataclasses import dataclass
from typing import Final

from numpy import array_equal
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from wordweft.app.project.reviews import Review
from wordweft.app.views.pairs.listing import Listing
from wordweft.core.text.text import Text
from wordweft.ui.icons import icon
from wordweft.ui.pages.alignments.filters import MEASURES, PairMeasure
from wordweft.ui.session import Session
from wordweft.ui.text import direction_of
from wordweft.ui.theme import colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column, Index

SHOWN_LETTERS: Final = 160  # more than the widest list can show
ICON: Final = 13


@dataclass(frozen=True)
class Label:
    text: str
    review: Review

    def signs(self) -> list[tuple[str, str, str]]:
        """An icon, its colour and its meaning, for each thing that the user has said."""
        review = self.review
        signs = (
            (review.flags, ("warning", "missed", "Flagged: your work no longer fits")),
            (review.checked, ("check", "right", "Checked")),
            (review.corrections, ("edit", "accent", "Corrected")),
            (review.note, ("info", "muted", f"Note: {review.note}")),
            (review.excluded, ("close", "wrong", "Excluded")),
        )
        return [sign for shown, sign in signs if shown]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class TwoLines:
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source} ||| {self.target}"


def _halves(room: QRectF) -> tuple[QRectF, QRectF]:
    upper = QRectF(room.left(), room.top() + 3, room.width(), room.height() / 2 - 3)
    return upper, upper.translated(0, upper.height())


def _write_line(painter: QPainter, room: QRectF, text: str, cut: Qt.TextElideMode) -> None:
    words = text[:SHOWN_LETTERS].split()
    painter.setLayoutDirection(direction_of(words))
    line = painter.fontMetrics().elidedText(" ".join(words), cut, int(room.width()))
    painter.drawText(room, Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter, line)


class LabelDelegate(Drawn):
    def draw(self, painter: QPainter, room: QRectF, value: Label, index: Index) -> None:
        upper, lower = _halves(room.adjusted(0, 0, 5, 0))
        painter.setPen(colours().muted)
        _write_line(painter, upper, value.text, Qt.TextElideMode.ElideLeft)
        for place, (name, colour, _) in enumerate(value.signs()):
            box = QRectF(lower.left() + place * ICON, lower.center().y() - ICON / 2, ICON, ICON)
            icon(name, colour).paint(painter, box.toRect())


class TwoLinesDelegate(Drawn):
    def draw(self, painter: QPainter, room: QRectF, value: TwoLines, index: Index) -> None:
        upper, lower = _halves(room)
        painter.setPen(colours().text)
        _write_line(painter, upper, value.source, Qt.TextElideMode.ElideRight)
        painter.setPen(colours().muted)
        _write_line(painter, lower, value.target, Qt.TextElideMode.ElideRight)


class PairTable(TableView):
    sorts_itself = False

    def __init__(self, session: Session) -> None:
        super().__init__("Pairs", "No pair fits. Change the search or the filters.")
        self._session = session
        self._text: Text
        self.listing: Listing | None = None
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 12)
        self.setMinimumHeight(40)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_listing(self, text: Text, listing: Listing) -> None:
        """While the rows stay the same, so do the selection and the scrolling."""
        before, self._text, self.listing = self.listing, text, listing
        if before and before.measure == listing.measure and array_equal(before.rows, listing.rows):
            self.refresh()
        else:
            self.set_table(self._columns(MEASURES[listing.measure]), listing.rows)

    def _columns(self, measure: PairMeasure) -> list[Column]:
        def value(row: int) -> float | None:
            return self.listing.values[row] if self.listing else None

        def label(row: int) -> Label:
            return Label(self._text.label(row), self._session.current.review(row))

        def told(row: int) -> str:
            return "\n".join([label(row).text, *(sign[2] for sign in label(row).signs())])

        def lines(row: int) -> TwoLines:
            return TwoLines(*(side.text(0) for side in self._text.pair(row).sides))

        def in_full(row: int) -> str:
            both = lines(row)
            return f"{both.source[:1000]}\n{both.target[:1000]}"

        width = self.fontMetrics().horizontalAdvance
        label_width = min(max(width(self._text.label(len(self._text) - 1)), 4 * ICON - 6), 100) + 14
        number_format = ".0%" if measure.share else ".0f"
        return [
            Column("Pair", label, tooltip=told, delegate=LabelDelegate, width=label_width),
            Column("Text", lines, tooltip=in_full, delegate=TwoLinesDelegate),
            Column(
                measure.title,
                value,
                number_format,
                measure.help,
                width=width(measure.title) + 22,
            ),
        ]
