"""What a file holds, told from its beginning: both sides of a text, one side, or nothing."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from wordweft.core.formats.corpora import plain
from wordweft.core.formats.corpora.cells import are_ids
from wordweft.core.formats.corpora.headings import role_in
from wordweft.core.formats.corpora.reading import reader_of
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.formats.prose.reading import kind_of
from wordweft.core.formats.recognising import recognise
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.core.messages import InputError
from wordweft.core.words.languages import language_in
from wordweft.core.work import finish

Sides = Literal["none", "one", "seems both", "both"]
_TIGHT = re.compile(r"\t|[,;|]\S")  # in a sentence, a space follows such a mark


class Contents(NamedTuple):
    sides: Sides  # it only seems to have both if stray tabs or bars could account for that
    format: str = ""
    opening: str = ""


class NoText(InputError):
    """A file of a kind that holds no corpus, such as a picture."""


def contents_of(path: Path, options: ReadOptions) -> Contents:
    if path.exists() and not path.is_file():  # a pipe can be read only once
        return Contents("one" if _may_be_a_side(options.format or "text") else "both")
    with _glance(path, options) as file:
        try:
            if kind := not options.format and kind_of(file):
                return Contents("one", RUNNING_TEXT, file.opening[:2000] if kind == "html" else "")
            name = options.format or recognise([file], one_sided=True)
            opening = "" if name == "spreadsheet" else file.opening
        except InputError as error:
            raise NoText(str(error)) from None
        if not (opening.strip() if name != "spreadsheet" else file.head):
            return Contents("none")
        return Contents(_sides(file, name, options), name, opening[:2000])


def is_prose(path: Path, options: ReadOptions) -> bool:
    """Whether it can only be running text."""
    if options.format or not path.is_file():
        return False
    with _glance(path, options) as file:
        return kind_of(file) is not None


def are_sides(first: Path, second: Path, options: ReadOptions) -> bool:
    """Whether two seeming tables are one side each, since a tab only follows a label or is stray.

    Documents of one corpus have words in common. Its two sides have as many lines, and few.
    """
    with _glance(first, options) as source, _glance(second, options) as target:
        files = source, target
        a, b = (file.opening.casefold().strip().split("\n") for file in files)
        if all(language_in(cell) or role_in(cell) for cell in f"{a[0]}\t{b[0]}".split("\t")):
            return False
        if plain.share_labels(source, target):
            return True
        named = any(file.extension in FORMATS["tsv"].extensions for file in files)
        if named or len(a) != len(b) or any(are_ids(line.split("\t")[:1]) for line in a[:2]):
            return False
    own = [(set(x.split()), set(y.split())) for x, y in zip(a, b, strict=True)]
    known = {word for x, y in own for word in x - y if word.isalpha()}
    met = [word in known for x, y in own for word in y - x if word.isalpha()]
    return sum(met) < 0.05 * len(met)


def _glance(path: Path, options: ReadOptions) -> InputFile:
    """Encodings that are given for each file are guessed here."""
    return InputFile.glance(path, None if "," in (options.encoding or "") else options.encoding)


def _may_be_a_side(name: str) -> bool:
    return name not in FORMATS or 2 in FORMATS[name].files


def _sides(file: InputFile, name: str, options: ReadOptions) -> Sides:
    if name == "jsonl" or (name in ("tsv", "csv") and not options.format):
        return _sides_of_table(file, name, options)
    if name == "bars" and not options.format:
        lines = list(filter(str.strip, file.opening.split("\n")))
        return "both" if len(lines) > 2 and all("|||" in line for line in lines) else "seems both"
    return "one" if _may_be_a_side(name) else "both"


def _sides_of_table(file: InputFile, name: str, options: ReadOptions) -> Sides:
    asked = options if name == "jsonl" else ReadOptions()
    try:
        rows = finish(reader_of(name)([file], replace(asked, one_sided=True)))
    except ChoiceNeeded as needed:
        few = name == "jsonl" or len(needed.choices.columns) < 2
        return "one" if few or plain.is_labelled(file) else "seems both"
    except InputError:  # which reading it will tell of, if it is a table
        return "seems both"
    columns = rows.choices.source or "", rows.choices.target or ""
    if not all(columns):
        return "one"
    if name == "jsonl" or all(language_in(column) or role_in(column) for column in columns):
        return "both"
    lines = list(filter(str.strip, file.opening.split("\n")))
    whole = ((rows.source.sizes() > 0) & (rows.target.sizes() > 0)).sum()
    even = 2 * (whole - sum(len(notice.rows) for notice in rows.notices))
    parted = 2 * sum(bool(_TIGHT.search(line)) for line in lines) > len(lines)
    filled = (rows.source.sizes() + rows.target.sizes() > 0).sum()
    if even <= filled or not parted or plain.is_labelled(file):
        return "one"
    return "both" if file.extension in FORMATS[name].extensions else "seems both"
