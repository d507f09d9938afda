import doctest
import re
from pathlib import Path

import click
import pytest

from wordweft import align, linked_words, read
from wordweft.app.cli.main import wordweft
from wordweft.app.exports.registry import EXPORTS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert outcome.attempted > 15
    assert not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_the_tutorial_describes_its_documents():
    project = align(read(*sorted((ROOT / "docs" / "tutorial").iterdir())))
    assert project.corpus.target.tokens(7) == []
    links = [link[:2] for link in linked_words(project, 0)]
    assert ("火车", "train") in links
    assert [target for source, target in links if source == "去"] == ["to"]
    assert "am" not in {target for _, target in links}


def test_every_command_option_and_export_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    names = {f"wordweft {name}" for name in wordweft.commands} | {f"`{name}`" for name in EXPORTS}
    for command in wordweft.commands.values():
        names |= {option.opts[0] for option in command.params if isinstance(option, click.Option)}
    assert {name for name in names if name not in manual} == set()
