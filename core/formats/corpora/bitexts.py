"""From the files of a text and its translation to their sentences, not yet paired."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wordweft.core.corpus.annotations import PARAGRAPH, SENTENCE
from wordweft.core.formats.corpora import plain
from wordweft.core.formats.corpora.reading import (
    format_of,
    open_files,
    require_room,
    rows_of,
    text_files,
)
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.metadata import Columns
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.pairing import OneSide, UnequalFiles
from wordweft.core.formats.prose.reading import kind_of, read_prose
from wordweft.core.formats.registry import FORMATS
from wordweft.core.formats.splitting import named_languages
from wordweft.core.messages import InputError, Notice
from wordweft.core.sentences.bitext import Bitext, Paragraph, Sentence
from wordweft.core.sentences.splitting import split
from wordweft.core.words.languages import language_in
from wordweft.core.work import Work, portion

_MEMORY = 10  # bytes needed for each byte of plain text, before it is paired
_ROW_ID = "row id"  # the field for the ids of a file whose rows were paired anew
_PARAGRAPH_MARKS = ("", "<p>", "<P>")  # as a line of their own; the last two are hunalign's


class SplitText(NamedTuple):
    """One side's sentences."""

    sentences: Sequence[Sentence] = ()
    origins: Sequence[int] = ()  # the line, row or paragraph that each stood in
    unspaced: frozenset[int] = frozenset()  # those that followed another with no space


@dataclass(frozen=True, eq=False)
class RawBitext:
    """Its sides are in the order of the files, before any swap."""

    title: str  # the names of its files
    names: tuple[str, str]  # of its sides
    sides: tuple[SplitText, SplitText]
    notices: tuple[Notice, ...] = ()
    encodings: tuple[str, ...] = ()
    choices: Choices = field(default_factory=Choices)
    metadata: Columns = field(default_factory=dict)  # by origin

    @property
    def bitext(self) -> Bitext:
        return Bitext(self.sides[0].sentences, self.sides[1].sentences)


def read_bitext(paths: Sequence[Path], options: ReadOptions) -> Work[RawBitext]:
    if options.ids:
        raise InputError("A file of ids (--ids) cannot label running text, which has no pairs yet.")
    with open_files(paths, options) as files:
        kinds = [kind_of(file) if options.format in (None, "text") else None for file in files]
        require_room([f for f, kind in zip(files, kinds, strict=True) if not kind], _MEMORY)
        name = "text" if any(kinds) else format_of(files, options)
        may_have_ids = name == "text" and not (any(kinds) or options.sentence_per_line)
        if name != "text" or (may_have_ids and all(map(plain.is_labelled, files))):
            return (yield from _of_rows(name, files, options))
        if len(files) == 1 and not options.one_sided:
            raise OneSide(
                f"{files[0].name} holds only one side of a text. Give its translation too."
            )
        return (yield from _of_files(files, kinds, options))


def bitext_in_memory(
    number: int, source: str | Sequence[str], target: str | Sequence[str], options: ReadOptions
) -> Work[RawBitext]:
    """Each side is a text, or its sentences."""
    names, sides = (f"source {number}", f"target {number}"), []
    for name, given, language in zip(names, (source, target), _languages(options), strict=True):
        if not isinstance(given, str):
            sides.append(as_sentences(given))
        elif options.sentence_per_line:
            sides.append(as_sentences(given.splitlines()))
        else:
            with TemporaryDirectory() as folder:  # so that it is unwrapped just as a file is
                (path := Path(folder, name)).write_bytes(given.encode(errors="replace"))
                with InputFile(path, "utf-8") as file:
                    prose = yield from read_prose(file)
            sides.append((yield from split_text(prose.paragraphs, language)))
    return RawBitext(" and ".join(names), names, (sides[0], sides[1]))


def as_sentences(lines: Iterable[str]) -> SplitText:
    """Each line is a sentence, and a blank one ends a paragraph."""
    sentences, origins = list[Sentence](), list[int]()
    for number, line in enumerate(map(str.strip, lines)):
        if line not in _PARAGRAPH_MARKS:
            follows = bool(origins) and origins[-1] == number - 1
            sentences.append(Sentence(line, SENTENCE if follows else PARAGRAPH))
            origins.append(number)
    return SplitText(sentences, origins)


def split_text(paragraphs: Sequence[Paragraph], language: str = "") -> Work[SplitText]:
    """An empty paragraph has no sentence, and keeps its number."""
    filled = [(n, each) for n, each in enumerate(paragraphs) if each.text.strip()]
    sentences = yield from split([each for _, each in filled], language)
    origins, unspaced, at, stop = [], set(), -1, 0
    for number, (text, opens) in enumerate(sentences):
        at, stop = (at, stop) if opens == SENTENCE else (at + 1, 0)
        start = filled[at][1].text.find(text, stop)
        if opens == SENTENCE and start == stop:
            unspaced.add(number)
        origins.append(filled[at][0])
        stop = start + len(text)
    return SplitText(sentences, origins, frozenset(unspaced))


def _languages(options: ReadOptions) -> list[str]:
    """Those that the user named, in the order of the files."""
    named = named_languages(options)[:: -1 if options.swap else 1]
    return [language_in(name) or "" for name in named]


def _of_files(
    files: Sequence[InputFile], kinds: Sequence[str | None], options: ReadOptions
) -> Work[RawBitext]:
    sides, notices, encodings = [SplitText(), SplitText()], list[Notice](), []
    for n, (file, kind, named) in enumerate(zip(files, kinds, _languages(options), strict=False)):
        start, middle, end = ((n + share) / len(files) for share in (0, 0.8, 1))
        if not kind and options.sentence_per_line:
            lines = yield from portion(plain.read_lines(file), start, middle)
            paragraphs, language = [Paragraph(line.strip()) for line in lines], ""
            notices += file.notices()
            encodings.append(file.encoding)
        else:
            paragraphs, told, language, encoding = yield from portion(
                read_prose(file), start, middle
            )
            notices += told
            encodings += [encoding] * bool(encoding)
        if options.sentence_per_line:
            sides[n] = as_sentences(each.text for each in paragraphs)
        else:
            sides[n] = yield from portion(split_text(paragraphs, named or language), middle, end)
    names = files[0].name, files[1].name if files[1:] else "target"
    facts = tuple(notices), tuple(encodings)
    return RawBitext(_title(files), names, (sides[0], sides[1]), *facts)


def _of_rows(name: str, files: Sequence[InputFile], options: ReadOptions) -> Work[RawBitext]:
    """Each column is a text, and each of its cells a paragraph."""
    try:
        rows = yield from portion(rows_of(name, files, options), 0, 0.8)
    except UnequalFiles as unequal:
        rows = unequal.rows
    sides = []
    for lines, side, named in zip(
        (rows.source, rows.target), rows.names, _languages(options), strict=True
    ):
        if options.sentence_per_line:
            sides.append(as_sentences(lines))
        else:
            paragraphs = [Paragraph(line.strip()) for line in lines]
            work = split_text(paragraphs, named or language_in(side) or "")
            sides.append((yield from portion(work, 0.9, 0.9)))
    texts = text_files(name, files)
    notices = [notice for file in texts for notice in file.notices()]
    notices += (replace(notice, rows=()) for notice in rows.notices)  # the rows will be others
    if FORMATS[name].tokenised or any(rows.layers):
        notices.append(Notice("Only the text was read, without any links or annotation."))
    metadata = rows.metadata | ({} if rows.ids is None else {_ROW_ID: rows.ids})
    facts = tuple(notices), tuple(file.encoding for file in texts), rows.choices, metadata
    return RawBitext(_title(files), rows.names, (sides[0], sides[1]), *facts)


def _title(files: Sequence[InputFile]) -> str:
    alike = len({file.name for file in files}) < len(files)
    return " and ".join(str(file.path) if alike else file.name for file in files)
