"""Telling which row of a table is its header, if any is."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import mode

from wordweft.core.formats.corpora.cells import (
    Cells,
    are_ids,
    are_sentences,
    columns_of,
    ends_sentence,
    have_letters,
    width_of,
)
from wordweft.core.formats.corpora.headings import (
    heads_analysis,
    heads_ids,
    heads_metadata,
    role_in,
)
from wordweft.core.formats.options import ReadOptions
from wordweft.core.words.languages import (
    heading_words,
    is_code,
    language_in,
    script_of,
    tag_in,
)
from wordweft.core.words.lines import cleaned

MOST_COLUMNS = 1000
_MOST_TITLES = 10  # rows of several cells above a header

Heading = tuple[str, Cells]  # a cell, and the filled cells below it


class Doubt(Exception):
    """This row of the sample could as well be a header as a pair."""

    def __init__(self, row: int) -> None:
        self.row = row


def place_of(asked: str, names: Sequence[str]) -> int | None:
    """Which column or sheet is meant, by its name in any case or by its number from 1."""
    wanted = cleaned(asked).strip().casefold()
    by_number = {str(place + 1): place for place in range(len(names))}
    by_name = {cleaned(name).strip().casefold(): place for place, name in enumerate(names)}
    return by_name.get(wanted, by_number.get(wanted))


def header_of(sample: list[list[str]], options: ReadOptions) -> int | None:
    """The header's place. `sample` starts as the table does, and holds no blank row."""
    wide = _wide_rows(sample)
    if not wide:
        return None
    chosen = [name for name in (options.source, options.target) if name and not name.isdecimal()]
    found = {row: [place_of(name, sample[row]) is not None for name in chosen] for row in wide}
    usual = mode(map(width_of, sample[wide[0] :]))
    # A title may name a language too, so a row that spans the table comes first.
    for row in sorted(wide, key=lambda row: (width_of(sample[row]) < usual, row)):
        if chosen and all(found[row]) and (row == wide[0] or _are_short(sample[row])):
            return row
        above = [sample[title] for title in wide if title < row]
        if _is_header(sample, row, above):
            if any(_is_pair(cells, sample[row]) for cells in above):
                raise Doubt(row)
            return row
    if any(found[wide[0]]):
        return wide[0]
    if _may_be_codes(_headings(sample, wide[0])):
        raise Doubt(wide[0])
    return None


def terse_row(sample: list[list[str]]) -> int | None:
    """A first row far shorter than the rest: a greeting, or else headings that we do not know."""
    for row in _wide_rows(sample)[:1]:
        headings = _headings(sample, row)
        terse = all(len(c.split()) < 3 and not c.endswith(tuple(".!?。？！")) for c, _ in headings)
        if terse and sum(are_sentences(below, 5) for _, below in headings) > 1:
            return row
    return None


def lacks_row_names(headings: Cells, body: Sequence[Cells]) -> bool:
    """R gives its first column, of row names, no heading."""
    shorter = all(len(cells) <= len(headings) + 1 for cells in body)
    longer = 2 * sum(len(cells) > len(headings) for cells in body) > len(body)
    names = [cells[0] for cells in body]
    if shorter and not longer and names[:2] == ["1", "2"] and are_ids(names):
        # The last column is mostly empty, but row numbers are no side.
        first = headings[0]
        return not heads_ids(first) and bool(language_in(first) or role_in(first))
    return shorter and longer and are_ids(names) != are_ids(headings[:1])


def _wide_rows(sample: list[list[str]]) -> list[int]:
    wide = [row for row, cells in enumerate(sample) if sum(map(bool, cells)) > 1]
    return wide[: _MOST_TITLES + 1]


def _headings(sample: list[list[str]], row: int) -> list[Heading]:
    """The row's filled cells, but for one that stands in most rows, as a language's code may."""
    cells, body = sample[row][:MOST_COLUMNS], sample[row + 1 :]
    cells = ["", *cells] if lacks_row_names(cells, body) else cells
    others = columns_of(sample[:row] + body, len(cells))
    headings = zip(cells, columns_of(body, len(cells)), others, strict=True)
    return [(c, below) for c, below, rest in headings if c and 2 * rest.count(c) <= len(rest)]


def _is_pair(cells: Cells, header: Cells) -> bool:
    """Whether a row above the header has sentences in its columns, as no title has."""
    filled = [cell for cell in cells if cell]
    return width_of(cells) == width_of(header) and sum(map(ends_sentence, filled)) > 1


def _is_plain_title(cells: Cells, header: Cells) -> bool:
    """Whether it is narrower than the header, or a label and its value, or ends in a date."""
    dated = have_letters(cells[:1]) and not have_letters(cells[1:])
    return width_of(cells) < width_of(header) or cells[0].endswith(":") or dated


def _are_short(cells: Cells) -> bool:
    """Whether all are as short as headings, and end as no sentence does."""
    return not any(len(cell.split()) > 3 or ends_sentence(cell) for cell in cells)


def _is_header(sample: list[list[str]], row: int, above: list[list[str]]) -> bool:
    """Below a title it takes more, since the rows above would be lost."""
    cells, body = sample[row], sample[row + 1 :]
    if sum(len(cell.split()) < 5 for cell in cells if cell) < 2:
        return False
    if cells[0].endswith(":") and not cells[1].endswith(":"):  # a title, as in `Source: | Kuot`
        return False
    headings = _headings(sample, row)
    titled = all(_is_plain_title(title, cells) for title in above)
    if not titled and all(len(cell.split()) < 2 for title in above for cell in title):
        # Any word may stand in a word list, and so may `en` beside `to`.
        words = [(cell, below) for cell, below in headings if not are_sentences(below)]
        headings = [h for h in headings if h not in words or len(h[0]) > 2 or h[0].isupper()]
    if _names_sides(headings, surely=not titled):
        return True
    if not _are_short(cells):
        return False
    # Headings that we do not know: one that we do must vouch for them.
    if any(heads_ids(cell) and are_ids(below) for cell, below in headings):
        return True
    if titled and any(_vouches(cell, below, cells) for cell, below in headings):
        return True
    numbered = [below[0] for below in body[:2]] in (["0", "1"], ["1", "2"], ["0"])
    unnamed = not cells[0] or lacks_row_names(cells, body)  # from pandas or R
    return not above and numbered and unnamed


def _names_sides(headings: list[Heading], surely: bool) -> bool:
    """Whether two languages or sides are named."""
    languages = [(cell, below) for cell, below in headings if _names_language(cell)]
    if not any(_is_unmistakable(cell) for cell, _ in languages):
        languages = [] if surely or not _are_codes(languages) else languages
    # `English` and `anglais` are a pair, but `en-US` and `en-GB` are two varieties.
    varieties = {tag_in(cell) for cell, _ in languages}
    roles = {role_in(cell) for cell, _ in headings if not language_in(cell)} - {None}
    return len(varieties) + len(roles) > 1


def _names_language(cell: str) -> bool:
    """`in` was once the code of Indonesian, but is far more often a word."""
    return bool(language_in(cell)) and cell.lower() != "in"


def _are_codes(languages: list[Heading]) -> bool:
    """Whether the columns show them to be codes: `he` and `el` are words too."""
    if not any(_fits_script(cell, below) for cell, below in languages):
        return False
    if len(languages) > 1 and any(are_sentences(below) for _, below in languages):
        return not all(_is_word_of(cell, below) for cell, below in languages)
    return any(
        (cell.isascii() and not _is_latin(below) and _fits_script(cell, below))
        or _is_capitalised_unlike(cell, below)
        for cell, below in languages
    )


def _may_be_codes(headings: list[Heading]) -> bool:
    """Whether `de | es` stands over a word list that could be in those languages."""
    codes = [(c, below) for c, below in headings if len(c) == 2 and language_in(c) == c.lower()]
    return len({cell.lower() for cell, _ in codes}) > 1 and all(
        _fits_script(cell, below) and not are_sentences(below) for cell, below in codes
    )


def _vouches(cell: str, below: Cells, row: Cells) -> bool:
    others = [other for other in row if other and other != cell]
    if heads_metadata(cell) or heads_analysis(cell):  # in two columns it may be a word of the text
        return (len(others) > 1 or any(map(role_in, others))) and all(
            other[0].isupper() == cell[0].isupper() for other in others
        )
    if language := language_in(cell):
        known = _is_unmistakable(cell) and language not in map(language_in, others)
    else:
        known = "translation" in heading_words(cell) and role_in(row[0]) != "target"
    capitals = _is_capitalised_unlike(cell, below) and all(o[0].isupper() for o in others)
    return known and (are_sentences(below) or capitals)


def _is_unmistakable(cell: str) -> bool:
    """Most short codes are words too, and so are the names of many small languages."""
    if cell.isascii() and len(cell) < 4:
        return cell.casefold() in ("en", "eng", "zh", "fr")
    return is_code(cell) or len(language_in(cell) or "") == 2


def _is_word_of(cell: str, below: Cells) -> bool:
    """Whether it is a common word in the text below it, or the language is in another script."""
    word = re.compile(rf"\b{re.escape(cell)}\b", re.IGNORECASE)
    uses = sum(text != cell and bool(word.search(text)) for text in below)
    return uses > 0.03 * len(below) or not _fits_script(cell, below)


def _is_capitalised_unlike(cell: str, below: Cells) -> bool:
    return cell[0].isupper() and 2 * sum(text[0].islower() for text in below) > len(below)


def _fits_script(cell: str, below: Cells) -> bool:
    return (script_of(cell) == "Latn") == _is_latin(below)


def _is_latin(cells: Cells) -> bool:
    letters = [letter for cell in cells[:50] for letter in cell[:50] if letter.isalpha()]
    return 2 * sum("LATIN" in unicodedata.name(letter, "") for letter in letters) >= len(letters)
