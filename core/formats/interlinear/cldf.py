"""The examples of a CLDF data set: its ExampleTable, alone or through the metadata."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordweft.core.formats.corpora.delimited import cells_of, separator_of
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.interlinear.records import UNMATCHED, Record, pairs_of, with_analysis
from wordweft.core.formats.interlinear.tiers import Chosen, Role, Tier, select
from wordweft.core.formats.interlinear.words import morph_of, words_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work, portion

# By a column's property in the ontology, or its usual name, without case or underscores.
_ROLES: dict[str, Role] = {
    "id": "id",
    "primarytext": "text",
    "analyzedword": "morphemes",
    "gloss": "gloss",
    "translatedtext": "translation",
}
_LANGUAGES = "languageid", "languagereference", "metalanguageid", "metalanguagereference"
_TAB = re.compile(r"\\t|\t")  # the standard's separator is often a backslash and a t


class Table(NamedTuple):
    path: Path
    terms: dict[str, str]  # by column
    separators: dict[str, str]


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file = files[0].uncut()
    if not file.opening.lstrip().startswith("{"):
        return (yield from _examples(file, Table(file.path, {}, {}), options))
    table = _described(file)
    with InputFile(table.path, options.encoding) as examples:
        rows = yield from _examples(examples, table, options)
        rows.notices += examples.notices()
    return rows


def _described(file: InputFile) -> Table:
    try:
        tables = json.loads("".join(file.chunks()))["tables"]
        found = [t for t in tables if t.get("dc:conformsTo", "").endswith("#ExampleTable")]
        if not found:
            raise InputError(
                f"{file.name} describes a CLDF data set with no ExampleTable, so it has no "
                "sentences. Open one of its tables as CSV."
            )
        columns, name = found[0]["tableSchema"]["columns"], Path(found[0]["url"])
        terms = {c["name"]: c.get("propertyUrl", "").rpartition("#")[2] for c in columns}
        separators = {c["name"]: str(c["separator"]) for c in columns if c.get("separator")}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{file.name} is not valid CLDF metadata. Open the data set's examples.csv instead."
        ) from None
    path = file.path.parent / name
    if name.is_absolute() or ".." in name.parts or not path.is_file():
        raise InputError(
            f"{file.name} has its examples in {name}, which is not in its folder. Put it there, "
            "unpacked if it is zipped."
        )
    return Table(path, terms, separators)


def _examples(file: InputFile, table: Table, options: ReadOptions) -> Work[RawPairs]:
    separator = separator_of(file.opening)
    cells = yield from portion(cells_of(file, separator, options, separator != "\t"), 0, 0.1)
    rows = [row for row in cells.rows if any(row) and not row[0].startswith("```")] or [[]]
    start = next((n for n, row in enumerate(rows[:11]) if "primarytext" in map(_term, row)), 0)
    header, *body = rows[start:]
    header = [name.strip() for name in header]
    terms = {name: _term(table.terms.get(name) or name) for name in header}
    tiers = {name: Tier(name, _ROLES.get(term, "")) for name, term in terms.items()}
    if wide := next((row for row in body if any(row[len(header) :])), None):
        raise InputError(
            f"{file.name}: the row that begins '{wide[0][:40]}' has more cells than the header. "
            f'Put "..." round any cell that holds {separator!r}.'
        )
    examples = [dict(zip(header, row, strict=False)) for row in body]
    for example in examples:
        for name, value in example.items():
            tiers[name].count(value)
    selection = select(file.name, tiers.values(), options)
    if start:
        selection.notices.append(Notice(f"Skipped the titles above the header of {file.name}."))
    for name in (name for name, term in terms.items() if term in _LANGUAGES):
        if len(found := sorted({each.get(name, "") for each in examples} - {""})) > 1:
            text = f"{file.name} mixes {len(found):,} languages under {name}, such as {found[0]} "
            selection.notices.append(Notice(f"{text}and {found[1]}. They are read as one."))
    ids = next((tier.name for tier in tiers.values() if tier.role == "id"), "")
    records = _records(examples, ids, selection.chosen, table)
    return (yield from portion(pairs_of(records, len(examples), selection, options), 0.1, 1))


def _term(name: str) -> str:
    return re.sub("[_ ]", "", name).lower()


def _records(
    examples: list[dict[str, str]], ids: str, chosen: Chosen, table: Table
) -> Iterator[Record]:
    def items(example: dict[str, str], name: str) -> list[str]:
        value, separator = example.get(name, ""), table.separators.get(name, "\t")
        if separator not in ("\t", "\\t"):
            return value.split(separator) if value else []
        return _TAB.split(value) if _TAB.search(value) else value.split()

    for example in examples:
        forms = items(example, chosen.morphemes) or items(example, chosen.text)
        glosses = items(example, chosen.gloss)
        glosses = [" ".join(glosses)] if len(forms) == 1 and glosses else glosses
        sound = len(glosses) in (0, len(forms))
        both = zip(forms, glosses if sound and glosses else [""] * len(forms), strict=True)
        is_analysed = glosses or example.get(chosen.morphemes)
        analysed = words_of([morph_of(*each) for each in both]) if is_analysed else []
        text = "" if chosen.text == chosen.morphemes else example.get(chosen.text, "")
        words, problem = with_analysis(text, analysed)
        problem = problem if sound else UNMATCHED
        shown = (ids, chosen.translation) if problem else (ids, *chosen)
        metadata = [(n, _TAB.sub(" ", value)) for n, value in example.items() if n not in shown]
        translation = example.get(chosen.translation, "")
        yield Record(example.get(ids, ""), words, translation, metadata, problem)
