"""The files of the WPT-2003 shared task: sentences in `.e` and `.f`, links in `.wa`."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.links.tokens import TOKENS_PER_CHUNK, token_lines
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import RawSide, paired
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.formats.written_links import WrittenLinks
from wordweft.core.interleaving import side_by_side
from wordweft.core.links.links import POSSIBLE, Links
from wordweft.core.ragged import shards
from wordweft.core.work import Work, in_turn, portion

_SENTENCE = re.compile(r"""<s\s+snum\s*=\s*["']?([^\s>"']+)["']?\s*>(.*)</s>""", re.I | re.S)
_LINK = re.compile(
    r"(\S+)\s+([0-9]{1,9})\s+([0-9]{1,9})(?:\s+([SPsp]))?(?:\s+(1(?:\.0*)?|0?\.[0-9]+|0))?"
)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    """The source, the target and, if given, the links."""
    sides = yield from portion(in_turn(list(map(_sentences, files[:2]))), 0, 0.8)
    rows = paired(files, *sides, one_sided=options.one_sided)
    if len(files) == 3 and not files[0].cut and not files[1].cut:
        rows.links, _ = yield from portion(parse(files[2], sides[0].ids), 0.8, 1)
    return rows


def _sentences(file: InputFile) -> Work[RawSide]:
    sentences = RawSide()
    for at, line in enumerate(file.lines(), 1):
        if found := _SENTENCE.fullmatch(line.strip()):
            sentences.add(found[1], found[2])
        elif line.strip():
            raise file.error(at, "expected '<s snum=0001> words </s>'. Restore the tags.")
        if at % ROWS_PER_REPORT == 0:
            yield file.progress
    return sentences


def parse(
    file: InputFile, ids: Sequence[str], from_zero: bool = False
) -> Work[tuple[WrittenLinks, list[int]]]:
    """The links of a `.wa` file for sentences with these ids, and the rows that it mentions."""
    numbers, confidence, base = array("i"), array("f"), 0 if from_zero else 1
    mentioned: dict[str, tuple[int, int]] = {}  # an id's turn, and its first line
    for at, line in enumerate(file.lines(), 1):
        if found := _LINK.fullmatch(line.strip()):
            turn, _ = mentioned.setdefault(found[1], (len(mentioned), at))
            source, target = int(found[2]) - base, int(found[3]) - base
            if source >= 0 and target >= 0:  # before the first word is NULL
                flags = POSSIBLE if found[4] in ("P", "p") else 0
                numbers.extend((at, turn, source, target, flags))
                confidence.append(float(found[5] or 1))
        elif line.strip():
            raise file.error(at, "this is not a link. Write 'sentence i j', then S or P.")
        if at % ROWS_PER_REPORT == 0:
            yield file.progress
    rows = _rows_of(file, {label: at for label, (_, at) in mentioned.items()}, ids)
    links = WrittenLinks.of(file.name, numbers, confidence)
    return replace(links, rows=np.array(rows, np.int32)[links.rows]), sorted(set(rows))


def _rows_of(file: InputFile, first_lines: dict[str, int], ids: Sequence[str]) -> list[int]:
    """Match ids as written, else without their leading zeros, else as numbers of pairs."""
    exact = {label: row for row, label in enumerate(ids)}
    if first_lines.keys() <= exact.keys():
        return [exact[label] for label in first_lines]
    unpadded = {label.lstrip("0"): row for label, row in exact.items()}
    numbered = {str(row + 1): row for row in range(len(ids))}
    wanted = [label.lstrip("0") for label in first_lines]
    for rows in (unpadded, numbered):
        if all(label in rows for label in wanted):
            return [rows[label] for label in wanted]
    label = next(label for label in first_lines if label.lstrip("0") not in unpadded)
    raise file.error(
        first_lines[label],
        f"the corpus has no sentence {label[:40]}. Give the .e and .f files that these links "
        "belong to, or label the pairs (--ids).",
    )


def own_ids(corpus: Corpus) -> list[str] | None:
    """The corpus's own labels, made fit for the format, if they are distinct."""
    labels = [re.sub(r"""[\s>"']""", "_", label) for label in corpus.ids or ()]
    return labels if all(labels) and len(set(labels)) == len(corpus) else None


def sentence_ids(corpus: Corpus) -> list[str]:
    return own_ids(corpus) or [f"{row + 1:04}" for row in range(len(corpus))]


def sentence_lines(corpus: Corpus, side: SideName) -> Iterator[bytes]:
    """The `.e` file of the source, or the `.f` file of the target."""
    ids, spans = sentence_ids(corpus), shards(corpus.side(side).lengths + 1, TOKENS_PER_CHUNK)
    for (start, stop), tokens in zip(spans, token_lines(corpus.side(side), spans), strict=True):
        tags = "".join(f"<s snum={label}>\n" for label in ids[start:stop]).encode()
        yield side_by_side(b" ", tags, tokens, b"</s>\n" * (stop - start))


def wa_lines(corpus: Corpus, links: Links) -> Iterator[bytes]:
    ids = sentence_ids(corpus)
    for start, stop in shards(links.lengths + 1, TOKENS_PER_CHUNK // 8):
        part = links.between(start, stop)
        columns = part.rows() + start, part.source, part.target, part.flags & POSSIBLE
        yield "".join(
            f"{ids[row]} {source + 1} {target + 1} {'P' if possible else 'S'}\n"
            for row, source, target, possible in zip(*(c.tolist() for c in columns), strict=True)
        ).encode()
