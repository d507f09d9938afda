"""The steps of a command, each run to its end in the terminal."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from wordweft.app import imports, pipeline
from wordweft.app.classes.importing import import_classes
from wordweft.app.cli.request import Request
from wordweft.app.cli.terminal import Terminal
from wordweft.app.exports import export
from wordweft.app.project import Project
from wordweft.app.runs import Run
from wordweft.app.storage.database import is_project
from wordweft.app.storage.project_file import ProjectFile, refuse_to_replace_work
from wordweft.core.align.aligner import resymmetrise
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.output import check_writable
from wordweft.core.messages import InputError

TRAINING_OPTIONS = "model", "schedule", "plain_em", "dictionary"


class Job:
    def __init__(self, inputs: Iterable[Path], options: dict[str, Any]) -> None:
        self.request = Request(inputs, options)
        self.terminal = Terminal(bool(self.request["quiet"]))
        self.threads: int | None = self.request["threads"]
        self.follow = self.terminal.follow
        projects = [path for path in self.request.inputs if is_project(path)]
        if projects and len(self.request.inputs) > 1:
            raise InputError(f"{projects[0]} is a project. Give it alone, or after --using.")
        self._opened = bool(projects)
        self._inputs = self.request.files_read
        self._keeps = False  # whether a project will be saved
        for option in "using", "links":
            if self.request[option]:
                self.refuse(TRAINING_OPTIONS, f"with --{option}, which trains nothing")

    def refuse(self, names: Iterable[str], circumstance: str) -> None:
        """An option that would do nothing is a mistake worth telling."""
        if given := self.request.given(*names):
            raise InputError(f"{' and '.join(given)} cannot be used {circumstance}.")

    def plan(self, folder: Path | None, names: Iterable[str], project: Path | None) -> None:
        """Refuse now, not after the work, what could not be written."""
        outputs = [folder / name for name in names] if folder else []
        if folder and folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give --out the name of a folder.")
        if project:
            if project.resolve() in map(Path.resolve, [*outputs, *filter(None, [folder])]):
                raise InputError(f"--out writes {project} too. Give the project another name.")
            outputs.append(project)
            self._keeps = True
        export.refuse_to_overwrite(outputs, self._inputs)
        if project:
            refuse_to_replace_work(project)
        for path in outputs:
            check_writable(path)

    def load(self) -> Project:
        if self._opened:
            return self.load_project()
        self.refuse(["run"], "without a project")
        options = self.request.read_options(self._teachers_splitting())
        project = self.follow(pipeline.read(self.request.inputs, options, self.threads))
        self.terminal.notify(project.origin.notices)
        return project

    def load_project(self) -> Project:
        reading = {field.name for field in fields(ReadOptions)} - {"tokenised"}
        self.refuse(sorted(reading), "with a project, whose text is read already")
        project = self._open(self.request.inputs[0])
        self._inputs += project.origin.paths
        return (
            project.with_run(project.find_run(name)) if (name := self.request["run"]) else project
        )

    def aligned(self, project: Project, retrain: bool = False) -> Project:
        """With the links that were asked for. A project keeps its own unless told otherwise."""
        request = self.request
        if request["links"]:
            return project.with_run(self.follow(imports.links(project, request["links"])))
        kept = project.run if self._opened else None
        changed = retrain or request.given(*TRAINING_OPTIONS, "max_length", "using")
        if kept and len(kept.alignment.candidates.source) and not changed:
            return self.resymmetrised(project)
        if request["dictionary"]:
            entries, notices = self.follow(imports.dictionary(project, request["dictionary"]))
            self.terminal.notify(notices)
            project = replace(project, dictionary=entries)
        run = self._new_run(project, kept)
        self.terminal.notify(run.alignment.notices)
        return project.with_run(run)

    def resymmetrised(self, project: Project) -> Project:
        if not self.request.given("symmetrise", "threshold"):
            return project
        run = project.require_run()
        asked = self.request.align_settings(run.alignment.settings)
        work = resymmetrise(run.alignment, asked.symmetrise, asked.threshold, self.threads)
        return project.with_run(replace(run, alignment=self.follow(work)))

    def linked_for_clustering(self, project: Project) -> Project:
        if self.request["monolingual"] and not self.request["links"]:
            return project if project.run else project.with_run(pipeline.without_links(project))
        return self.aligned(project)

    def clustered(self, project: Project) -> Project:
        settings = self.request.cluster_settings()
        given = {side: path for side in SIDES if (path := self.request[f"{side}_start"])}
        improve, test = not self.request["as_given"], self.test_corpus(project)
        if given:
            work = import_classes(project, given, settings, improve, self.threads, test)
        else:
            self.refuse(["as_given"], "without --source-classes or --target-classes")
            work = pipeline.group(project, settings, self.threads, test=test)
        grouping = self.follow(work)
        self.terminal.notify(grouping.clustering.notices)
        return project.with_grouping(project.require_run().key, grouping)

    def test_corpus(self, project: Project) -> Project | None:
        if not self.request["test"]:
            self.refuse(["test_links"], "without --test")
            return None
        options = self.request.read_options(project.origin.splitting)
        test = self.follow(pipeline.read(self.request["test"], replace(options, ids=None)))
        self.terminal.notify(test.origin.notices)
        if self.request["monolingual"]:
            return test
        if self.request["test_links"]:
            return test.with_run(self.follow(imports.links(test, self.request["test_links"])))
        alignment = project.require_run().alignment
        if alignment.model is None:
            raise InputError("The links were given, so the test corpus needs --test-links too.")
        work = pipeline.align_using(test, project, alignment.settings, self.threads)
        return test.with_run(self.follow(work))

    def write(self, files: export.Files) -> None:
        self.follow(export.write(files, self._inputs))

    def save(self, project: Project, path: Path | None) -> None:
        if path:
            self.follow(ProjectFile.create(path, project))

    def _open(self, path: Path) -> Project:
        return self.follow(ProjectFile.open(path))[1]

    def _new_run(self, project: Project, kept: Run | None) -> Run:
        if self._teacher is None:
            base = kept.alignment.settings if kept else AlignSettings()
            settings = self.request.align_settings(base)
            return self.follow(pipeline.train(project, settings, self.threads, self._keeps))
        settings = self.request.align_settings(self._teacher.require_run().alignment.settings)
        return self.follow(pipeline.align_using(project, self._teacher, settings, self.threads))

    @cached_property
    def _teacher(self) -> Project | None:
        return self._open(self.request["using"]) if self.request["using"] else None

    def _teachers_splitting(self) -> ReadOptions:
        """New text is folded and split as the model's was; whether it is split already, not."""
        if self._teacher is None:
            return ReadOptions()
        origin = self._teacher.origin
        if not origin.options.keep_case:
            self.refuse(["keep_case"], "with a model that was trained on folded words")
        return replace(origin.splitting, tokenised=False, lemmas=origin.options.lemmas)
