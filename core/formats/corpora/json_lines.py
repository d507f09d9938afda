"""JSON Lines, or a JSON list: a record for each pair, read as a row of a table."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from wordweft.core.formats.corpora.cells import cell_at
from wordweft.core.formats.corpora.columns import read_table
from wordweft.core.formats.corpora.header import MOST_COLUMNS
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import RawSide, paired
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.messages import InputError
from wordweft.core.work import Work, portion

Keys = tuple[str, ...]  # from a record down to a value


class _Flag(str):
    """JSON's true or false, which unlike the word is no text."""


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    if len(files) == 1:
        return (yield from _table(files[0], options))
    sides = []
    for number, (file, key) in enumerate(zip(files, (options.source, options.target), strict=True)):
        alone = replace(options, source=key, target=None, one_sided=True)
        rows = yield from portion(_table(file, alone), number / 2, (number + 1) / 2)
        if rows.choices.target and not key:
            raise InputError(
                f"{file.name} holds several texts: {', '.join(rows.choices.columns)}. Give it "
                "alone, or name the one to take from each file (--source, --target)."
            )
        other = {rows.choices.target: rows.target} if rows.choices.target else {}
        sides.append(RawSide(rows.source, list(rows.ids or []), other | rows.metadata))
    return replace(paired(files, *sides, unit="record"), choices=rows.choices)


def is_a_list(file: InputFile) -> bool:
    """And not a record a line."""
    return bool(re.match(r"\s*\[\s*[{[]", file.opening))


def record_in(file: InputFile, number: int, line: str) -> dict[Keys, str]:
    return dict(_values(_parsed(file, number, line), ()))


def _table(file: InputFile, options: ReadOptions) -> Work[RawPairs]:
    records = (_values(record, ()) for record in _records(file))
    table, _, flags = yield from portion(tabled(file, records), 0, 0.5)
    work = read_table(file.name, table, options, lambda: 1, headed=True, flags=flags)
    return (yield from portion(work, 0.5, 1))


def tabled(
    file: InputFile, records: Iterable[Iterable[tuple[Keys, str]]]
) -> Work[tuple[Iterator[list[str]], list[Keys], int]]:
    """The rows under a header, each column's keys, and how many of the last are true or false."""
    places: dict[Keys, int] = {}
    fullest: list[int] = []  # the places of that record's keys, which give the columns' order
    flags: set[int] = set()  # the places of keys that are true or false
    lines = []  # a key may first appear in the last record
    for record in records:
        cells = {places.setdefault(keys, len(places)): text for keys, text in record}
        flags.update(place for place, text in cells.items() if isinstance(text, _Flag))
        if len(places) > MOST_COLUMNS:
            raise InputError(
                f"{file.name} has more keys than the limit of {MOST_COLUMNS:,}. Give each pair a "
                'record of its own, as {"en": "...", "fr": "..."}.'
            )
        fullest = list(cells) if len(cells) > len(fullest) else fullest
        lines.append("\t".join(cells.get(n, "").replace("\t", " ") for n in range(len(places))))
        if len(lines) % ROWS_PER_REPORT == 0:
            yield file.progress
    last_keys = Counter(keys[-1] for keys in places)
    header = [keys[-1] if last_keys[keys[-1]] == 1 else ".".join(keys) for keys in places]
    order = sorted(dict.fromkeys([*fullest, *places.values()]), key=flags.__contains__)
    rows = chain([header], (line.split("\t") for line in lines))
    table = ([cell_at(cells, place) for place in order] for cells in rows)
    return table, [list(places)[place] for place in order], len(flags)


def _records(file: InputFile) -> Iterator[object]:
    if is_a_list(file):
        yield from _parsed(file, 1, "".join(file.uncut().chunks()))
        return
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield _parsed(file, number, line)


def _parsed(file: InputFile, line: int, text: str) -> list[object]:
    try:
        return json.loads(text, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError) as error:
        raise file.error(
            line + getattr(error, "lineno", 1) - 1,
            'this is not a whole JSON record. Write one a line, as {"en": "...", "fr": "..."}.',
        ) from error


def _values(value: object, keys: Keys) -> Iterator[tuple[Keys, str]]:
    """Each text, number or flag in a record. A list of strings is a sentence's tokens."""
    if isinstance(value, dict) and len(keys) < 10:
        for key, inner in value.items():
            yield from _values(inner, (*keys, key))
    elif isinstance(value, list) and not keys:  # a record with no keys
        yield from _values({str(n): inner for n, inner in enumerate(value, 1)}, keys)
    elif isinstance(value, list) and all(isinstance(token, str) for token in value):
        yield keys, " ".join(value)
    elif isinstance(value, bool):
        yield keys or ("text",), _Flag(json.dumps(value))
    elif isinstance(value, str):
        yield keys or ("text",), value
