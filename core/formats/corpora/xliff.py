"""Translation jobs: XLIFF 1.2 and 2.x, and the dialects of CAT tools."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import Notice, counted
from wordweft.core.words.languages import folded_code, is_code, matching, written_language
from wordweft.core.work import Work

Languages = tuple[str, str]

_WAITING = "new", "needs-translation", "initial"


class _Segment(NamedTuple):
    id: str  # within the unit
    source: str
    target: str
    state: str  # empty if the file says nothing
    own_state: bool = True  # false if that is the default, or the whole unit's


@dataclass
class _Job:
    rows: RawPairs = field(default_factory=RawPairs)
    ids: list[str] = field(default_factory=list)
    untranslated: int = 0
    locked: int = 0
    copies: set[int] = field(default_factory=set)  # rows that wait, but not by their own state
    tracked: bool = False  # the file tells of a segment that it is translated

    def add(self, unit: Element, originals: dict[str, str]) -> None:
        if unit.get("translate") == "no":
            self.locked += 1
            return
        segments = list(_version_2(unit) if unit.tag == "unit" else _version_1(unit, originals))
        kept = missing = 0
        for label, source, target, state, own_state in segments:
            copy = state in _WAITING and target.split() == source.split()  # it holds the place
            if not target.strip() or (copy and own_state):
                missing += bool(source.strip())
                continue
            self.copies |= {len(self.ids)} if copy else set()
            self.tracked |= not copy and (own_state or unit.tag != "unit")
            self.rows.add(source, target)
            self.ids.append(unit.get("id", "") + (f"/{label}" if len(segments) > 1 else ""))
            kept += 1
        self.untranslated += missing if kept else 1

    def pairs(self) -> RawPairs:
        rows, left = self.rows, self.copies if self.tracked else set()
        kept = [row for row in range(len(rows)) if row not in left]
        if left:
            rows.source, rows.target = rows.source.take(kept), rows.target.take(kept)
        rows.label(self.ids[row] for row in kept)
        if count := self.untranslated + len(left):
            rows.notices.append(Notice(f"Left out {counted(count, 'untranslated unit')}."))
        if self.locked:
            text = f'Left out {counted(self.locked, "unit")} marked translate="no".'
            rows.notices.append(Notice(text))
        if self.copies and len(self.copies) == len(rows) and not left:
            rows.notices.append(Notice("Nothing is translated yet: each target copies its source."))
        return rows


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, languages = files[0], ("", "")
    jobs: dict[Languages, _Job] = {}  # a file may hold work in several pairs of languages
    job, originals = _Job(), {}
    for element in elements(file, ("xliff",), ("trans-unit", "unit", "tag")):
        if element is None:
            yield file.progress
        elif element.tag in ("xliff", "file"):
            languages = _languages(element, languages)
            known = next((pair for pair in jobs if _fits(pair, languages, _one_variety)), None)
            job = jobs[known] if known else _Job(RawPairs(languages))
        elif element.tag == "tag":  # Trados defines its codes in the header
            originals[element.get("id", "")] = element.findtext("ph") or element.findtext("bpt", "")
        else:
            jobs[job.rows.names] = job
            job.add(element, originals)
    job, turned = _chosen(file.name, [j for j in jobs.values() if j.ids] or [job], options)
    rows = job.pairs()
    rows.names = rows.names[0] or "source", rows.names[1] or "target"
    if turned:
        rows.names, rows.source, rows.target = rows.names[::-1], rows.target, rows.source
    offered = [language for pair in jobs for language in pair if language]
    rows.choices = Choices(tuple(dict.fromkeys([*rows.names, *offered])), *rows.names)
    return rows


def _chosen(name: str, jobs: list[_Job], options: ReadOptions) -> tuple[_Job, bool]:
    """The job in the languages asked for, and whether they were asked for the other way round."""
    source, target = options.source or "", options.target or ""
    for alike, turned in product((_same_code, _answers), (False, True)):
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
    alike = written_language(code) == written_language(other)
    return _same_code(code, other) if two_regions else alike


def _answers(code: str, asked: str) -> bool:
    return bool(matching(asked, [code]))


def _languages(element: Element, outer: Languages) -> Languages:
    source = attribute(element, "source-language") or attribute(element, "srclang")
    target = attribute(element, "target-language") or attribute(element, "trglang")
    return source or outer[0], target or outer[1]


def _version_1(unit: Element, originals: dict[str, str]) -> Iterator[_Segment]:
    """The marked segments, if source and target mark the same ones; else the unit whole."""
    target = unit.find("target")
    state = "" if target is None else target.get("state", "")
    sources, targets = _marked(unit.find("seg-source"), originals), _marked(target, originals)
    if targets and targets.keys() <= sources.keys():
        for label, source in sources.items():
            yield _Segment(label, source, targets.get(label, ""), state, own_state=False)
    else:
        source = plain_text(unit.find("source"), originals)
        yield _Segment("", source, plain_text(target, originals), state)


def _marked(side: Element | None, originals: dict[str, str]) -> dict[str, str]:
    segments: dict[str, str] = {}
    marks = [] if side is None else [m for m in side.iter("mrk") if m.get("mtype") == "seg"]
    for number, mark in enumerate(marks, 1):
        label = mark.get("mid", str(number))
        segments[label] = f"{segments.get(label, '')} {plain_text(mark, originals)}"
    return segments


def _version_2(unit: Element) -> Iterator[_Segment]:
    originals = {data.get("id", ""): plain_text(data) for data in unit.iter("data")}
    for number, segment in enumerate(unit.iterfind("segment"), 1):
        source, target = (plain_text(segment.find(s), originals) for s in ("source", "target"))
        label, state = segment.get("id", str(number)), segment.get("state")
        yield _Segment(label, source, target, state or "initial", own_state=bool(state))
