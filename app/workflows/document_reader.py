"""Reading documents one after another, so that they fit together as one corpus."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from wordweft.app.project.documents import Document
from wordweft.app.project.inputs import Input, file_name
from wordweft.app.project.project import Project
from wordweft.app.workflows.editing import SPLITTING_RULES
from wordweft.app.workflows.fitting import is_turned, languages_of, strangeness
from wordweft.app.workflows.folders import corpus_digest
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.corpora.reading import (
    NoPairs,
    Reading,
    read_corpus,
)
from wordweft.core.formats.documents.finding import DocumentFiles, naming
from wordweft.core.formats.metadata import FIXED
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.formats.registry import FORMATS
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError, Notice
from wordweft.core.text.resplitting import regrouped
from wordweft.core.text.segments import GIVEN, GLOSSED, Segments
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.words.languages import matching
from wordweft.core.work import Work, portion

if TYPE_CHECKING:
    from wordweft.core.formats.corpora.beads import PairedText

T = TypeVar("T")

PAIRING_SHARE = 0.8  # of the time that running text takes to read
READING_SHARE = 0.2  # of that, before the sentences are paired


class Read(NamedTuple):
    document: Document
    segments: Segments
    links: Links | None  # those that its files held


class DocumentReader:
    """Reads documents that are split alike, and have their sides the same way round.

    They follow those of `project`, if there is one, and else the first of them sets the rules.
    """

    def __init__(
        self, project: Project | None, threads: int | None, regroupings: tuple[Regrouping, ...] = ()
    ) -> None:
        self.splitting = project.text.splitting if project else Splitting(regroupings=regroupings)
        self._project, self._threads, self._is_new = project, threads, project is None
        self._known = project.text.sample if project else None  # the most that was read at once
        self._named = self._known  # whose sides say which languages the corpus has
        self._sides = [side.name for side in self._known.sides] if self._known else []
        self._next_id = project.text.next_id if project else 0
        documents = project.documents if project else ()
        self._earlier = documents[0].options if documents else ReadOptions()
        self._number = 1 + max((document.number for document in documents), default=-1)
        self._names = Counter(document.name for document in documents)

    def read_all(self, found: Sequence[DocumentFiles], notices: list[Notice]) -> Work[list[Read]]:
        """One with no pair is passed over. The first is given the `notices` about them all."""
        documents: list[Read] = []
        doubtful = []  # those in a folder that may be exports of the others
        start = PAIRING_SHARE * any(each.options.documents for each in found)
        began = time.perf_counter()
        found = yield from portion(self.pair(found), 0, start)
        pairing_time, step = time.perf_counter() - began, (1 - start) / len(found)
        for done, each in enumerate(found):
            with naming(each, found):
                try:
                    work = portion(self.read(each), start + done * step, start + (done + 1) * step)
                    documents.append(new := (yield from work))
                except NoPairs as error:
                    if not documents and done == len(found) - 1:
                        raise
                    notices = [*notices, Notice(f"Passed over: {error}")]
                    continue
            exported = new.links or new.document.choices.columns[: len(FIXED)] == FIXED
            doubtful += [new] if each.in_folder and exported else []
        if repeats := _repeats(documents, doubtful, self._project):
            names = ", ".join(repeats.values())
            notices = [*notices, Notice(f"Passed over as exports of the other text: {names}.")]
            documents = [new for new in documents if new.document.number not in repeats]
        notices = [*notices, *_copies(documents)] if len(documents) > 1 else notices
        if not documents:
            raise InputError(f"The project has all this text already. {notices[-1]}")
        first = documents[0].document
        seconds = first.seconds + pairing_time
        first = replace(first, notices=(*notices, *first.notices), seconds=seconds)
        return [documents[0]._replace(document=first), *documents[1:]]

    def pair(self, found: Sequence[DocumentFiles]) -> Work[list[DocumentFiles]]:
        """With the sentences of all running text paired at once."""
        waiting = [
            n for n, each in enumerate(found) if each.options.documents and each.paired is None
        ]
        found, texts = list(found), []
        if not waiting:
            return found
        # The readers of prose would slow the start of every other job.
        from wordweft.app.workflows.running_text import known_pairs, pair_texts
        from wordweft.core.formats.corpora.bitexts import read_bitext

        for done, n in enumerate(waiting):
            with naming(found[n], found):
                work = self._choosing(found[n], lambda each: read_bitext(each.files, each.options))
                shares = (READING_SHARE * at / len(waiting) for at in (done, done + 1))
                found[n], text = yield from portion(work, *shares)
            texts.append(text)
        known = known_pairs(self._project) if self._project else []
        pairing = pair_texts(texts, found[waiting[0]].options, self._threads, known)
        for n, paired in zip(waiting, (yield from portion(pairing, READING_SHARE, 1)), strict=True):
            found[n] = found[n]._replace(paired=paired)
        return found

    def read(self, found: DocumentFiles) -> Work[Read]:
        """Running text must have been through `pair`."""
        started = time.perf_counter()
        if self._known is None:
            reading = yield from self._reading(found)
            self.splitting = splitting_of(reading, found.options, self.splitting.regroupings)
        else:
            found, reading = yield from self._fitted(found, self._known)
        given = reading.tokenised and (_comes_split(reading) or not self.splitting.tokenised)
        segments = _segments(reading, self._next_id, self._number, given)
        if reading.links is None and not (self._is_new and reading.tokenised):
            segments = yield from portion(regrouped(segments, self.splitting), 1, 1)
        if self._sides:
            segments = replace(segments, corpus=renamed(segments.corpus, *self._sides))
        document = self._entered(_document(found, reading), reading)
        seconds = time.perf_counter() - started
        return Read(replace(document, seconds=seconds), segments, reading.links)

    def _reading(self, found: DocumentFiles) -> Work[Reading]:
        if found.paired is not None:
            from wordweft.core.formats.corpora.beads import read_beads

            reading = yield from read_beads(found.paired, found.options, self._threads)
        else:
            reading = yield from read_corpus(found.files, found.options, self._threads)
        if found.sides is None:
            return reading
        names = found.sides[:: -1 if found.options.swap else 1]
        return replace(reading, corpus=renamed(reading.corpus, *names))

    def _choosing(
        self, found: DocumentFiles, read: Callable[[DocumentFiles], Work[T]]
    ) -> Work[tuple[DocumentFiles, T]]:
        """The corpus's languages, or an earlier choice, may settle which columns are meant."""
        options = found.options
        try:
            return found, (yield from read(found))
        except ChoiceNeeded as needed:
            if self._named is None:
                raise
            source, target = (matching(s.name, needed.choices.columns) for s in self._named.sides)
            if len(source) == len(target) == 1 and not (options.source or options.target):
                options = replace(options, source=source[0], target=target[0], swap=False)
            elif options.choosing(self._earlier) != options:
                options = options.choosing(self._earlier)
            else:
                raise
        found = found._replace(options=options)
        return found, (yield from read(found))

    def _fitted(self, found: DocumentFiles, known: Corpus) -> Work[tuple[DocumentFiles, Reading]]:
        found = found._replace(options=_split_like(self.splitting, found.options))
        found, reading = yield from self._choosing(found, self._reading)
        named, options = self._named or known, found.options
        name, told = _name(found.files), []
        if is_turned(reading.corpus, named, known, name):
            options = replace(options, swap=not options.swap)
            reading = yield from portion(self._reading(found._replace(options=options)), 1, 1)
            told.append(Notice(f"{name} has its languages the other way round, and was turned."))
        notices = (*reading.notices, *told, *strangeness(reading.corpus, known))
        return found._replace(options=options), replace(reading, notices=notices)

    def _entered(self, document: Document, reading: Reading) -> Document:
        """With a name and a number of its own, and its notices about segments."""
        name, corpus = document.name, reading.corpus
        while self._names[name]:
            self._names[document.name] += 1
            name = f"{document.name} ({self._names[document.name]})"
        self._names[name] = 1
        first, number = self._next_id, self._number
        notices = (replace(n, rows=tuple(r + first for r in n.rows)) for n in document.notices)
        self._next_id, self._number = first + len(corpus), number + 1
        if self._known is None or len(corpus) > len(self._known):
            self._known = corpus
        self._named = best_named([self._named, corpus]) if self._named else corpus
        if self._is_new:  # a document that came split, or is short, shows no language
            source, target = (
                own or new
                for own, new in zip(self.splitting.languages, reading.languages, strict=True)
            )
            self.splitting = replace(self.splitting, languages=(source, target))
        return replace(document, name=name, number=number, notices=tuple(notices))


def pair_found(found: Sequence[DocumentFiles], threads: int | None) -> Work[list["PairedText"]]:
    """Read and pair running text, with no tokenising."""
    from wordweft.app.workflows.running_text import require_some_pair

    found = yield from DocumentReader(None, threads).pair(found)
    paired = [each.paired for each in found if each.paired is not None]
    require_some_pair(paired, found[0].options)
    return paired


def as_first(found: DocumentFiles, reading: Reading) -> Read:
    return Read(_document(found, reading), _segments(reading, 0, 0, _comes_split(reading)), None)


def best_named(corpora: list[Corpus]) -> Corpus:
    return min(corpora, key=lambda corpus: languages_of(corpus).count(None))


def renamed(corpus: Corpus, source: str, target: str) -> Corpus:
    sides = replace(corpus.source, name=source), replace(corpus.target, name=target)
    return Corpus(*sides, corpus.ids)


def splitting_of(reading: Reading, options: ReadOptions, own: tuple[Regrouping, ...]) -> Splitting:
    rules = {name: getattr(options, name) for name in SPLITTING_RULES}
    return Splitting(**rules, languages=reading.languages, regroupings=own)


def _repeats(
    documents: list[Read], doubtful: list[Read], project: Project | None
) -> dict[int, str]:
    """The numbers and names of the `doubtful` whose pairs nearly all stand elsewhere too."""
    if not doubtful:
        return {}
    from wordweft.core.formats.links.pharaoh import pair_lines

    def pairs(corpus: Corpus) -> Iterator[int]:
        return (hash(line) for chunk in pair_lines(corpus) for line in chunk.split(b"\n")[:-1])

    numbers, repeats = {new.document.number for new in doubtful}, {}
    others = [new.segments.corpus for new in documents if new.document.number not in numbers]
    others += [project.corpus] if project else []
    known = {pair for corpus in others for pair in pairs(corpus)}
    for document, segments, _ in doubtful:
        own = list(pairs(segments.corpus))
        if sum(pair in known for pair in own) > 0.8 * len(own):
            repeats[document.number] = document.name
        known.update(own)
    return repeats


def _copies(documents: list[Read]) -> Iterator[Notice]:
    firsts: dict[str, str] = {}
    for document, segments, _ in documents:
        first = firsts.setdefault(corpus_digest(segments.corpus), document.name)
        if first != document.name:
            yield Notice(f"{document.name} is a copy of {first}, whose pairs now count twice.")


def _comes_split(reading: Reading) -> bool:
    return FORMATS[reading.format].tokenised if reading.format else reading.tokenised


def _segments(reading: Reading, first_id: int, document: int, given: bool) -> Segments:
    bits = GLOSSED[reading.glossed] if reading.glossed else GIVEN * given
    segments = Segments.of_corpus(reading.corpus, first_id, document, bits)
    return replace(segments, metadata=reading.metadata, layers=reading.layers)


def _name(files: Sequence[Path]) -> str:
    names = list(dict.fromkeys(path.name for path in files))
    return " + ".join([names[0], "…", names[-1]] if names[3:] else names) or Document.name


def _document(found: DocumentFiles, reading: Reading) -> Document:
    files, options = found.files, found.options
    names, ids = tuple(path.name for path in files), options.ids and str(options.ids)
    return Document(
        _name(files),
        files=names,
        options=replace(options, ids=ids and file_name(ids)),
        format=reading.format,
        tokenised=reading.tokenised,
        notices=reading.notices,
        encodings=reading.encodings,
        choices=reading.choices,
        inputs=tuple(map(Input.of, [*files, *map(Path, filter(None, [ids]))])),
    )


def _split_like(splitting: Splitting, options: ReadOptions) -> ReadOptions:
    own = {name: getattr(splitting, name) for name in SPLITTING_RULES if name != "tokenised"}
    if other := [name for name in own if getattr(options, name) not in (own[name], False, "")]:
        raise InputError(
            f"A project's documents are all split alike, and this one has another {other[0]}. "
            "Change the project's tokenising instead."
        )
    languages = options.languages or ",".join(splitting.languages)
    tokenised = options.tokenised or splitting.tokenised
    return replace(options, **own, tokenised=tokenised, languages=languages)
