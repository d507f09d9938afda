"""Kill a process at random moments of editing, adding and migrating, and look for lost work.

Before each save the process tells a digest of what its project means, and after it that it has
saved. The file must then open, and mean what was last acknowledged or what was being saved.
"""

import argparse
import hashlib
import multiprocessing
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

import wordweft
from benchmarks.measuring import print_heading, print_row
from wordweft.app.project.edits import Placement
from wordweft.app.project.project import Project
from wordweft.app.storage.database import journal_of
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import writing
from wordweft.core.messages import InputError
from wordweft.core.work import finish

Edit = Callable[[Project, random.Random, Path], Project]
SAVED = "saved"
MOST_DOCUMENTS, ADDED_PAIRS = 4, 500
WRITTEN_ANEW = 0.1  # of the saves, as `save_project` does it
PRELOADED = ["wordweft.app.api.changes", "wordweft.app.api.steps", "wordweft.core.align.weft.model"]
COLUMNS = (
    "Kills",
    "During a save",
    "Leaving a journal",
    "Edits acknowledged",
    "Kills that lost work",
)


def _row(project: Project, chance: random.Random) -> int:
    return chance.choice(project.text.two_sided.nonzero()[0].tolist())


def correct(project: Project, chance: random.Random, _: Path) -> Project:
    row = _row(project, chance)
    i, j = (chance.randrange(len(side.tokens)) for side in project.text.wording(row))
    return wordweft.correct(project, row, [(i, j)])


def retype(project: Project, chance: random.Random, _: Path) -> Project:
    other = project.text.wording(_row(project, chance))[0].tokens[:20]
    text = " ".join([*other, str(chance.randrange(1000))])
    return wordweft.set_text(project, _row(project, chance), "source", text)


def note(project: Project, chance: random.Random, _: Path) -> Project:
    row = _row(project, chance)
    return project.with_review(row, replace(project.review(row), note=str(chance.random())))


def edit_class(project: Project, chance: random.Random, _: Path) -> Project:
    grouping = project.require_grouping()
    number, word = int(chance.choice(grouping.clustering.source)), chance.choice(grouping.words[0])
    edits = project.class_edits(grouping).named("source", number, str(chance.random()))
    others = (each for each in edits.placements if each[:2] != ("source", word))
    edits = replace(edits, placements=(*others, Placement("source", word, number, True)))
    return replace(project, edits=project.edits.with_classes(grouping.key, edits))


def add_document(project: Project, chance: random.Random, folder: Path) -> Project:
    if len(project.documents) >= MOST_DOCUMENTS:
        project = wordweft.remove_document(project, project.documents[1].name)
    pairs = [project.text.wording(_row(project, chance)) for _ in range(ADDED_PAIRS)]
    paths = [folder / f"{chance.getrandbits(40):x}.{side}.txt" for side in ("source", "target")]
    for side, path in enumerate(paths):
        path.write_text("".join(" ".join(pair[side].tokens) + "\n" for pair in pairs), "utf-8")
    return wordweft.add(project, *paths)


EDITS: list[Edit] = [correct, retype, note, edit_class]
WORK = {"Editing": EDITS, "Adding documents": [add_document], "Migrating": EDITS}


def meaning(project: Project) -> str:
    """A digest of its text, its links and the user's work, however they are stored."""
    digest, links = hashlib.sha256(), project.links
    for side in project.corpus.sides:
        digest.update(repr(side.words).encode() + side.word_ids.tobytes() + side.offsets.tobytes())
    for array in project.text.editions, links.source, links.target, links.confidence, links.offsets:
        digest.update(array.tobytes())
    said = sorted(project.edits.reviews.items()), sorted(project.edits.classes.items())
    names = [each.name for each in project.documents], [run.key for run in project.runs]
    digest.update(repr((said, names)).encode())
    return digest.hexdigest()


def _work(path: Path, kind: str, seed: int, room: int, parent: Connection) -> None:
    warnings.simplefilter("ignore", wordweft.NoticeWarning)
    if room and sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    (file, project), chance = finish(ProjectFile.open(path)), random.Random(seed)
    for step in count():
        project = chance.choice(WORK[kind])(project, chance, path.parent)
        parent.send(meaning(project))
        try:
            if step and chance.random() < WRITTEN_ANEW:
                file = finish(writing.save(project, path))
            else:
                finish(file.save(project))
        except InputError as error:
            parent.send(error)
            return
        parent.send(SAVED)


class Worker:
    """A process that edits and saves without end, and what it has told."""

    def __init__(self, pipe: Connection, acknowledged: str) -> None:
        self._pipe, self.acknowledged, self.saves = pipe, acknowledged, 0
        self.saving: str | None = None

    def listen(self) -> None:
        """To its next message. Raises the error that stopped it, or EOFError after its end."""
        told = self._pipe.recv()
        if isinstance(told, InputError):
            self.saving = None
            raise told
        if told == SAVED and self.saving:
            self.acknowledged, self.saving, self.saves = self.saving, None, self.saves + 1
        else:
            self.saving = told

    def is_kept_in(self, path: Path) -> bool:
        found = meaning(finish(ProjectFile.open(path))[1])
        with closing(sqlite3.connect(path)) as database:
            is_sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return is_sound and found in (self.acknowledged, self.saving)


@contextmanager
def working(path: Path, kind: str, seed: int, room: int = 0) -> Iterator[Worker]:
    """It is killed at the block's end. `room` limits the size of its files."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(PRELOADED)
    ours, theirs = context.Pipe(duplex=False)
    worker = Worker(ours, meaning(finish(ProjectFile.open(path))[1]))
    process = context.Process(target=_work, args=(path, kind, seed, room, theirs))
    process.start()
    theirs.close()
    try:
        yield worker
    finally:
        process.kill()
        process.join()
        with ours, suppress(EOFError):
            while True:
                worker.listen()


def _seconds_of_a_save(path: Path, kind: str, saves: int) -> float:
    readings = []
    with working(path, kind, 0) as worker:
        for _ in range(saves):
            worker.listen()
            started = time.perf_counter()
            worker.listen()
            readings.append(time.perf_counter() - started)
    return statistics.mean(readings)


def kill(old: Path, folder: Path, kind: str, kills: int, seed: int = 0) -> Counter[str]:
    """Counts, by `COLUMNS`. Only migrating starts each time from `old`, a project of format 1."""
    path, chance, counts = folder / f"{kind}.weft", random.Random(seed), Counter[str]()
    is_migrating = kind == "Migrating"
    shutil.copyfile(old, path)
    seconds = _seconds_of_a_save(path, kind, 1 if is_migrating else 5)
    for _ in range(kills):
        if is_migrating:
            journal_of(path).unlink(missing_ok=True)
            shutil.copyfile(old, path)
        with working(path, kind, chance.getrandbits(32)) as worker:
            for _ in range(1 if is_migrating else 1 + 2 * chance.randrange(5)):
                worker.listen()
            time.sleep(chance.uniform(0, 1.5 * seconds))  # from the start of a save
        cut_short = worker.saving is not None, journal_of(path).exists()
        outcome = 1, *cut_short, worker.saves, not worker.is_kept_in(path)
        counts.update(dict(zip(COLUMNS, map(int, outcome), strict=True)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="with classes, and saved by Wordweft 0.1.0")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked, lost = parser.parse_args(), 0
    quarter = asked.kills // 4
    print_heading("Work", *COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        for kind, kills in zip(WORK, (asked.kills - 2 * quarter, quarter, quarter), strict=True):
            counts = kill(asked.project, Path(folder), kind, kills, asked.seed)
            print_row(kind, *(counts[column] for column in COLUMNS))
            lost += counts[COLUMNS[-1]]
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
