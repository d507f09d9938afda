"""Two translations of the Bible, verse beside verse."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from wordweft.core.formats.corpora.plain import read_lines
from wordweft.core.formats.corpora.verses import RANGE
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import OneSide
from wordweft.core.formats.recognising import is_usfm
from wordweft.core.formats.rows import RawPairs
from wordweft.core.formats.scripture.books import NEW_TESTAMENT, code_of
from wordweft.core.formats.scripture.usfm import Verse, book_in, read_verses
from wordweft.core.formats.scripture.versions import versions_of
from wordweft.core.messages import InputError, Notice, counted, first_of
from wordweft.core.work import Progress, Work, portion

Chapters = dict[tuple[str, int], list[Verse]]  # by book and number

_LINE = re.compile(  # MRK 1:1, 1 John 3:16-17, b.MAR.1.1 or 41001001, and then the text
    r"\s*(?:(?:b\.)?(\d?\.? ?[^\W\d_][^\d:\t]{0,30}?|[A-Z\d]{3})[ ._\t]+(\d{1,3})[:._\t](\d{1,3})"
    r"[a-z]?(?:[-–](\d{1,3})[a-z]?)?|(\d\d?)(\d{3})(\d{3}))(?:\s+(.*))?"
)
_LAST, _FEWEST = 16, 4  # verses by which a chapter's numbering is judged
_MOST_SPREAD = 0.4  # of the logarithm of two verses' ratio of lengths, on average
_MANY_CHAPTERS = 10
_MARGIN = 0.8  # of the spread of any shift
_JOINED = "Verses that either side has as a range were joined on both"
_REPEATED = "The parts or repeats of a verse were joined"
_UNEVEN = (
    "These chapters end at different verses, but show no shift, so they were paired "
    "by number. Check their last verses"
)
_APART = (
    "These chapters seem to be numbered by different versifications, and were left unpaired. To "
    "use them, give both sides one versification, or have the sentences paired (--documents)"
)


class Passage(NamedTuple):
    """The verses of both sides that cover the same numbers."""

    first: int
    last: int
    sides: tuple[list[Verse], list[Verse]]


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    if len(files) == 1 and not options.one_sided:
        raise OneSide(
            f"{files[0].name} holds only one side of a corpus. Give its translation too: the "
            "same book in USFM, or a file with a verse a line."
        )
    if options.ids and all(map(is_usfm, files)):
        raise InputError("USFM has its own ids. Leave out the file of ids (--ids).")
    names, split = _sides(files)
    rows = RawPairs(names)
    sides: tuple[Chapters, Chapters] = defaultdict(list), defaultdict(list)
    for n, file in enumerate(files):
        work = read_verses(file, rows.notices) if is_usfm(file) else _lines(file, options.ids)
        for verse in (yield from portion(work, n / len(files), (n + 1) / len(files))):
            sides[n >= split][verse.book, verse.chapter] += [verse] * bool(verse.text)
    source, target = ({place: own for place, own in side.items() if own} for side in sides)
    if len(files) > 1:
        source, target = _shared_books(source, target, rows)
    yield from _pair(source, target, rows, one_sided=len(files) == 1)
    return rows


def _sides(files: Sequence[InputFile]) -> tuple[tuple[str, str], int]:
    """Their names, and how many of the files are the source's."""
    if len(files) < 3:
        return (files[0].name, files[1].name if files[1:] else "target"), 1
    versions = versions_of({file.path: book_in(file.opening) for file in files})
    if len(versions) != 2:
        raise InputError("Give the books of two translations, each in a folder of its own.")
    (source, own), (target, _) = versions.items()
    return (source, target), len(own)


def _lines(file: InputFile, ids: str | None) -> Work[list[Verse]]:
    """A verse a line, after its id, or with its id on that line of another file."""
    lines, verses = list((yield from read_lines(file.uncut()))), list[Verse]()
    if ids:
        with InputFile(Path(ids)) as labels:
            own = list((yield from read_lines(labels)))
        if any(map(str.strip, lines[len(own) :] + own[len(lines) :])):
            raise InputError(f"{labels.name} and {file.name} do not have as many lines.")
        lines = [f"{label} {line}" for label, line in zip(own, lines, strict=False)]
    for number, line in enumerate(lines, 1):
        if found := _LINE.fullmatch(line):
            book, chapter, first = found.group(1, 2, 3) if found[1] else found.group(5, 6, 7)
            text = (found[8] or "").strip()
            verse = Verse(code_of(book), int(chapter), int(first), int(found[4] or first), text)
            if text != RANGE:
                verses.append(verse)
            elif verses and verses[-1][:2] == verse[:2]:
                verses[-1] = verses[-1]._replace(last=verse.last)
        elif line.strip() and not line.startswith("#") and (number > 1 or not lines[1:]):
            raise file.error(
                number,
                "to be paired with USFM, each line must begin with its verse, such as MRK 1:1. "
                "Add the ids, or give a file of them (--ids).",
            )
    return verses


def _shared_books(source: Chapters, target: Chapters, rows: RawPairs) -> list[Chapters]:
    books = [dict.fromkeys(book for book, _ in side) for side in (source, target)]
    if not (shared := books[0].keys() & books[1].keys()):
        first, second = (first_of(list(own)) or "no verse" for own in books)
        raise InputError(
            f"{rows.names[0]} has {first} and {rows.names[1]} has {second}, so no verse can be "
            "paired. Give the same books in two translations."
        )
    for name, own in zip(rows.names, books, strict=True):
        rows.notices += lone_books(name, [book for book in own if book not in shared])
    return [{at: own for at, own in side.items() if at[0] in shared} for side in (source, target)]


def lone_books(version: str, books: list[str]) -> list[Notice]:
    told = f"Left out {counted(len(books), 'book')} that only {version} has: {first_of(books, 70)}."
    return [Notice(told)] * bool(books)


def _pair(source: Chapters, target: Chapters, rows: RawPairs, one_sided: bool) -> Work[None]:
    books = {book: n for n, book in enumerate(dict.fromkeys(at[0] for at in (*source, *target)))}
    labels, told = list[str](), defaultdict[str, dict[int, str]](dict)
    uneven = {at for at in source.keys() & target.keys() if _end(source[at]) != _end(target[at])}
    # Where whole psalms are numbered otherwise, some are equally long by chance.
    suspect = {book for book in books if sum(at[0] == book for at in uneven) > _MANY_CHAPTERS}
    for at in sorted({*source, *target}, key=lambda at: (books[at[0]], at[1])):
        yield Progress("Reading", 1)
        both = source.get(at, []), target.get(at, [])
        passages, chapter = list(_passages(*both)), f"{at[0]} {at[1]}"
        apart = all(both) and (at in uneven or at[0] in suspect) and not _in_step(passages, at[0])
        if apart:
            passages = [*_passages(both[0], []), *_passages([], both[1])]
        if apart or at in uneven:
            kind = _APART if apart else _UNEVEN
            told[kind][len(rows)] = f"{chapter} ({_end(both[0])} and {_end(both[1])} verses)"
        for first, last, sides in passages:
            label = f"{chapter}:{first}" + f"-{last}" * (last > first)
            if last > first:
                told[_JOINED][len(rows)] = label
            if any(len({verse.first for verse in side}) < len(side) for side in sides):
                told[_REPEATED][len(rows)] = label
            if not (all(sides) or apart or one_sided):
                told[f"{rows.names[bool(sides[0])]} lacks"][len(rows)] = label
            labels.append(label + " (other numbering)" * (apart and not sides[0]))
            rows.add(*(" ".join(verse.text for verse in side) for side in sides))
    rows.label(labels)
    for kind, places in told.items():
        rows.notices.append(Notice(f"{kind}: {first_of(list(places.values()))}.", tuple(places)))


def _end(verses: list[Verse]) -> int:
    return max(verse.last for verse in verses)


def _passages(source: list[Verse], target: list[Verse]) -> Iterator[Passage]:
    """Ranges that overlap become one."""
    verses = [(verse, n) for n, side in enumerate((source, target)) for verse in side]
    passage = None
    for verse, side in sorted(verses, key=lambda each: each[0].first):
        if passage and verse.first > passage.last:
            yield passage
            passage = None
        passage = passage or Passage(verse.first, verse.last, ([], []))
        passage = passage._replace(last=max(passage.last, verse.last))
        passage.sides[side].append(verse)
    yield from filter(None, [passage])


def _in_step(passages: list[Passage], book: str) -> bool:
    """Whether the last verses are as long as their partners, and more so than as their neighbours.

    A shift lasts to the end of its chapter, wherever it begins. The very last pair may be a
    verse that one side has as two. Versifications hardly differ in the New Testament, so there it
    is the shift that must be shown.
    """
    source, target = ([sum(len(v.text) for v in p.sides[n]) for p in passages] for n in (0, 1))
    paired = [at for at, passage in enumerate(passages) if all(passage.sides)][-_LAST - 1 : -1]

    def spread(shift: int) -> float:
        near = (at for at in paired if 0 <= at + shift < len(target) and target[at + shift])
        ratios = [math.log(source[at] / target[at + shift]) for at in near]
        if len(ratios) < _FEWEST:
            return math.inf
        return fmean(abs(ratio - fmean(ratios)) for ratio in ratios)

    extra = passages[-1].last - passages[paired[-1] + 1].last if paired else 0
    shifted = min(map(spread, {1, 2, -1, -2, extra, -extra} - {0}))
    if book in NEW_TESTAMENT or (len(paired) < _FEWEST and book != "PSA"):
        return shifted >= spread(0)
    return spread(0) <= min(_MOST_SPREAD, _MARGIN * shifted)
