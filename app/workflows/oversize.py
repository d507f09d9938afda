"""Files that are too large to hold: survey them, train on a sample, and stream them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.workflows import pipeline, streaming, teachers
from wordweft.app.workflows.document_reader import best_named
from wordweft.app.workflows.fitting import is_turned
from wordweft.core.align.aligner import memory_to_train, usable_pairs
from wordweft.core.align.known_pairs import KnownPairs, fingerprints
from wordweft.core.align.model import TrainingData
from wordweft.core.align.sampling import sample_notice, spread_rows, steps_below
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.corpora.streams import PairStream, Row, stream_of
from wordweft.core.formats.documents.finding import find_documents
from wordweft.core.formats.files.arriving import is_pipe
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.registry import FORMATS
from wordweft.core.formats.rows import RawPairs
from wordweft.core.memory import MARGIN, fits_in_memory, release_memory, require_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.ragged import Texts, offsets_of
from wordweft.core.text.segments import GIVEN, Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.text import Text
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Progress, Work, finish, portion

T = TypeVar("T")

PROBE_ROWS, PROBE_LETTERS = 4000, 4_000_000  # the most that stand for the whole
TELLING_ROWS = 300  # at a document's start, which show its languages
HEAPS_EXPONENT = 0.5  # how a vocabulary grows with its text
ROWS_PER_REPORT = 20_000
TOKEN, LINKED_TOKEN, PAIR = 4, 24, 80  # bytes: of a token's number, and with its candidates too
KERNELS, BATCHES = 50_000_000, 100_000_000  # the batches come only when training is over


@dataclass(frozen=True)
class Files:
    """The documents of a corpus as one stream of pairs."""

    paths: tuple[Path, ...]
    streams: tuple[PairStream, ...]
    options: ReadOptions
    notices: tuple[Notice, ...]

    @classmethod
    def of(cls, paths: Sequence[Path], options: ReadOptions) -> Work[Self | None]:
        """None if they can only be read whole."""
        documents, notices = [(tuple(paths), options)], list[Notice]()
        if len(paths) > 2 or not any(map(is_pipe, paths)):
            found, notices = yield from find_documents(paths, options)
            documents = [(each.files, each.options) for each in found]
        streams = [each for files, own in documents if (each := stream_of(files, own))]
        kinds = {options.tokenised or FORMATS[each.format].tokenised for each in streams}
        if len(streams) < len(documents) or len(kinds) > 1:
            return None
        options = replace(options, tokenised=kinds.pop())
        if len(streams) > 1 and not any(each.is_pipe for each in streams):
            names = (" + ".join(path.name for path in own) for own, _ in documents)
            streams = list(_same_way_round(zip(names, streams, strict=True), options))
        notices += dict.fromkeys(notice for each in streams for notice in each.notices)
        files = tuple(path for own, _ in documents for path in own)
        return cls(files, tuple(streams), options, tuple(notices))

    @property
    def is_pipe(self) -> bool:
        return any(each.is_pipe for each in self.streams)

    @property
    def has_ids(self) -> bool:
        return any(each.ids for each in self.streams)

    @property
    def names(self) -> tuple[str, str]:
        return self.streams[0].names

    def rows(self) -> Iterator[Row | None]:
        return chain.from_iterable(each.rows() for each in self.streams)

    def pairs(self) -> Iterator[Row]:
        """A line that cannot be read is refused, as it is in reading the files whole."""
        for row in filter(None, self.rows()):
            if row[2] and not (row[0] or row[1]):
                raise InputError(row[2])
            yield row

    def labels(self) -> Iterator[str]:
        """Each pair's id, or else its number."""
        ids = (each.ids() if each.ids else ("" for _ in each.rows()) for each in self.streams)
        for number, label in enumerate(chain.from_iterable(ids), 1):
            yield cleaned(label).replace("\n", " ").strip() or str(number)


def _same_way_round(
    streams: Iterable[tuple[str, PairStream]], options: ReadOptions
) -> Iterator[PairStream]:
    """Each document with its languages in the order of the first one's."""
    named = known = None
    for name, stream in streams:
        rows = list(islice((row for row in stream.rows() if row and all(row[:2])), TELLING_ROWS))
        pairs = streaming.raw_pairs(rows, RawPairs(stream.names))
        corpus = finish(streaming.split(pairs, streaming.splitting_for(options, None, rows)))
        if named is None or known is None:
            named = known = corpus
        elif is_turned(corpus, named, known, name):
            told = Notice(f"{name} has its languages the other way round, and was turned.")
            stream = replace(stream.swapped(), notices=(*stream.notices, told))
            corpus = corpus.swapped()
        named, known = best_named([named, corpus]), max(known, corpus, key=len)
        yield stream


class Survey(NamedTuple):
    files: Files
    pairs: int
    splitting: Splitting
    probe: list[Row]  # from all over
    corpus: Corpus  # of the probe

    @classmethod
    def of(cls, files: Files, like: Splitting | None) -> Work["Survey"]:
        """One pass, which finds any fault before anything is written."""
        probe, step, pairs, letters = list[Row](), 1, 0, 0
        for pairs, row in enumerate(files.pairs(), 1):
            if pairs % step == 0:
                probe.append(row)
                letters += len(row[0]) + len(row[1])
                if len(probe) >= PROBE_ROWS or (letters > PROBE_LETTERS and len(probe) % 2 == 0):
                    probe, step, letters = probe[1::2], 2 * step, letters // 2
            if pairs % ROWS_PER_REPORT == 0:
                yield Progress(f"Counting: {pairs:,} pairs", 0)
        splitting = streaming.splitting_for(files.options, like, probe, files.names)
        corpus = finish(streaming.split(streaming.raw_pairs(probe), splitting))
        return cls(files, pairs, splitting, probe, corpus)

    def memory(self, pairs: int, settings: AlignSettings | None, threads: int | None) -> int:
        """To read so many pairs and keep their links; and to train on them, given `settings`."""
        scale, sides = pairs / max(len(self.probe), 1), self.corpus.sides
        tokens = scale * sum(len(side.form_ids) for side in sides)
        size = scale * sum(len(f"{source}{target}".encode()) for source, target, _ in self.probe)
        held = TOKEN * tokens + PAIR * pairs + size * (not self.splitting.tokenised)
        needs = [size + TOKEN * tokens, LINKED_TOKEN * tokens + BATCHES]
        if settings and self.corpus.two_sided.any():
            source, target = (_repeated(side, pairs, settings.max_length) for side in sides)
            training = memory_to_train(
                TrainingData(Corpus(source, target), settings, threads=threads)
            )
            needs.append(TOKEN * tokens + training)  # it copies the pairs that have two sides
        return int(KERNELS + held + max(needs))


def train_on_sample(
    survey: Survey,
    settings: AlignSettings,
    threads: int | None,
    prepare: Callable[[Project], Work[Project]],
    watch: bool,
) -> Work[tuple[Project, streaming.Streamer]]:
    """A project of as many pairs as fit, and what aligns the rest as its run would."""
    most = min(settings.train_pairs or survey.pairs, survey.pairs)
    for count in (most, *steps_below(most)):
        if not fits_in_memory(needed := survey.memory(count, settings, threads)):
            continue
        rows = spread_rows(survey.pairs, count)
        project = yield from portion(_sample(survey, rows.tolist()), 0, 0.3)
        project = yield from portion(prepare(project), 0.3, 0.3)
        release_memory(garbage=True)
        if not fits_in_memory(needed := _memory_to_train(project, settings, threads)):
            del project  # the probe misled
            continue
        work = pipeline.train(project, replace(settings, train_pairs=None), threads, watch)
        run = yield from portion(work, 0.3, 1)
        break
    else:
        job = f"Training on even {counted(count, 'pair')}"
        require_memory(int(MARGIN * needed), job, "Close other programs, or allow it more.")
        raise MemoryError
    if run.model is None:
        raise InputError(run.trained.notices[0].text)
    # Notices with rows count those of the sample. The stream tells the same by the true lines.
    notices = [notice for notice in run.trained.notices if not notice.rows]
    notices += [sample_notice(count, survey.pairs, settings.train_pairs)] * (count < survey.pairs)
    trained = replace(run.trained, notices=tuple(notices))
    parts = (replace(run.links.parts[0], alignment=trained),)
    project = project.with_run(replace(run, links=replace(run.links, parts=parts)))
    words = project.corpus.source.id_of, project.corpus.target.id_of
    known = KnownPairs.of(words, fingerprints(project.corpus, words), trained)
    outline = teachers.outline_of(project)
    return project, streaming.Streamer(run.model, trained.settings, known, False, outline, rows)


def _memory_to_train(project: Project, settings: AlignSettings, threads: int | None) -> int:
    corpus = project.corpus.only(usable_pairs(project.corpus, settings)[0])
    copy = TOKEN * sum(len(side.form_ids) for side in corpus.sides)
    needed = memory_to_train(TrainingData(corpus, settings, threads=threads))
    return needed + copy * (corpus is not project.corpus)


def _sample(survey: Survey, wanted: list[int]) -> Work[Project]:
    files, raw = survey.files, RawPairs(survey.files.names)
    for batch in filter(None, streaming.batches(_picked(files.pairs(), wanted))):
        streaming.raw_pairs(batch.rows, raw)
        yield Progress("Reading a sample", 0.6 * len(raw) / len(wanted))
    corpus = yield from portion(streaming.split(raw, survey.splitting), 0.6, 1)
    ids = Texts.of(_picked(files.labels(), wanted)) if files.has_ids else None
    return project_of(survey, replace(corpus, ids=ids))


def _picked(items: Iterator[T], wanted: list[int]) -> Iterator[T]:
    """Those at these places, which ascend."""
    return (next(islice(items, b - a - 1, None)) for a, b in pairwise([-1, *wanted]))


def project_of(survey: Survey, corpus: Corpus) -> Project:
    """Of some of the files' pairs."""
    files = survey.files
    names, kind = tuple(path.name for path in files.paths), files.streams[0].format
    document = Document(
        "Sample of " + " + ".join(names[:2]),
        files=names,
        options=files.options,
        format=kind,
        tokenised=survey.splitting.tokenised,
        inputs=tuple(map(Input.of, files.paths)),
    )
    segments = Segments.of_corpus(corpus, bits=GIVEN * FORMATS[kind].tokenised)
    return Project(Text.of(segments, survey.splitting), (document,))


def _repeated(side: Side, pairs: int, longest: int) -> Side:
    """A side with so many rows of its lengths, whose tokens take no memory."""
    offsets = offsets_of(np.resize(side.lengths.clip(max=longest), pairs))
    words = ("",) * int(len(side.words) * (pairs / len(side)) ** HEAPS_EXPONENT)
    form_ids = np.broadcast_to(np.int32(0), offsets[-1])
    return replace(side, form_ids=form_ids, offsets=offsets, words=words)
