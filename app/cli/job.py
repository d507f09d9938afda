"""The steps of a command, each run to its end in the terminal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordweft.app.cli.request import Request
from wordweft.app.cli.terminal import Terminal
from wordweft.app.project.inputs import Input, refuse_to_overwrite
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.storage.contents import read_project
from wordweft.app.storage.database import is_project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import (
    encoder,
    flags,
    imports,
    pipeline,
    reading,
    teachers,
    word_lists,
    writing,
)
from wordweft.app.workflows.narrowing import narrowed
from wordweft.core.align.settings import AlignSettings
from wordweft.core.encoder import models
from wordweft.core.formats.documents.finding import find_documents
from wordweft.core.formats.files.output import Content, check_writable
from wordweft.core.formats.options import ReadOptions
from wordweft.core.memory import share_one_heap
from wordweft.core.messages import InputError, counted
from wordweft.core.work import Work

TRAINING_OPTIONS = "model", "schedule", "plain_em", "dictionary", "train_pairs"
ENCODER_OPTIONS = "encoder", "encoder_budget"
FEW_BYTES = 20_000


class Job:
    def __init__(self, inputs: Iterable[Path], options: dict[str, Any]) -> None:
        share_one_heap()
        self.request = Request(inputs, options)
        self.terminal = Terminal(bool(self.request["quiet"]))
        self.threads: int | None = self.request["threads"]
        self.follow = self.terminal.follow
        projects = [path for path in self.request.inputs if is_project(path)]
        if projects and len(self.request.inputs) > 1:
            raise InputError(f"{projects[0]} is a project. Give it alone, or after --using.")
        self.is_of_project = bool(projects)
        self._inputs = list(map(Input.at, self.request.files_read))
        self._consulting = ExitStack()
        self._outputs: list[Path] = []
        self._saved_as: list[Path] = []
        for option in "using", "links":
            if self.request[option]:
                self.refuse(TRAINING_OPTIONS, f"with --{option}, which trains nothing")
        if self.request["links"]:
            self.refuse(ENCODER_OPTIONS, "with --links, which aligns nothing")
        for option in "links", "gold":
            if self.request[option]:
                self.refuse(["word_list"], f"with --{option}, which counts the present tokens")

    def refuse(self, names: Iterable[str], circumstance: str) -> None:
        """An option that would do nothing is a mistake worth telling."""
        if given := self.request.given(*names):
            raise InputError(f"{' and '.join(given)} cannot be used {circumstance}.")

    def plan(self, folder: Path | None, names: Iterable[str], *projects: Path | None) -> None:
        """Refuse now, not after the work, what could not be written."""
        if folder and folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give --out the name of a folder.")
        self._outputs = [folder / name for name in names] if folder else []
        self._saved_as = list({path.resolve(): path for path in projects if path}.values())
        for project in self._saved_as:
            if project.resolve() in map(Path.resolve, [*self._outputs, *filter(None, [folder])]):
                raise InputError(f"--out writes {project} too. Give the project another name.")
        refuse_to_overwrite([*self._outputs, *self._saved_as], self._inputs)
        for path in (*self._outputs, *self._saved_as):
            check_writable(path)

    def load(self) -> Project:
        if self.is_of_project:
            project = self._listed(before := self.load_project())
            self.terminal.notify(flags.news(before, project) if project is not before else ())
            return self.follow(pipeline.caught_up(project, self.threads))
        self.refuse(["run"], "without a project")
        options = self.read_options(self.request.inputs, self._teachers_splitting())
        rules = self.teacher.splitting.regroupings if self.teacher else ()
        project = self.follow(reading.read(self.request.inputs, options, self.threads, rules))
        self.terminal.notify(project.reading_notices())
        if self.teacher:
            project = self.follow(word_lists.listed_as(project, self.teacher.splitting))
        return self._vetted(self._listed(project))

    def read_options(self, paths: Sequence[Path], base: ReadOptions) -> ReadOptions:
        """With the encoder, if there is running text for it to pair."""
        options = replace(self.request.read_options(base), encoder=None)
        if not (name := self.request["encoder"]):
            return options
        if any(each.options.documents for each in self.follow(find_documents(paths, options))[0]):
            return replace(options, encoder=self.terminal.provide(name))
        if not self.request.trains:
            self.refuse(["encoder"], "here without running text to pair")
        return options

    def load_project(self, read: Project | None = None) -> Project:
        """`read` is the project, if it has been read already."""
        options = {field.name for field in fields(ReadOptions)} - {"tokenised"}
        options -= {"encoder"} if self.request.trains else set()
        self.refuse(sorted(options), "with a project, whose text is read already")
        project = read or self.follow(read_project(self.request.inputs[0]))
        project = self._vetted(self.follow(pipeline.caught_up(project, self.threads)))
        return (
            project.with_run(project.find_run(name)) if (name := self.request["run"]) else project
        )

    def narrowed(self, project: Project) -> Project:
        """To the pairs of --where, which is said even with --quiet."""
        project = narrowed(project, self.request["where"])
        self.terminal.notify([project.narrowing])
        return project

    def change(self, change: Callable[[Project], Work[Project]], align: bool = False) -> None:
        """Change the project where it lies. With `align`, train if it has no model."""
        file, before = self.follow(ProjectFile.open(self.request.inputs[0]))
        before = self.follow(pipeline.caught_up(before, self.threads))
        project = self._listed(self.follow(change(before)))
        project = self.follow(pipeline.caught_up(project, self.threads))
        self.terminal.notify(flags.news(before, project))
        run = project.run
        unlinked = run is None or (run.model is None and not _is_linked(project))
        if align and unlinked and not project.is_one_sided:
            project = self.aligned(project, retrain=True)
        self.follow(file.save(project))
        sizes = counted(len(project.documents), "document"), counted(len(project.text), "pair")
        behind = project.behind(project.run) if project.run else ""
        self.terminal.remark(f"Saved {file.path}: {', '.join(sizes)}. {behind}".strip())

    def aligned(self, project: Project, retrain: bool = False) -> Project:
        """With the links that were asked for. A project keeps its own unless told otherwise."""
        request = self.request
        if request["links"]:
            return project.with_run(self.follow(imports.links(project, request["links"])))
        kept = project.run if self.is_of_project else None
        changed = retrain or request.given(
            *TRAINING_OPTIONS, *ENCODER_OPTIONS, "max_length", "using"
        )
        if kept and project.own_links.has_links.any() and not changed:
            self.terminal.notify([project.behind(kept)])
            return self.resymmetrised(project)
        project = self.follow(self._with_dictionary(project))
        run = self._new_run(project, kept)
        self.terminal.notify(project.notices_of(run))
        return project.with_run(run)

    def new_settings(self, kept: Run | None = None) -> AlignSettings:
        base = self.teacher or kept
        return self.request.align_settings(base.settings if base else AlignSettings())

    def streamed_options(self) -> ReadOptions:
        self.refuse(["run"], "without a project")
        return replace(self.request.read_options(self._teachers_splitting()), encoder=None)

    def guided(self, project: Project) -> Work[Project]:
        """With the word list and the dictionary that were given."""
        listed = yield from self._with_word_list(project)
        return (yield from self._with_dictionary(self._vetted(listed)))

    def resymmetrised(self, project: Project) -> Project:
        if not self.request.given("symmetrise", "threshold"):
            return project
        run = project.require_run()
        asked = self.request.align_settings(run.settings)
        work = pipeline.relink(run, asked.symmetrise, asked.threshold, self.threads)
        return project.with_run(replace(run, links=self.follow(work)))

    def write(
        self, project: Project, files: Mapping[Path, Content], outdated: Iterable[Path] = ()
    ) -> None:
        """The files and every project that was planned: all of them, or none."""
        saved_as = list(map(ProjectFile, self._saved_as))
        if removed := self.follow(writing.write(project, files, saved_as, self._inputs, outdated)):
            names = ", ".join(map(str, removed))
            self.terminal.remark(f"Removed {names}: older results that do not fit these.")

    def _listed(self, project: Project) -> Project:
        return self.follow(self._with_word_list(project))

    def _with_word_list(self, before: Project) -> Work[Project]:
        if not (path := self.request["word_list"]):
            return before
        project, notices = yield from word_lists.with_word_list(before, path)
        self.terminal.notify(notices)
        return project

    def _with_dictionary(self, before: Project) -> Work[Project]:
        if not (path := self.request["dictionary"]):
            return before
        project, notices = yield from imports.with_dictionary(before, path)
        self.terminal.notify([*notices, *flags.news(before, project)])
        return project

    def _vetted(self, project: Project) -> Project:
        writing.vet(project, self._outputs, self._saved_as, [*self._inputs, *project.inputs])
        return project

    def _new_run(self, project: Project, kept: Run | None) -> Run:
        settings = self.new_settings(kept)
        if self.teacher is None:
            settings, watch = self._with_encoder(project, settings), bool(self._saved_as)
            return self.follow(pipeline.train(project, settings, self.threads, watch))
        settings = self._with_encoder(replace(project, evidence=self.teacher.evidence), settings)
        with self._consulting:
            return self.follow(pipeline.align_using(project, self._using, settings, self.threads))

    def _with_encoder(self, project: Project, settings: AlignSettings) -> AlignSettings:
        """It is downloaded only if this command names it, and has something for it to read."""
        if not (name := self.terminal.provide(settings.encoder, download=False)):
            self.refuse(["encoder_budget"], "without --encoder")
            return settings
        settings = replace(settings, encoder=name)
        coming = encoder.forecast(project, settings, self.threads)
        if coming.pairs and self.request["encoder"]:
            self.terminal.provide(name)
        if coming.is_long and models.find(name):
            self.terminal.notify([coming.advice("--encoder-budget ")])
        return settings

    @cached_property
    def teacher(self) -> teachers.Preferences | None:
        return teachers.Preferences.of(self._using) if self.request["using"] else None

    @cached_property
    def _using(self) -> Project | Path:
        """Opened just once for a few pairs. Nobody can save it meanwhile, so not for more."""
        path: Path = self.request["using"]
        is_brief = all(p.is_file() and p.stat().st_size < FEW_BYTES for p in self.request.inputs)
        if not is_brief or self.request.given("stream", "documents", "encoder"):
            return path
        return self._consulting.enter_context(teachers.consulting(path))

    def _teachers_splitting(self) -> ReadOptions:
        """New text is folded and split as the model's was."""
        if self.teacher is None:
            return ReadOptions()
        if not self.teacher.splitting.keep_case:
            self.refuse(["keep_case"], "with a model that was trained on folded words")
        return self.teacher.options


def _is_linked(project: Project) -> bool:
    """Whether imported links reach every document."""
    linked = project.text.documents[project.own_links.has_links]
    return len(np.unique(linked)) == len(project.documents)
