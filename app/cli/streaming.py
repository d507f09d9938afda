"""`align` for pairs that are not held whole: on request, or because they would not fit."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from wordweft.app.cli.job import Job
from wordweft.app.exports.export import in_folder
from wordweft.app.exports.summary import summary
from wordweft.app.project.project import Project
from wordweft.app.workflows import oversize, pipeline, streaming
from wordweft.app.workflows.folders import LINK_FILES, SUMMARY
from wordweft.app.workflows.oversize import Files, Survey
from wordweft.app.workflows.streaming import Answers, Streamer
from wordweft.core.formats.files.output import Chunks
from wordweft.core.formats.links.ids import IDS
from wordweft.core.formats.links.pharaoh import link_lines, pair_lines
from wordweft.core.formats.links.tokens import token_lines
from wordweft.core.memory import fits_in_memory
from wordweft.core.messages import InputError, counted
from wordweft.core.text.splitting import Splitting
from wordweft.core.work import Progress, Work, finish

LARGEST_WHOLE = 20_000_000  # bytes of a format that --stream cannot take a line at a time
FAULTS_TOLD = 10


def stream(job: Job, size: int) -> bool:
    """Answer each line. False for small files that can only be read whole."""
    files = job.follow(Files.of(job.request.inputs, job.streamed_options()))
    if files is None:
        if size > LARGEST_WHOLE or not all(p.is_file() or p.is_dir() for p in job.request.inputs):
            raise InputError(
                "This input cannot be streamed: it must be read whole. Stream source ||| target "
                "lines, two files with just a sentence a line, or a file of TSV, CSV or JSON "
                "Lines. A pipe may also hold source, tab, target (--format tsv). `wordweft read` "
                "prints any corpus as TSV."
            )
        return False
    job.terminal.notify(files.notices)
    if not files.is_pipe and any(each.format == "text" for each in files.streams):
        for _ in files.rows():  # unequal files are refused before any answer is wrong
            pass
    streamer = _saved_model(job)
    coming, first = streaming.batches(files.rows()), None
    if not files.is_pipe or len(files.paths) > 1:
        first = next(coming)
    sample = first.rows if first else []
    splitting = streamer.splitting(files.options, sample, files.names)
    answers = streamer.answers(chain([first], coming), splitting, job.threads)
    if first:
        job.terminal.notify(streamer.doubts(sample, splitting))
    for each in answers if first else streamer.judged(answers, splitting):
        job.terminal.notify([*each.faults.values(), *each.notices])
        job.terminal.print(_lines(job, each, not splitting.tokenised))
    return True


def stream_if_too_large(job: Job, out: Path | None) -> bool:
    """Align files that memory would not hold. False if it does, or if they cannot be streamed."""
    request, teacher = job.request, job.teacher
    settings = job.new_settings()
    if settings.encoder or (teacher and request.given("save", "word_list")):
        return False
    files = job.follow(Files.of(request.inputs, job.streamed_options()))
    if files is None or files.is_pipe:
        return False
    survey = job.follow(Survey.of(files, teacher and teacher.splitting))
    # A project that is to be saved should have every pair, even if it is then trained on fewer.
    training = None if teacher or request["save"] else settings
    copies = 1.5 if teacher else 1  # the links of known pairs are joined with the others
    if fits_in_memory(copies * survey.memory(survey.pairs, training, job.threads)):
        return False
    job.terminal.notify(files.notices)
    sample, streamer = _by_saved_model(job, survey) if teacher else _by_new_model(job, survey)
    answers = _told(job, survey, streamer, sample.text.splitting)
    if out:
        _write(job, survey, sample, answers, out)
    else:
        job.write(sample, {})
        _print(job, survey, answers, sample.text.splitting)
    return True


def _by_new_model(job: Job, survey: Survey) -> tuple[Project, Streamer]:
    save, settings = job.request["save"], job.new_settings()
    work = oversize.train_on_sample(survey, settings, job.threads, job.guided, bool(save))
    sample, streamer = job.follow(work)
    job.terminal.notify(sample.notices_of(sample.require_run()))
    if save:
        job.terminal.notify([f"{save} holds just the pairs that the model was trained on."])
    return sample, streamer


def _by_saved_model(job: Job, survey: Survey) -> tuple[Project, Streamer]:
    """The probe stands for the files, and shows whether the model fits them."""
    sample = oversize.project_of(survey, survey.corpus)
    work = pipeline.align_using(sample, job.request["using"], job.new_settings(), job.threads)
    run = job.follow(work)
    job.terminal.notify(notice for notice in run.trained.notices if not notice.rows)
    return sample.with_run(run), _saved_model(job)


def _saved_model(job: Job) -> Streamer:
    confidences = bool(job.request["confidences"])
    return job.follow(Streamer.of(job.request["using"], job.new_settings(), confidences))


def _lines(job: Job, answers: Answers, with_tokens: bool) -> Iterator[bytes]:
    links, confidences = answers.alignment.links, bool(job.request["confidences"])
    scores = answers.alignment.pair_scores if job.request["scores"] else None
    if with_tokens:
        return pair_lines(answers.corpus, links, confidences, scores)
    return link_lines(links, confidences, scores)


def _told(job: Job, survey: Survey, streamer: Streamer, splitting: Splitting) -> Iterator[Answers]:
    """Every pair's answer. Only the first faults are told one by one."""
    answers = streamer.answers(streaming.batches(survey.files.pairs()), splitting, job.threads)
    for each in streaming.with_first_faults(answers, FAULTS_TOLD):
        job.terminal.notify([*each.faults.values(), *each.notices])
        if len(each.corpus):
            yield each


def _print(job: Job, survey: Survey, answers: Iterable[Answers], splitting: Splitting) -> None:
    def printing() -> Work[None]:
        for each in answers:
            job.terminal.print(_lines(job, each, not splitting.tokenised))
            yield Progress("Aligning every pair", each.first / survey.pairs)

    (finish if sys.stdout and sys.stdout.isatty() else job.follow)(printing())


def _write(
    job: Job, survey: Survey, sample: Project, answers: Iterable[Answers], out: Path
) -> None:
    """The files of `--out`, each from a pass of its own."""
    counts = dict.fromkeys(("links", "pairs_left_out", "source_tokens", "target_tokens"), 0)

    def links() -> Iterator[bytes]:
        for each in answers:
            tokens = (len(side.form_ids) for side in each.corpus.sides)
            more = (
                len(each.alignment.links.source),
                int(np.isnan(each.alignment.pair_scores).sum()),
                *tokens,
            )
            counts.update({name: counts[name] + n for name, n in zip(counts, more, strict=True)})
            yield from _lines(job, each, with_tokens=False)

    def tokens(side: int) -> Iterator[bytes]:
        rows = (("", r[1], "") if side else (r[0], "", "") for r in survey.files.pairs())
        for batch in filter(None, streaming.batches(rows)):
            corpus = finish(
                streaming.split(streaming.raw_pairs(batch.rows), sample.text.splitting, True)
            )
            yield from token_lines(corpus.sides[side])

    def summarised() -> Iterator[str]:
        trained = {} if job.teacher else {"pairs_trained_on": len(sample.text)}
        yield summary(sample, None, {"pairs": survey.pairs, **counts, **trained})

    files = dict[str, Chunks](zip(LINK_FILES, (links(), tokens(0), tokens(1)), strict=True))
    if survey.files.has_ids:
        files[IDS] = (f"{label}\n" for label in survey.files.labels())
    job.write(sample, in_folder(out, {**files, SUMMARY: summarised()}))
    facts = counted(survey.pairs, "pair"), counted(counts["links"], "link")
    job.terminal.remark(f"Wrote {out}: {', '.join(facts)}.")
