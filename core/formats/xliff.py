"""Translation jobs: XLIFF 1.2 and 2.x, and the dialects of CAT tools."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from wordweft.core.formats.files import InputFile
from wordweft.core.formats.markup import attribute, elements, plain_text
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import Rows
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Work

Segment = tuple[str, str, str]  # its id within the unit, source, target


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, rows, ids, untranslated = files[0], Rows(), [], 0
    languages, in_use = ("", ""), {}
    for element in elements(file, "xliff", ("trans-unit", "unit")):
        if element is None:
            yield file.progress
        elif element.tag in ("xliff", "file"):
            languages = _languages(element, languages)
        else:
            segments = list(_version_2(element) if element.tag == "unit" else _version_1(element))
            translated = [segment for segment in segments if segment[2].strip()]
            missing = sum(bool(source.strip()) for _, source, text in segments if not text.strip())
            untranslated += missing if translated else 1
            for label, source, target in translated:
                rows.add(source, target)
                ids.append(element.get("id", "") + (f"/{label}" if len(segments) > 1 else ""))
                in_use[languages] = None
    source, target = next(iter(in_use), languages)
    rows.names = source or "source", target or "target"
    rows.label(ids)
    if untranslated:
        rows.notices.append(Notice(f"Left out {counted(untranslated, 'untranslated unit')}."))
    if len({"-".join(code.lower().partition("-")[0] for code in pair) for pair in in_use}) > 1:
        pairs = ", ".join(" to ".join(pair) for pair in in_use)
        rows.notices.append(Notice(f"{file.name} mixes languages, and all were read: {pairs}."))
    return rows


def _languages(element: Element, outer: tuple[str, str]) -> tuple[str, str]:
    source = attribute(element, "source-language") or attribute(element, "srclang")
    target = attribute(element, "target-language") or attribute(element, "trglang")
    return source or outer[0], target or outer[1]


def _version_1(unit: Element) -> Iterator[Segment]:
    """The marked segments, if source and target mark the same ones; else the unit whole."""
    target = unit.find("target")
    sources, targets = _marked(unit.find("seg-source")), _marked(target)
    if targets and targets.keys() <= sources.keys():
        for label, source in sources.items():
            yield label, source, targets.get(label, "")
    else:
        yield "", plain_text(unit.find("source")), plain_text(target)


def _marked(side: Element | None) -> dict[str, str]:
    segments: dict[str, str] = {}
    marks = [] if side is None else [m for m in side.iter("mrk") if m.get("mtype") == "seg"]
    for number, mark in enumerate(marks, 1):
        label = mark.get("mid", str(number))
        segments[label] = f"{segments.get(label, '')} {plain_text(mark)}"
    return segments


def _version_2(unit: Element) -> Iterator[Segment]:
    for number, segment in enumerate(unit.iterfind("segment"), 1):
        source, target = (plain_text(segment.find(side)) for side in ("source", "target"))
        yield segment.get("id", str(number)), source, target
