import pytest

import wordweft
from tests.app.projects import PAIRS


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def written(name, pairs):
        lines = "".join(f"{source} ||| {target}\n" for source, target in pairs)
        (tmp_path / name).write_text(lines, encoding="utf-8")
        return name

    return written


@pytest.fixture
def project(write):
    """Aligned, with its first pair checked: the-das house-Haus is-ist small-klein."""
    read = wordweft.read(write("first.txt", [pair for pair in PAIRS if pair[0]]))
    return wordweft.correct(wordweft.align(read), 0, [(0, 0), (1, 1), (2, 2), (3, 3)])
