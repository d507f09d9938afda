"""From files to a corpus: the one way in, whatever the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from wordweft.core.corpus.annotations import Field, Layer, with_lemmas
from wordweft.core.corpus.building import build_layer, build_side
from wordweft.core.corpus.corpus import SIDES, Corpus, SideName
from wordweft.core.corpus.drift import find_drifts
from wordweft.core.formats.corpora import checks, raw_text, verses, word_list
from wordweft.core.formats.files.input import InputFile, has_pipe
from wordweft.core.formats.metadata import is_filled
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.pairing import UnequalFiles
from wordweft.core.formats.recognising import recognise
from wordweft.core.formats.registry import FORMATS
from wordweft.core.formats.rows import RawPairs, Reader, WordListOptions
from wordweft.core.formats.splitting import tokenisers_for
from wordweft.core.links.links import Links
from wordweft.core.memory import TOO_LARGE, require_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.together import together
from wordweft.core.words.lines import BLOCK, cleaned
from wordweft.core.work import Progress, Work, in_order, portion


class NoPairs(InputError):
    """The files are sound, but no pair in them has both sides."""


@dataclass(frozen=True, eq=False)
class Reading:
    corpus: Corpus
    notices: tuple[Notice, ...]
    format: str  # a name in the registry
    encodings: tuple[str, ...]  # one for each text file
    tokenised: bool  # whether the text came split
    links: Links | None  # those that the files held
    choices: Choices
    complete: bool  # False if a preview left pairs off
    languages: tuple[str, str]  # whose rules split each side
    metadata: tuple[Field, ...] = ()
    layers: tuple[Layer, ...] = ()
    glossed: SideName | None = None  # the side whose tokens the file's analysis gave


def read_corpus(
    paths: Sequence[Path], options: ReadOptions, threads: int | None = None
) -> Work[Reading]:
    return _read(paths, options, None, threads)


def preview_corpus(paths: Sequence[Path], options: ReadOptions) -> Work[Reading]:
    """Only the first pairs of large files, quickly. Faults further on go unseen."""
    most = BLOCK
    while True:
        reading = yield from _read(paths, options, most, None)
        if reading.complete or _usable(reading.corpus, options):
            return reading
        most *= 8


def read_pairs(
    pairs: Iterable[Sequence[str | Sequence[str]]], options: ReadOptions
) -> Work[Reading]:
    """From (source, target) strings, or lists of tokens."""
    if options.documents:
        raise InputError("These are pairs already. For running text, use pair_sentences.")
    rows, kinds = RawPairs(), set()
    for number, pair in enumerate(pairs):
        sides = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else []
        try:
            source, target = (s if isinstance(s, str) else given_tokens(s) for s in sides)
        except (TypeError, ValueError, AttributeError):
            raise InputError(
                f"Row {number} is not a source and a target, each a string or a list of tokens."
            ) from None
        kinds |= {isinstance(side, str) for side in sides}
        rows.add(source, target)
    if len(kinds) > 1:
        raise InputError("Give every side as a string, or every side as a list of tokens.")
    rows.check_lengths("The pairs")
    options = replace(options, tokenised=options.tokenised or kinds == {False})
    reading = yield from _reading("", [], rows, options, None)
    if not _usable(reading.corpus, options):
        raise InputError(_nothing_to_use("these", reading))
    return reading


def given_tokens(tokens: Sequence[str]) -> str:
    """A token may hold spaces, but cannot be nothing: the positions would shift."""
    closed = [re.sub("[ \n]+", "\xa0", cleaned(token).strip(" \n")) for token in tokens]
    if not all(closed):
        raise ValueError
    return " ".join(closed)


def side_by_side(unequal: UnequalFiles, options: ReadOptions) -> Work[Reading]:
    """Two files that were refused, line beside line, so that the user can find where they part."""
    rows = unequal.rows
    count = max(len(rows.source), len(rows.target))
    for lines in rows.source, rows.target:
        lines.pad(count)
    return _reading("text", [], rows, options, None)


def read_rows(
    paths: Sequence[Path], options: ReadOptions
) -> Work[tuple[str, RawPairs, list[Notice]]]:
    """The format, the text of the pairs before it is split, and what was guessed of the files."""
    name, files, rows = yield from _opened(paths, options, None)
    return name, rows, [notice for file in text_files(name, files) for notice in file.notices()]


def reader_of(name: str) -> Reader:
    module, function = FORMATS[name].reader.rsplit(".", 1)
    return getattr(import_module(f"wordweft.core.formats.{module}"), function)


def _read(
    paths: Sequence[Path], options: ReadOptions, most: int | None, threads: int | None
) -> Work[Reading]:
    names = " and ".join(path.name for path in paths)
    try:
        name, files, rows = yield from portion(_opened(paths, options, most), 0, 0.4)
        reading = yield from portion(_reading(name, files, rows, options, threads), 0.4, 1)
    except MemoryError:
        raise InputError(f"There is too little memory to read {names}. {TOO_LARGE}") from None
    if reading.complete and not _usable(reading.corpus, options):
        raise NoPairs(_nothing_to_use(names, reading))
    return reading


def _opened(
    paths: Sequence[Path], options: ReadOptions, most: int | None
) -> Work[tuple[str, list[InputFile], RawPairs]]:
    with open_files(paths, options, most) as files:
        name = format_of(files, options)
        if most is None:
            require_room(files, FORMATS[name].memory)
        return name, files, (yield from rows_of(name, files, options))


@contextmanager
def open_files(
    paths: Sequence[Path], options: ReadOptions, most: int | None = None
) -> Iterator[list[InputFile]]:
    with ExitStack() as stack:
        each = map if has_pipe(paths) else in_order  # archives unpack side by side
        yield list(each(stack.enter_context, _files(paths, options, most)))


def require_room(files: Sequence[InputFile], for_each_byte: int) -> None:
    needed = for_each_byte * sum(file.size for file in files)
    names = " and ".join(file.name for file in files)
    require_memory(needed, f"Reading {names}", TOO_LARGE)


def text_files(name: str, files: Sequence[InputFile]) -> Sequence[InputFile]:
    return [] if name == "spreadsheet" else files


def _files(paths: Sequence[Path], options: ReadOptions, most: int | None) -> list[InputFile]:
    if not paths:
        raise InputError("Give two files, source and target, or one file that holds both sides.")
    if len(paths) == 1 and paths[0].suffix.lower() == ".wa":
        paths = [paths[0].with_suffix(".e"), paths[0].with_suffix(".f"), paths[0]]
    encodings = [name.strip() or None for name in (options.encoding or "").split(",")]
    encodings += encodings[-1:] * len(paths)
    return [InputFile(path, name, most) for path, name in zip(paths, encodings, strict=False)]


def format_of(files: Sequence[InputFile], options: ReadOptions) -> str:
    if len(files) == 1 and not files[0].head:
        raise InputError(f"{files[0].name} is empty: it has no pair. Check that it was saved.")
    name = options.format or recognise(files, options.one_sided)
    if name not in FORMATS:
        raise InputError(f"There is no format '{name}'. Choose one of: {', '.join(FORMATS)}.")
    if len(files) not in FORMATS[name].files:
        raise InputError(
            f"{', '.join(file.name for file in files)}: a corpus in the format "
            f"'{FORMATS[name].title}' is {counted(FORMATS[name].files[-1], 'file')}, not "
            f"{len(files)}. Give two text files, or one file that holds both sides."
        )
    return name


def rows_of(name: str, files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    untabbed = name == "text" or (name == "tsv" and "\t" not in files[0].opening)
    reader = (
        word_list.read if untabbed and isinstance(options, WordListOptions) else reader_of(name)
    )
    rows = yield from portion(reader(files, options), 0, 0.95)
    rows.notices += unheeded(options, rows.choices)
    rows.check_lengths(files[0].name)
    if not (options.tokenised or FORMATS[name].tokenised or rows.is_exported):
        for lines in (rows.source, rows.target)[rows.source_tokens is not None :]:
            raw_text.tidy(lines, FORMATS[name].xml)
    if options.ids and name != "usfm":  # whose ids label the lines of its partner
        with InputFile(Path(options.ids)) as ids:
            partial = any(file.cut for file in files)
            yield from portion(verses.label_from(ids, rows, partial), 0.95, 1)
    if rows.links is None and not any(rows.layers) and not rows.is_exported:
        verses.join_ranges(rows)
    if not rows.is_exported:
        verses.add_books_and_chapters(rows)
    return rows


def unheeded(options: ReadOptions, choices: Choices) -> Iterator[Notice]:
    """What was asked for, and the files do not have."""
    if (options.source or options.target) and not choices.columns:
        yield Notice("These files have no columns or languages to choose from.")
    if options.lemmas and not choices.has_lemmas:
        yield Notice("These files have no lemmas, so the forms are used.")
    if options.morphemes and not choices.has_morphemes:
        yield Notice("These files have no morphemes, so the words are used.")
    if (options.morpheme_tier or options.gloss_tier) and not choices.gloss_tier:
        yield Notice("These files have no tiers to choose from.")


def _reading(
    name: str, files: Sequence[InputFile], rows: RawPairs, options: ReadOptions, threads: int | None
) -> Work[Reading]:
    tokenised = options.tokenised or (name in FORMATS and FORMATS[name].tokenised)
    tokenisers = tokenisers_for(rows, options, tokenised)
    given = rows.source_tokens
    if given is not None:
        tokenisers[0] = replace(tokenisers[0], tokenised=True)
    lines = rows.source if given is None else given, rows.target
    sides = map(build_side, rows.names, lines, tokenisers)
    source, target = yield from portion(together(list(sides), threads), 0, 0.9)
    source = source if given is None else replace(source, original=rows.source.texts())
    corpus = Corpus(source, target, None if rows.ids is None else rows.ids.texts())
    links = None if rows.links is None else rows.links.checked(corpus)
    sizes = rows.source.sizes() * (source.lengths > 0), rows.target.sizes() * (target.lengths > 0)
    if options.swap:
        corpus, sizes = corpus.swapped(), (sizes[1], sizes[0])
        links = None if links is None else links.swapped()
    metadata, layers = yield from portion(_annotations(rows, options.swap), 0.9, 0.9)
    if options.lemmas:
        corpus = with_lemmas(corpus, layers, options.keep_case)
    yield Progress("Checking", 0.9)
    texts = text_files(name, files)
    notices = [notice for file in texts for notice in file.notices()] + rows.notices
    if sizes[0].any() and sizes[1].any():
        notices += checks.empty_sides(corpus)
        yield Progress("Checking", 0.93)
        notices += map(checks.drift_notice, find_drifts(*sizes))
        notices += checks.whole_paragraphs(corpus) if files and links is None else []
    notices += checks.inner_spaces(corpus) + checks.stray_marks(corpus)
    encodings = tuple(file.encoding for file in texts)
    complete = not any(file.cut for file in files)
    first, second = (each.language for each in tokenisers)
    languages = (second, first) if options.swap else (first, second)
    glossed = None if given is None else SIDES[options.swap]
    facts = name, encodings, tokenised, links, rows.choices, complete, languages
    return Reading(corpus, tuple(notices), *facts, metadata, layers, glossed)


def _annotations(rows: RawPairs, swap: bool) -> Work[tuple[tuple[Field, ...], tuple[Layer, ...]]]:
    fields, layers = [], []
    for name, lines in rows.metadata.items():
        yield Progress("Reading", 1)
        lines.pad(len(rows))
        lines.cut(len(rows))
        fields += [Field(name, lines.texts())] if is_filled(lines) else []
    for side, columns in zip(SIDES, rows.layers[:: -1 if swap else 1], strict=True):
        for name, lines in columns.items():
            lines.cut(len(rows))
            layers.append((yield from build_layer(side, name, lines)))
    return tuple(fields), tuple(layers)


def _usable(corpus: Corpus, options: ReadOptions) -> bool:
    filled = bool(corpus.source.words), bool(corpus.target.words)
    return any(filled) if options.one_sided else bool(corpus.two_sided.any())


def _nothing_to_use(names: str, reading: Reading) -> str:
    source, target = reading.corpus.source, reading.corpus.target
    if source.words and target.words:
        cause = "wherever one side has text, the other is empty"
    elif source.words or target.words:
        cause = f"the {'target' if source.words else 'source'} side is empty throughout"
    else:
        cause = "there is no text"
    told = "".join(f" {notice.text}" for notice in reading.notices if not notice.rows)
    return f"No pair of {names} has both sides: {cause}.{told} Give sentences and translations."
