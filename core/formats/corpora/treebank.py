"""Treebanks in CoNLL-U, a file for each language."""

from collections.abc import Iterator, Sequence

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.pairing import Sentences, paired
from wordweft.core.formats.rows import ROWS_PER_REPORT, Rows
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Work, portion


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    sides = []
    for number, file in enumerate(files):
        sides.append((yield from portion(_sentences(file), number / 2, (number + 1) / 2)))
    forms, lemmas = zip(*sides, strict=True)
    has_lemmas = any(words.texts.blocks != stems.texts.blocks for words, stems in sides)
    rows = paired(files, *forms, one_sided=options.one_sided)
    rows.choices = Choices(has_lemmas=has_lemmas)
    if options.lemmas:
        stems = paired(files, *lemmas, one_sided=options.one_sided)
        rows.lemmas = stems.source, stems.target
    return rows


def _sentences(file: InputFile) -> Work[tuple[Sentences, Sentences]]:
    """The file's sentences as forms, and as lemmas."""
    sentences, lemmatised = Sentences(), Sentences()
    for label, words in _paragraphs(file):
        forms = [_one_token(form) or "_" for form, _ in words]
        lemmas = [_one_token(lemma) for _, lemma in words]
        lemmas = [
            form if lemma in ("_", "") else lemma for form, lemma in zip(forms, lemmas, strict=True)
        ]
        sentences.add(label, " ".join(forms))
        lemmatised.add(label, " ".join(lemmas))
        if len(sentences.ids) % (ROWS_PER_REPORT // 10) == 0:
            yield file.progress
    return sentences, lemmatised


def _paragraphs(file: InputFile) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each sentence's id, and the form and lemma of its syntactic words."""
    label = ""
    words: list[tuple[str, str]] = []
    for at, line in enumerate(file.lines(), 1):
        fields = line.split("\t", 3)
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
        elif len(fields) == 4 and number == str(len(words) + 1):
            words.append((fields[1], fields[2]))
        elif line.strip() and not (len(fields) == 4 and ("-" in number or "." in number)):
            raise file.error(
                at, f"expected word {len(words) + 1}, with its ten fields parted by tabs. Mend it."
            )
    if (words or label) and not file.cut:
        yield label, words


def _one_token(word: str) -> str:
    """A word may hold spaces, as Vietnamese ones do: they become no-break spaces."""
    return word if word.isalnum() else cleaned(word).strip(" ").replace(" ", "\xa0")
