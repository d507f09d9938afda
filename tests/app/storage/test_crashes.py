"""A project outlives its process and its disk."""

import random
import subprocess
import sys
import time

import pytest

from tests.app.projects import plain
from wordweft.app.project.project import Project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import pipeline, writing
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

# Counts upwards in a note and says so after each save. Every third save also replaces an array.
EDITOR = """
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
import numpy as np
from wordweft.app.project.reviews import Review
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.messages import InputError
from wordweft.core.work import finish

file, project = finish(ProjectFile.open(Path(sys.argv[1])))
if room := int(sys.argv[2]):
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
for number in count(int(project.review(0).note or 0) + 1):
    project = project.with_review(0, Review(note=str(number)))
    if number % 3 == 0:
        size = 1000 * number if room else 300_000
        project = project.with_run(replace(project.run, taught=np.full(size, number)))
    try:
        finish(file.save(project))
    except InputError as error:
        sys.exit(str(error))
    print(number, flush=True)
"""


@pytest.fixture
def saved(tmp_path):
    project = Project.of(Corpus.of([("a b", "x y")]))
    project = project.with_run(pipeline.without_links(project))
    finish(writing.save(project, tmp_path / "p.weft"))
    return tmp_path / "p.weft", project


def editor(path, room=0):
    command = [sys.executable, "-c", EDITOR, path, str(room)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def last_edit(path, original):
    project = finish(ProjectFile.open(path))[1]
    number = int(project.review(0).note)
    assert plain(project.corpus) == plain(original.corpus)
    assert number < 3 or (project.run.taught == number // 3 * 3).all()
    return number


def test_fifty_kills_during_saves_lose_no_acknowledged_edit(saved):
    path, project = saved
    chance, interrupted = random.Random(0), 0
    for _ in range(50):
        with editor(path) as process:
            acknowledged = [process.stdout.readline()]
            time.sleep(chance.uniform(0, 0.04))
            process.kill()
            acknowledged += process.stdout.read().split()
        interrupted += path.with_name("p.weft-journal").exists()
        assert last_edit(path, project) - int(acknowledged[-1]) in (0, 1)
    assert interrupted


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_every_acknowledged_edit(saved):
    path, project = saved
    acknowledged, complaint = editor(path, room=path.stat().st_size + 300_000).communicate()
    assert "Could not save" in complaint
    assert "Traceback" not in complaint
    assert last_edit(path, project) == int(acknowledged.split()[-1])
