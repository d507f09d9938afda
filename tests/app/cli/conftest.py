import signal
import sys
from typing import NamedTuple

import pytest

from tests.app.projects import PAIRS
from wordweft.app.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def wordweft(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder that holds s.txt and t.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for name, lines in zip(("s.txt", "t.txt"), zip(*PAIRS, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    def run(line, *more, status=0):
        monkeypatch.setattr(sys, "argv", ["wordweft", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ended:
            main()
        outcome = Outcome(ended.value.code or 0, *capsys.readouterr())
        assert outcome.status == status, outcome.err
        return outcome

    return run
