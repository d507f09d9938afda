import doctest
import re
from pathlib import Path

import click
import pytest

from wordweft.app.cli.main import wordweft
from wordweft.app.exports.registry import EXPORTS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert outcome.attempted > 15
    assert not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_option_and_export_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    names = {f"wordweft {name}" for name in wordweft.commands} | {f"`{name}`" for name in EXPORTS}
    for command in wordweft.commands.values():
        names |= {option.opts[0] for option in command.params if isinstance(option, click.Option)}
    assert {name for name in names if name not in manual} == set()
