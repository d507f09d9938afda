"""Treebanks in CoNLL-U, a file for each language."""

from collections.abc import Iterator, Sequence

from wordweft.core.corpus.annotations import LEMMA, NO_VALUE, PART_OF_SPEECH
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.pairing import RawSide, paired
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.words.lines import Lines, cleaned
from wordweft.core.work import Work, portion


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
    for label, words in _paragraphs(file):
        forms, *columns = ([_one_token(w[n]) or NO_VALUE for w in words] for n in range(3))
        sentences.add(label, " ".join(forms))
        for (name, lines), values in zip(layers.items(), columns, strict=True):
            lines.append(" ".join(values))
            if name not in sentences.layers and any(
                value not in (NO_VALUE, form) for value, form in zip(values, forms, strict=True)
            ):
                sentences.layers[name] = lines
        if len(sentences.ids) % (ROWS_PER_REPORT // 10) == 0:
            yield file.progress
    return sentences


def _paragraphs(file: InputFile) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sentence's id, and the form, lemma and part of speech of its syntactic words."""
    label = ""
    words: list[list[str]] = []
    for at, line in enumerate(file.lines(), 1):
        fields = line.split("\t", 4)
        number = fields[0].strip()
        # A new sentence starts even where the blank line before it has been lost.
        if words and (number in ("", "1") or number.startswith(("#", "1-"))):
            yield label, words
            label, words = "", []
        if number.startswith("#"):
            key, _, value = line.strip()[1:].partition("=")
            if key.strip() == "sent_id":
                if label:
                    yield label, []
                label = value.strip()
        elif len(fields) > 3 and number == str(len(words) + 1):
            words.append(fields[1:4])
        elif line.strip() and not (len(fields) > 3 and ("-" in number or "." in number)):
            raise file.error(
                at, f"expected word {len(words) + 1}, with its ten fields parted by tabs. Mend it."
            )
    if (words or label) and not file.cut:
        yield label, words


def _one_token(word: str) -> str:
    """A word may hold spaces, as Vietnamese ones do: they become no-break spaces."""
    return word if word.isalnum() else cleaned(word).strip(" ").replace(" ", "\xa0")
