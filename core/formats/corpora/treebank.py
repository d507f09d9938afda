"""Treebanks in CoNLL-U, a file for each language."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs
from wordweft.core.corpus.annotations import LEMMA, NO_VALUE, PART_OF_SPEECH
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.pairing import RawSide, paired
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.kernel import kernel
from wordweft.core.words.lines import Lines, cleaned
from wordweft.core.work import Work, portion

_TAB, _LF, _SPACE, _ZERO = 9, 10, 32, 48


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    sides = []
    for number, file in enumerate(files):
        sides.append((yield from portion(_sentences(file), number / 2, (number + 1) / 2)))
    rows = paired(files, *sides, one_sided=options.one_sided)
    rows.choices = Choices(has_lemmas=any(LEMMA in side.layers for side in sides))
    return rows


def _sentences(file: InputFile) -> Work[RawSide]:
    """With those layers that say anything. Lemmas that only repeat the forms do not."""
    sentences, layers = RawSide(), {LEMMA: Lines(), PART_OF_SPEECH: Lines()}
    for label, runs in _paragraphs(file):
        forms, *columns = map(" ".join, zip(*runs, strict=True)) if runs else ("", "", "")
        sentences.add(label, forms)
        for (name, lines), values in zip(layers.items(), columns, strict=True):
            lines.append(values)
            if name not in sentences.layers and _says_more(values, forms):
                sentences.layers[name] = lines
        if len(sentences.ids) % (ROWS_PER_REPORT // 10) == 0:
            yield file.progress
    return sentences


def _says_more(values: str, forms: str) -> bool:
    both = zip(cleaned(values).split(" "), cleaned(forms).split(" "), strict=True)
    return any(value not in (NO_VALUE, form) for value, form in both)


def _paragraphs(file: InputFile) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sentence's id, and the forms, lemmas and parts of speech of its syntactic words."""
    label, at, words = "", 1, 0
    runs: list[list[str]] = []
    for first, count, line, lemmas, tags in chain.from_iterable(map(_runs, file.blocks())):
        fields = [str(first), line, lemmas, tags] if first else line.split("\t", 4)
        number = fields[0].strip()
        # A new sentence starts even where the blank line before it has been lost.
        if words and (number in ("", "1") or number.startswith(("#", "1-"))):
            yield label, runs
            label, runs, words = "", [], 0
        if number.startswith("#"):
            key, _, value = line.strip()[1:].partition("=")
            if key.strip() == "sent_id":
                if label:
                    yield label, []
                label = value.strip()
        elif len(fields) > 3 and number == str(words + 1):
            runs.append(fields[1:] if first else [_one_token(f) or NO_VALUE for f in fields[1:4]])
            words += count
        elif first or (line.strip() and not (len(fields) > 3 and ("-" in number or "." in number))):
            raise file.error(
                at, f"expected word {words + 1}, with its ten fields parted by tabs. Mend it."
            )
        at += count
    if (words or label) and not file.cut:
        yield label, runs


def _one_token(word: str) -> str:
    """A word may hold spaces, as Vietnamese ones do: they become no-break spaces."""
    return cleaned(word).strip(" ").replace(" ", "\xa0")


def _runs(block: str) -> Iterator[tuple[int, int, str, str, str]]:
    """Plain words that follow one another: the first's number, how many, and their three columns.

    Any other line stands alone, as 0, 1, itself and two empty columns.
    """
    text = np.frombuffer(block.encode(errors="replace"), np.uint8)
    columns, sizes = np.empty((3, len(text)), np.uint8), np.zeros(3, np.int64)
    numbers = np.empty((2, block.count("\n")), np.int32)
    runs = _gather(text, columns, sizes, numbers)
    texts = (columns[n, : sizes[n]].tobytes().decode().split("\n") for n in range(3))
    return zip(*numbers[:, :runs].tolist(), *texts, strict=False)


@kernel
def _plain_word(text: Bytes, start: int) -> int:
    """The number of the word on this line, if its three columns need no mending; or else 0."""
    at, number = start, 0
    while _ZERO + (at == start) <= text[at] < _ZERO + 10 and at - start < 9:
        number, at = number * 10 + text[at] - _ZERO, at + 1
    for _ in range(3):
        if text[at] != _TAB:
            return 0
        at = opening = at + 1
        while text[at] > _SPACE:
            if text[at] == 0xEF and text[at + 1] == 0xBB:  # as a byte order mark begins
                return 0
            at += 1
        if at == opening:
            return 0
    return number if text[at] == _TAB or text[at] == _LF else 0


@kernel
def _gather(text: Bytes, columns: Bytes, sizes: Longs, numbers: Ids) -> int:
    """Write a line in each column for each of `_runs`, and return how many there are."""
    at = runs = previous = 0
    while at < len(text):
        number = _plain_word(text, at)
        if previous and number == previous + 1:
            numbers[1, runs - 1] += 1
            for column in range(3):
                columns[column, sizes[column] - 1] = _SPACE
        else:
            numbers[0, runs], numbers[1, runs], runs = number, 1, runs + 1
        while number and text[at] != _TAB:
            at += 1
        for column in range(3):
            size, at = sizes[column], at + (number > 0)
            while text[at] != _LF and not (number and text[at] == _TAB):
                columns[column, size], size, at = text[at], size + 1, at + 1
            columns[column, size], sizes[column] = _LF, size + 1
        while text[at] != _LF:
            at += 1
        at, previous = at + 1, number
    return runs
