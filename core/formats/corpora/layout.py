"""Telling from a sample of a table which columns are its sides, and which its ids."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from statistics import mode

from wordweft.core.formats.corpora import cells as looks
from wordweft.core.formats.corpora.cells import Cells, cell_at, columns_of, width_of
from wordweft.core.formats.corpora.header import (
    MOST_COLUMNS,
    Doubt,
    header_of,
    lacks_row_names,
    place_of,
)
from wordweft.core.formats.corpora.headings import (
    heads_analysis,
    heads_ids,
    heads_metadata,
    role_in,
)
from wordweft.core.formats.metadata import FIXED
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.rows import WordListOptions
from wordweft.core.tables.formulas import restored_text
from wordweft.core.words.languages import language_in, matching


@dataclass(frozen=True)
class TableLayout:
    names: tuple[str, ...]  # each column's heading, or its number
    header: int | None  # its place in the sample
    source: int
    target: int | None  # None for a one-sided corpus
    ids: int | None
    width: int  # of a usual row
    passed_over: tuple[int, ...] = ()  # other columns of text
    is_exported: bool = False  # it is our own table of pairs

    @property
    def metadata(self) -> list[int]:
        """The other columns. One that only serves for ids, as `chapter` may, is among them."""
        own = self.ids is not None and not self.names[self.ids].isdecimal()
        ids = None if own and not heads_ids(self.names[self.ids or 0]) else self.ids
        places = range(min(self.width, len(self.names)))
        return [place for place in places if place not in (self.source, self.target, ids)]


@dataclass(frozen=True)
class _Column:
    place: int
    name: str
    cells: Cells  # the filled ones

    @property
    def language(self) -> str | None:
        """A heading alone is weak evidence: `id` and `no` are languages too."""
        doubtful = heads_ids(self.name) and (
            looks.are_ids(self.cells) or not looks.are_sentences(self.cells)
        )
        return None if doubtful else language_in(self.name)

    @property
    def role(self) -> str | None:
        return role_in(self.name)


def layout_of(
    name: str, sample: list[list[str]], options: ReadOptions, headed: bool
) -> TableLayout:
    """`sample` starts as the table does, and holds no blank row. It may be known to be `headed`."""
    if tuple(sample[0][: len(FIXED)]) == FIXED and not (options.source or options.target):
        names = tuple(restored_text(h) or str(n) for n, h in enumerate(sample[0], 1))
        return TableLayout(names, 0, 2, 3, 0, len(names), is_exported=True)
    header = 0 if headed else _header(name, sample, options)
    headings, body = ([], sample) if header is None else (sample[header], sample[header + 1 :])
    headings = ["", *headings] if headings and lacks_row_names(headings, body) else headings
    widths = [width_of(cells) for cells in [headings, *body]]
    names = _names(headings, min(max(widths), MOST_COLUMNS))
    columns = list(map(_Column, range(len(names)), names, columns_of(body, len(names))))
    texts, ids = _kinds(columns)
    source, target = _sides(name, columns, texts, options)
    ids.sort(key=lambda column: column.name.casefold() != "id")
    usual = widths[0] or mode([width for width in widths if width > 1] or [1])
    named = all(columns[side].language or columns[side].role for side in (source, target or 0))
    others = [c.place for c in texts if c.place not in (source, target) and c.place < usual]
    others = [] if options.source and options.target else others
    return TableLayout(
        names,
        header,
        source,
        target,
        next((c.place for c in ids if _labels_pairs(c, source, target)), None),
        max(usual, source + 1, (target or 0) + 1),
        tuple(place for place in others if not (named and heads_analysis(names[place]))),
    )


def _header(name: str, sample: list[list[str]], options: ReadOptions) -> int | None:
    try:
        return header_of(sample, options)
    except Doubt as doubt:
        if options.source or options.target or isinstance(options, WordListOptions):
            return None
        cells = [cell for cell in sample[doubt.row] if cell][:20]
        numbers = [str(place + 1) for place in range(width_of(sample[doubt.row][:20]))]
        raise ChoiceNeeded(
            f"{name}: the row '{', '.join(cells)[:200]}' may be a header or a pair. To skip it and "
            "all above it, choose the columns by those names; to keep every row, choose them by "
            "number (--source, --target).",
            Choices(tuple(dict.fromkeys(cells + numbers))),
        ) from None


def _names(headings: Cells, count: int) -> tuple[str, ...]:
    """A heading where it picks out its column, and else the column's number."""
    folded = [heading.casefold() for heading in headings]
    return tuple(
        heading
        if (heading := cell_at(headings, column))
        and not heading.isdecimal()
        and folded.count(heading.casefold()) == 1
        else str(column + 1)
        for column in range(count)
    )


def _kinds(columns: list[_Column]) -> tuple[list[_Column], list[_Column]]:
    """The columns of text, and the columns of ids."""
    ids = [c for c in columns if looks.are_ids(c.cells) and not c.language]
    worded = [
        c for c in columns if looks.have_letters(c.cells) or c.language or (c.role and not c.cells)
    ]
    texts = [c for c in worded if c not in ids and (c.language or not heads_metadata(c.name))]
    if not texts and len(worded) == 2:  # such as w1 and v1: odd words, but ids label some text
        return worded, []
    unspoken = [c for c in texts if not c.language]
    codes = [c for c in unspoken if len(set(c.cells)) == 1 and language_in(c.cells[0])]
    labels = [c for c in unspoken if c not in codes and _holds_labels(c)]
    better = [c for c in texts if c not in codes + labels]
    if len(better) < 2:
        return texts, ids
    return better, [c for c in columns if c in ids + labels]


def _holds_labels(column: _Column) -> bool:
    keys = heads_ids(column.name) and "".join(column.cells).isascii()
    return (keys and not looks.are_sentences(column.cells)) or looks.are_labels(column.cells)


def _labels_pairs(column: _Column, source: int, target: int | None) -> bool:
    """Numbers after both sides are scores or counts, unless they are whole and all differ."""
    if column.place > max(source, target or 0) and not heads_ids(column.name):
        with suppress(ValueError):
            numbers = list(map(float, column.cells))
            return len(set(numbers)) == len(numbers) and all(map(float.is_integer, numbers))
    return column.place not in (source, target)


def _sides(
    name: str, columns: list[_Column], texts: list[_Column], options: ReadOptions
) -> tuple[int, int | None]:
    """The columns asked for, and else the only ones that can be meant."""
    names = tuple(column.name for column in columns)
    source, target = (_asked(name, names, asked) for asked in (options.source, options.target))
    word_list = isinstance(options, WordListOptions)
    chosen = [column for column in columns if column.place in (source, target)]
    likely = _likely([c for c in columns if c in texts + chosen], chosen, word_list)
    free = [column.place for column in likely if column not in chosen]
    if source is None and free:
        source = free.pop(0)
    if target is None and len(free) > 1 and not word_list and not options.one_sided:
        raise ChoiceNeeded(
            f"{name} has more than two columns that could be the sides: "
            f"{', '.join(_described(column) for column in likely[:20])}. "
            "Choose two (--source, --target).",
            Choices(names, names[source or 0]),
        )
    target = next(iter(free), None) if target is None else target
    if source is None or source == target or (target is None and not options.one_sided):
        raise ChoiceNeeded(
            f"{name}: source and target need two columns of text, parted by tabs "
            f"(or say --format csv). Its columns are: {', '.join(names)}. Mend the file, or "
            "choose two of them (--source, --target).",
            Choices(names),
        )
    return source, target


def _likely(texts: list[_Column], chosen: list[_Column], word_list: bool) -> list[_Column]:
    """The columns that may be sides, the source first. More than two leave a choice."""

    def without(unlikely: Callable[[_Column], bool]) -> list[_Column]:
        kept = [c for c in texts if c in chosen or c.language or not unlikely(c)]
        return kept if len(kept) > 1 else texts

    filled = [c for c in texts if c.cells or c in chosen]
    texts = filled if len(filled) > 1 and not all(c.role for c in texts) else texts
    texts = without(lambda c: heads_analysis(c.name))
    if sides := _by_role(texts, chosen):
        return sides
    variety = sorted(len(set(c.cells)) for c in texts)[-2:]
    texts = without(lambda c: looks.are_glosses(c.cells))
    texts = without(lambda c: looks.are_credits(c.cells))
    if not word_list:  # where the sentences are only examples
        texts = without(lambda c: looks.are_names(c.cells))
    texts = without(lambda c: 2 * len(set(c.cells)) <= variety[0])  # names, classes, a few notes
    if sides := _by_role(texts, chosen):
        return sides
    if sum(bool(c.language) for c in texts) > 1:
        texts = without(lambda c: c.name.casefold() == "source")  # of the quotation
    texts = without(lambda c: not c.role)
    return sorted(texts, key=lambda c: c.role == "target")


def _by_role(texts: list[_Column], chosen: list[_Column]) -> list[_Column]:
    """The one source and the one target, unless `Source` only says where a sentence is from."""
    sides = [c for role in ("source", "target") for c in texts if c.role == role]
    if [c.role for c in sides] != ["source", "target"] or any(c not in sides for c in chosen):
        return []
    sentences = [c for c in texts if not looks.are_names(c.cells)]
    if sides[1] in sentences and sides[0] not in sentences and len(sentences) > 1:
        return []
    return [] if any(c.language and c not in sides for c in texts) else sides


def _described(column: _Column) -> str:
    unnamed = column.name.isdecimal() and column.cells
    return f'{column.name} ("{column.cells[0][:30]}")' if unnamed else column.name


def _asked(name: str, names: tuple[str, ...], asked: str | None) -> int | None:
    if not asked:
        return None
    if (place := place_of(asked, names)) is not None:
        return place
    if len(alike := matching(asked, names)) == 1:
        return names.index(alike[0])
    raise ChoiceNeeded(
        f"{name} has {'more than one' if alike else 'no'} column '{asked}'. "
        f"Choose from: {', '.join(names)}.",
        Choices(names),
    )
