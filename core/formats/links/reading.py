"""Links and gold links for a corpus, from a Pharaoh, A3 or WPT file."""

from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.links import giza, pharaoh, wpt
from wordweft.core.formats.links.ids import IDS, LINKS, beside, rows_by_id
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.recognising import is_a3, is_wa
from wordweft.core.formats.written_links import WrittenLinks
from wordweft.core.links.links import Links, link_keys
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.lines import Lines
from wordweft.core.work import Work

_FAR_BETTER, _TELLING_LINKS = 0.15, 20  # in F-measure, and of at least so many


@dataclass(frozen=True, eq=False)
class GoldFile:
    name: str
    files: tuple[Path, ...]  # the links, and any ids beside them
    by_id: bool  # whether its pairs were found by their ids
    links: Links  # one entry for each of `rows`: score them against `found.take(rows)`
    rows: Longs  # the pairs that the file covers, ascending
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False)
class _LinkFile:
    links: WrittenLinks
    rows: Longs  # that it covers
    pharaoh: bool  # the other formats have a usual base, and need not mention every pair
    by_id: bool = False


def read_links(path: Path, corpus: Corpus) -> Work[Links]:
    """Links for every pair of the corpus, exactly as written."""
    found = yield from _read(path, corpus)
    if found.pharaoh and len(found.rows) < len(corpus):
        raise _wrong_count(path.name, len(found.rows), corpus)
    return found.links.checked(corpus)


def read_gold(
    path: Path,
    corpus: Corpus,
    base: int | None = None,
    swapped: bool | None = None,
    compared: Links | None = None,
) -> Work[GoldFile]:
    """Take the first reading that fits: as written, one-based, swapped, both.

    `base` and `swapped` rule readings out. `compared`, an aligner's links for the corpus,
    never changes the choice; but if another reading would score far better, the user must choose.
    """
    path = path / LINKS if path.is_dir() else path
    found = yield from _read(path, corpus, base)
    if not len(found.links.rows):
        raise InputError(f"{path.name} holds no links. Write them as 0-1, a pair a line.")
    bases = (0,) if not found.pharaoh else (0, 1) if base is None else (base,)
    readings = {
        _reading_name(start, turned): (
            found.links.swapped() if turned else found.links
        ).counted_from(start)
        for turned, start in product((False, True) if swapped is None else (swapped,), bases)
    }
    misfits = {name: links.misfit(corpus) for name, links in readings.items()}
    fitting = {name: readings[name] for name, link in misfits.items() if link is None}
    if not fitting:
        # The reading that holds out longest is likeliest the one that was meant.
        link = max(link for link in misfits.values() if link is not None)
        raise InputError(
            f"{found.links.describe(link, corpus)}. The file fits no reading "
            f"({'; '.join(readings)}). Mend the line, or give the tokens that were linked."
        )
    chosen = next(iter(fitting))
    notices = [Notice(f"{path.name} was read {chosen}.")]
    if len(found.rows) < len(corpus):
        covered = f"{len(found.rows):,} of the {counted(len(corpus), 'pair')}"
        notices.append(Notice(f"{path.name} covers {covered}, and only those are scored."))
    if compared is not None and base is None and swapped is None:
        _refuse_doubtful_reading(path.name, fitting, compared, found.rows)
    files = path, *filter(None, [beside(path, IDS)] * found.by_id)
    links = fitting[chosen].in_order(len(corpus)).take(found.rows)
    return GoldFile(path.name, files, found.by_id, links, found.rows, tuple(notices))


def _reading_name(base: int, swapped: bool) -> str:
    if swapped:
        return "as one-based with its sides swapped" if base else "with its sides swapped"
    return "as one-based" if base else "as written"


def _refuse_doubtful_reading(
    name: str, fitting: dict[str, WrittenLinks], compared: Links, rows: Longs
) -> None:
    rows = rows[rows < len(compared)]
    covered = compared.take(rows)
    found = link_keys(rows[covered.rows()], covered.source, covered.target)
    agreement = {}
    for reading, links in fitting.items():
        gold = np.unique(link_keys(links.rows, links.source, links.target))
        agreement[reading] = 2 * np.isin(gold, found).sum() / (len(gold) + len(found))
    chosen, best = next(iter(fitting)), max(agreement, key=agreement.__getitem__)
    if agreement[best] >= agreement[chosen] + _FAR_BETTER and len(gold) >= _TELLING_LINKS:
        raise InputError(
            f"{name} fits {chosen}, but agrees far better with the links when read {best}: "
            f"{agreement[best]:.0%} against {agreement[chosen]:.0%}. Say how it numbers its words "
            "(--gold-base, --gold-swapped)."
        )


def _read(path: Path, corpus: Corpus, base: int | None = None) -> Work[_LinkFile]:
    with InputFile(path) as file:
        if is_a3(file):
            return (yield from _read_a3(file, corpus))
        if is_wa(file):
            links, rows = yield from wpt.parse(file, wpt.sentence_ids(corpus), base == 0)
            by_id = len(rows) < len(corpus)
            return _LinkFile(links, np.array(rows, np.int64), pharaoh=False, by_id=by_id)
        links, count, ids = yield from pharaoh.parse(file)
    if (named := rows_by_id(path, count, ids, corpus)) is not None:
        links = replace(links, rows=named.astype(np.int32)[links.rows])
        return _LinkFile(links, np.sort(named), pharaoh=True, by_id=True)
    if len(links.rows) and links.rows[-1] >= len(corpus):
        raise _wrong_count(file.name, count, corpus)
    return _LinkFile(links, np.arange(min(count, len(corpus))), pharaoh=True)


def _read_a3(file: InputFile, corpus: Corpus) -> Work[_LinkFile]:
    """An A3 file holds its text, which tells its direction and proves that it is this corpus's."""
    read = yield from giza.read([file], ReadOptions())
    assert read.links is not None
    numbers = range(1, len(read) + 1) if read.ids is None else map(int, read.ids)
    rows = np.fromiter(numbers, np.int64) - 1
    if (named := rows_by_id(file.path, len(read), [], corpus, read.source)) is not None:
        rows = named
    if len(read) == len(corpus) and (rows.max() >= len(corpus) or rows.min() < 0):
        rows = np.arange(len(corpus))  # an excerpt, read as the corpus too
    if rows.max() >= len(corpus) or rows.min() < 0:
        raise InputError(
            f"{file.name} numbers its pairs from {rows.min() + 1} to {rows.max() + 1}, but the "
            f"corpus has {len(corpus):,}. Give the corpus that was aligned."
        )
    links = replace(read.links, rows=rows.astype(np.int32)[read.links.rows])
    if _likeness(read.source, corpus.target, rows) > _likeness(read.source, corpus.source, rows):
        links, corpus = links.swapped(), corpus.swapped()
    for lines, side in ((read.source, corpus.source), (read.target, corpus.target)):
        lengths = np.array([sum(map(bool, line.split(" "))) for line in lines])
        if len(wrong := np.flatnonzero(lengths != side.lengths[rows])):
            raise InputError(
                f"{file.name}, line {3 * wrong[0] + 1}: this pair has other tokens than pair "
                f"{rows[wrong[0]] + 1} of the corpus. Give the very tokens that were aligned."
            )
    return _LinkFile(links, np.unique(rows), pharaoh=False, by_id=named is not None)


def _likeness(lines: Lines, side: Side, rows: Longs) -> int:
    """How many of the first lines are the side's own."""
    pairs = zip(lines, rows[:100].tolist(), strict=False)
    return sum(line.lower() == " ".join(side.tokens(row)).lower() for line, row in pairs)


def _wrong_count(name: str, lines: int, corpus: Corpus) -> InputError:
    return InputError(
        f"{name} has {counted(lines, 'line')} but the corpus has {counted(len(corpus), 'pair')}. "
        "Links need one line for each pair, empty where there are none."
    )
