"""Treebanks in CoNLL-U, a file for each language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordweft.core.corpus.lines import Lines, cleaned
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import ROWS_PER_REPORT, Rows, lone_file, pairing
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.work import Work, portion


class _Sentence(NamedTuple):
    id: str
    forms: str
    lemmas: str


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    sources = yield from portion(_sentences(files[0]), 0, 0.5)
    if len(files) > 1:
        targets = yield from portion(_sentences(files[1]), 0.5, 1)
    elif options.one_sided:
        targets = [_Sentence(sentence.id, "", "") for sentence in sources]
    else:
        raise lone_file(files[0])
    order, notices = pairing(files, [s.id for s in sources], [t.id for t in targets])
    sources, targets = sources[: len(order)], [targets[place] for place in order]
    rows = Rows((files[0].name, files[1].name if len(files) > 1 else "target"), notices=notices)
    rows.source, rows.target = (Lines.of(s.forms for s in side) for side in (sources, targets))
    rows.label(sentence.id for sentence in sources)
    rows.choices = Choices(has_lemmas=any(s.lemmas != s.forms for s in sources + targets))
    if options.lemmas:
        rows.lemmas = Lines.of(s.lemmas for s in sources), Lines.of(t.lemmas for t in targets)
    return rows


def _sentences(file: InputFile) -> Work[list[_Sentence]]:
    sentences = []
    for label, words in _paragraphs(file):
        forms = [_one_token(form) or "_" for form, _ in words]
        lemmas = [_one_token(lemma) for _, lemma in words]
        lemmas = [
            form if lemma in ("_", "") else lemma for form, lemma in zip(forms, lemmas, strict=True)
        ]
        sentences.append(_Sentence(label, " ".join(forms), " ".join(lemmas)))
        if len(sentences) % (ROWS_PER_REPORT // 10) == 0:
            yield file.progress
    return sentences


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
