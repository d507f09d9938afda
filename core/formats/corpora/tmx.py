"""Translation memories: TMX 1.1 to 1.4 are read, and 1.4b is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.corpora.multilingual import Units
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.metadata import SparseColumns, as_before_export
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.tables.table import cell_text
from wordweft.core.work import Work

TOOL = "Wordweft"
_HISTORY = "creationdate", "creationid", "changedate", "changeid"
_FORBIDDEN = re.compile("[\x00-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # in XML 1.0
_SPACE = re.compile(r"\s")


class TranslationUnit(NamedTuple):
    id: str
    source: str
    target: str
    note: str
    properties: Sequence[str]  # a value for each name; empty where it has none


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, units, source = files[0], Units(files[0].name), ""
    metadata, own_names = SparseColumns(), dict[str, str]()
    for element in elements(file, ("tmx",), ("header", "tu")):
        if element is None:
            yield file.progress
            continue
        if source in ("", "*all*"):
            source = attribute(element, "srclang").lower()
        if element.tag == "header" and element.get("creationtool") == TOOL:
            own_names = dict(_said_in(element))
        elif element.tag == "tu":
            variants, label = element.findall("tuv"), element.get("tuid", "")
            if said := _said_of(element, variants):
                said = [(own_names.get(name, name), value) for name, value in said]
                label = dict(said).get("id", label) if own_names else label
                metadata.add(len(units), said)
            units.add(label, ((attribute(v, "lang"), plain_text(v.find("seg"))) for v in variants))
    rows = units.rows(source, options)
    rows.metadata, rows.is_exported = metadata.columns, bool(own_names)
    rows.notices += metadata.notices
    if rows.is_exported:
        rows.metadata.pop("id", None)
        rows.metadata = as_before_export(rows.metadata)
        named = dict.fromkeys(name.removesuffix(" (metadata)") for name in own_names.values())
        rows.metadata = {n: rows.metadata[n] for n in named if n in rows.metadata} | rows.metadata
    return rows


def _said_of(unit: Element, variants: list[Element]) -> list[tuple[str, str]]:
    """What a variant says is named with its language, as `note (fr)`."""
    bare = len(unit) == len(variants) and len(unit.attrib) <= ("tuid" in unit.attrib)
    said = [] if bare else _said_in(unit)
    for variant in variants:
        if len(variant) > 1 or len(variant.attrib) > 1:
            language = attribute(variant, "lang")
            said += [(f"{name} ({language})", value) for name, value in _said_in(variant)]
    return said


def _said_in(element: Element) -> list[tuple[str, str]]:
    parts = (part for part in element if part.tag in ("prop", "note"))
    said = [(part.get("type", "").strip() or part.tag, part.text or "") for part in parts]
    return said + [(name, value) for name in _HISTORY if (value := element.get(name))]


def tmx_chunks(
    units: Iterable[TranslationUnit], names: Sequence[str], languages: tuple[str, str], version: str
) -> Iterator[str]:
    """The format asks for `x-` before a property's type, so the header tells each type's name."""
    types: dict[str, str] = {}
    for name in "id", *names:
        kind = _escaped(cell_text(name), quote=True)
        while not kind.startswith("x-") or kind in types:
            kind = f"x-{kind}"
        types[kind] = name
    source, target = languages
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'  <header creationtool="{TOOL}" creationtoolversion="{version}" segtype="sentence" '
        f'o-tmf="{TOOL}" adminlang="en" srclang="{source}" datatype="plaintext">\n'
        f"{_properties(types.items(), '    ')}  </header>\n  <body>\n"
    )
    for unit in units:
        tuid = _SPACE.sub("_", unit.id)  # which may hold no white space
        values = unit.id * (tuid != unit.id), *unit.properties
        yield (
            f'    <tu tuid="{_escaped(tuid, quote=True)}">\n'
            + (unit.note and f"      <note>{_escaped(unit.note)}</note>\n")
            + _properties(zip(types, values, strict=True), "      ")
            + f'      <tuv xml:lang="{source}"><seg>{_escaped(unit.source)}</seg></tuv>\n'
            + f'      <tuv xml:lang="{target}"><seg>{_escaped(unit.target)}</seg></tuv>\n'
            + "    </tu>\n"
        )
    yield "  </body>\n</tmx>\n"


def _properties(typed: Iterable[tuple[str, str]], indent: str) -> str:
    return "".join(f'{indent}<prop type="{t}">{_escaped(v)}</prop>\n' for t, v in typed if v)


def _escaped(text: str, quote: bool = False) -> str:
    """A character that XML cannot hold is written as it is in a table."""
    if not text.isprintable():
        text = _FORBIDDEN.sub(lambda found: cell_text(found[0]), text)
    return escape(text, quote)
