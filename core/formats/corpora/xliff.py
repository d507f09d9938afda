"""Translation jobs: XLIFF 1.2 and 2.x, and the dialects of CAT tools."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.markup import attribute, elements, plain_text
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.languages import folded_code, is_code, same_language
from wordweft.core.formats.intake.rows import Rows
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Work

Segment = tuple[str, str, str]  # its id within the unit, source, target
Languages = tuple[str, str]


@dataclass
class _Job:
    rows: Rows = field(default_factory=Rows)
    ids: list[str] = field(default_factory=list)
    untranslated: int = 0

    def add(self, unit: Element) -> None:
        segments = list(_version_2(unit) if unit.tag == "unit" else _version_1(unit))
        translated = [segment for segment in segments if segment[2].strip()]
        missing = sum(bool(source.strip()) for _, source, target in segments if not target.strip())
        self.untranslated += missing if translated else 1
        for label, source, target in translated:
            self.rows.add(source, target)
            self.ids.append(unit.get("id", "") + (f"/{label}" if len(segments) > 1 else ""))


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, languages = files[0], ("", "")
    jobs: dict[Languages, _Job] = {}  # a file may hold work in several pairs of languages
    job = _Job()
    for element in elements(file, "xliff", ("trans-unit", "unit")):
        if element is None:
            yield file.progress
        elif element.tag in ("xliff", "file"):
            languages = _languages(element, languages)
            known = next((pair for pair in jobs if _fits(pair, languages, _one_variety)), None)
            job = jobs[known] if known else _Job(Rows(languages))
        else:
            jobs[job.rows.names] = job
            job.add(element)
    job, turned = _chosen(file.name, [j for j in jobs.values() if j.ids] or [job], options)
    rows = job.rows
    rows.names = rows.names[0] or "source", rows.names[1] or "target"
    if turned:
        rows = Rows((rows.names[1], rows.names[0]), rows.target, rows.source)
    rows.label(job.ids)
    offered = [language for pair in jobs for language in pair if language]
    rows.choices = Choices(tuple(dict.fromkeys([*rows.names, *offered])), *rows.names)
    if job.untranslated:
        rows.notices.append(Notice(f"Left out {counted(job.untranslated, 'untranslated unit')}."))
    return rows


def _chosen(name: str, jobs: list[_Job], options: ReadOptions) -> tuple[_Job, bool]:
    """The job in the languages asked for, and whether they were asked for the other way round."""
    source, target = options.source or "", options.target or ""
    for alike, turned in product((_same_code, _one_variety, same_language), (False, True)):
        asked = (target, source) if turned else (source, target)
        fitting = [job for job in jobs if _fits(job.rows.names, asked, alike)]
        if len(fitting) == 1:
            return fitting[0], turned
        if fitting:
            break
    pairs = [job.rows.names for job in jobs]
    raise ChoiceNeeded(
        f"{name} holds translations from {', '.join(' to '.join(pair) for pair in pairs)}. "
        "Choose one pair of languages (--source, --target).",
        Choices(tuple(dict.fromkeys(language for pair in pairs for language in pair))),
    )


def _fits(pair: Languages, asked: Languages, alike: Callable[[str, str], bool]) -> bool:
    """An unnamed language fits any."""
    return all(
        not one or not other or alike(one, other) for one, other in zip(pair, asked, strict=True)
    )


def _same_code(code: str, other: str) -> bool:
    return folded_code(code) == folded_code(other)


def _one_variety(code: str, other: str) -> bool:
    """`pt` and `pt-BR` may be, and `pt-PT` and `pt-BR` are not."""
    two_regions = is_code(code) and is_code(other)
    return _same_code(code, other) if two_regions else same_language(code, other)


def _languages(element: Element, outer: Languages) -> Languages:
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
        source, text = plain_text(unit.find("source")), plain_text(target)
        waiting = target is not None and target.get("state") in ("new", "needs-translation")
        yield "", source, "" if waiting and text == source else text  # a copy holds the place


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
