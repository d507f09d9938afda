"""Pharaoh links, a pair a line: `0-0 1?2`, or with confidences `0-0:0.98 1?2:0.50`."""

import re
from collections.abc import Iterator

import numpy as np

from wordweft.core.arrays import Bytes, Floats, Ids, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.links.tokens import TOKENS_PER_CHUNK, token_lines
from wordweft.core.formats.written_links import FAR, WrittenLinks
from wordweft.core.interleaving import side_by_side
from wordweft.core.kernel import kernel
from wordweft.core.links.links import POSSIBLE, ChosenLinks, Links
from wordweft.core.ragged import shards
from wordweft.core.words.lines import unbroken
from wordweft.core.work import Work, in_order

_LF, _SPACE, _DASH, _POINT, _ZERO, _NINE, _COLON, _QUERY, _CAPITAL_P, _P = b"\n -.09:?Pp"
_LINKS = re.compile(r"\s*(?:[0-9]+[-?pP][0-9]+(?::[0-9.]+)?(?:\s+|$))+")
_SCORE = re.compile(r"\t[01]\.[0-9]{4}$", re.MULTILINE)
_LONGEST_LINK = len("32767-32767:1.00 ")


def link_lines(
    links: Links | ChosenLinks, confidences: bool = False, scores: Floats | None = None
) -> Iterator[bytes]:
    def lines(span: tuple[int, int]) -> bytes:
        return _scored(_printed(links.between(*span), confidences), scores, span)

    spans = shards(links.lengths + 1, TOKENS_PER_CHUNK)
    return in_order(lines, spans) if len(spans) > 1 else map(lines, spans)


def pair_lines(
    corpus: Corpus,
    links: Links | ChosenLinks | None = None,
    confidences: bool = False,
    scores: Floats | None = None,
) -> Iterator[bytes]:
    """`source tokens<TAB>target tokens`, and `<TAB>links` and `<TAB>score` if there are any."""
    spans = shards(corpus.source.lengths + corpus.target.lengths + 1, TOKENS_PER_CHUNK)
    columns = [token_lines(corpus.source, spans), token_lines(corpus.target, spans)]
    if links is not None:
        columns.append(_printed(links.between(*span), confidences) for span in spans)
    for span, *chunks in zip(spans, *columns, strict=True):
        yield _scored(side_by_side(b"\t", *chunks), scores, span)


def _scored(lines: bytes, scores: Floats | None, span: tuple[int, int]) -> bytes:
    """A pair that was not aligned has 0, so that a filter drops it."""
    if scores is None:
        return lines
    own = np.nan_to_num(scores[slice(*span)]).tolist()
    return side_by_side(b"\t", lines, b"%.4f\n" * len(own) % tuple(own))


def _printed(links: Links, confidences: bool) -> bytes:
    numbers = np.full((len(links.source), 4), -1, np.int32)
    numbers[:, 0], numbers[:, 1] = links.source, links.target
    numbers[:, 2] = np.where(links.flags & POSSIBLE, _QUERY, _DASH)
    if confidences:
        numbers[:, 3] = np.rint(links.confidence.clip(0, 1) * 100)
    out = np.empty(_LONGEST_LINK * len(numbers) + len(links), np.uint8)
    return out[: _print(numbers, links.lengths, out)].tobytes()


@kernel
def _print(numbers: Ids, lengths: Longs, out: Bytes) -> int:
    """`numbers` has a row a link: source, target, mark, and confidence in percent or -1."""
    at = link = 0
    for length in lengths:
        for _ in range(length):
            for side in range(2):
                position, digits = numbers[link, side], 1
                while position >= 10**digits:
                    digits += 1
                for place in range(digits - 1, -1, -1):
                    out[at + place] = _ZERO + position % 10
                    position //= 10
                at += digits + 1
                out[at - 1] = _SPACE if side else numbers[link, 2]
            percent = numbers[link, 3]
            if percent >= 0:
                out[at - 1], out[at], out[at + 1] = _COLON, _ZERO + percent // 100, _POINT
                out[at + 2], out[at + 3] = _ZERO + percent // 10 % 10, _ZERO + percent % 10
                at += 5
            link += 1
            out[at - 1] = _SPACE
        at += length == 0
        out[at - 1] = _LF
    return at


def parse(file: InputFile) -> Work[tuple[WrittenLinks, int, list[str]]]:
    """The file's links, its number of lines, and their ids. Ids, tokens or both may go first."""
    parts, shares, count = [np.zeros((0, 4), np.int32)], [np.zeros(0, np.float32)], 0
    opening, scored = _SCORE.subn("", file.opening)
    column, ids = _links_column(opening), list[str]()
    for block in file.blocks():
        block = _SCORE.sub("", block) if scored else block
        if column % 2:
            ids += [line.partition("\t")[0].strip() for line in block.split("\n")[:-1]]
        if column:
            block = "\n".join(line.split("\t", column)[-1] for line in block.split("\n"))
        text = unbroken(block).replace("\xa0", " ").encode(errors="replace")
        numbers = np.empty((len(text) // 4 + 1, 4), np.int32)
        confidence = np.empty(len(numbers), np.float32)
        found, count, fault = _scan(np.frombuffer(text, np.uint8), count, numbers, confidence)
        if fault >= 0:
            word = text[fault:].split(maxsplit=1)[0].decode()[:40]
            raise file.error(
                count + 1, f"'{word}' is not a link. Write links as 0-1, or 0?1 if only possible."
            )
        parts.append(numbers[:found].copy())
        shares.append(confidence[:found].copy())
        yield file.progress
    rows, source, target, flags = np.concatenate(parts).T
    confidence, marks = np.concatenate(shares), flags.astype(np.uint8)
    return WrittenLinks(file.name, rows + 1, rows, source, target, confidence, marks), count, ids


def _links_column(opening: str) -> int:
    """The first of the tab-separated columns that, to the end of the lines, hold only links."""
    lines = [line.split("\t") for line in opening.split("\n")[:100] if "\t" in line]

    def holds_text(column: int) -> bool:
        cells = [cell for line in lines for cell in line[column : column + 1] if cell.strip()]
        return 2 * sum(bool(_LINKS.fullmatch(cell)) for cell in cells) < len(cells)

    last = min(max(map(len, lines), default=1) - 1, 10)
    return max((column + 1 for column in range(last) if holds_text(column)), default=0)


@kernel
def _scan(text: Bytes, row: int, numbers: Ids, confidence: Floats) -> tuple[int, int, int]:
    """Fill a row a link: pair, source, target, flags. Return links, next pair, a fault's place."""
    at = found = 0
    while at < len(text):
        if text[at] == _SPACE or text[at] == _LF:
            row += text[at] == _LF
            at += 1
            continue
        start = at
        for side in range(1, 3):
            first, position = at, 0
            while _ZERO <= text[at] <= _NINE:
                position = min(position * 10 + text[at] - _ZERO, FAR)
                at += 1
            if at == first:
                return found, row, start
            numbers[found, side] = position
            if side == 1:
                mark = text[at]
                if mark != _DASH and mark != _QUERY and mark != _P and mark != _CAPITAL_P:
                    return found, row, start
                numbers[found, 0], numbers[found, 3] = row, 0 if mark == _DASH else POSSIBLE
                at += 1
        share = 1.0
        if text[at] == _COLON and _ZERO <= text[at + 1] <= _NINE:
            share, scale = text[at + 1] - float(_ZERO), 0.1
            at += 2
            if text[at] == _POINT:
                at += 1
                while _ZERO <= text[at] <= _NINE:
                    share, scale, at = share + scale * (text[at] - _ZERO), scale / 10, at + 1
        if share > 1 or (text[at] != _SPACE and text[at] != _LF):
            return found, row, start
        confidence[found] = share
        found += 1
    return found, row, -1
