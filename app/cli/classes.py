"""The commands that read, merge and split a project's classes."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options

if TYPE_CHECKING:
    from wordweft.app.project.project import Project
    from wordweft.app.views.classes.profile import Profile
    from wordweft.app.views.classes.survey import SideSurvey
    from wordweft.core.work import Work

LISTED_WORDS = 10
side_option = options.choice(
    "--side", ("source", "target"), "Default: the side that has the name or word; else the source."
)


@click.command("classes")
@options.project
@click.argument("which", required=False, metavar="[CLASS]")
@click.option(
    "--kinds", type=click.IntRange(1), metavar="N", help="Cut the tree into N kinds. Default 12."
)
@options.together(side_option, options.where, options.chosen_run, options.general)
def classes(project: Path, which: str | None, **given: Any) -> None:
    """List a project's classes under their broad kinds, or say what one class is.

    CLASS is a number, a name, or one of the class's words.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.views.classes.profile import usages
    from wordweft.app.views.classes.regrouping import find_class
    from wordweft.app.views.classes.survey import BROAD_KINDS, survey
    from wordweft.app.views.classes.view import staleness, unscored_view
    from wordweft.core.messages import InputError

    job = Job([project], given)
    if which is not None:
        job.refuse(["kinds"], "with a class")
    opened = job.narrowed(job.load_project())
    view = job.follow(unscored_view(opened))
    found = None if which is None else find_class(view, which, given["side"])
    side = found[0].side if found else given["side"] or "source"
    made = job.follow(survey(opened, view))
    if (surveyed := made.sides.get(side)) is None:
        raise InputError(f"The {side} side has no classes.")
    job.terminal.notify([view.left_out, job.follow(staleness(opened))])
    if found:
        profile = job.follow(usages(opened, made))[side].profile(surveyed, found[1])
        job.terminal.print(_described(surveyed, found[1], profile))
    else:
        job.terminal.print(_outline(surveyed, given["kinds"] or BROAD_KINDS))


@click.command("merge-classes")
@options.project
@click.argument("first")
@click.argument("second")
@options.together(side_option, options.general)
def merge(project: Path, first: str, second: str, **given: Any) -> None:
    """Join the SECOND class to the FIRST. Each is a number, a name, or one of its words."""
    from wordweft.app.views.classes.regrouping import merge_classes

    _regroup(project, given, merge_classes, first, second)


@click.command("split-class")
@options.project
@click.argument("which", metavar="CLASS")
@click.argument("words", nargs=-1, metavar="[WORD...]")
@options.together(side_option, options.general)
def split(project: Path, which: str, words: tuple[str, ...], **given: Any) -> None:
    """Make a new class of some of a class's words. By default, of its best half.

    CLASS is a number, a name, or one of its words.
    """
    from wordweft.app.views.classes.regrouping import split_class

    _regroup(project, given, split_class, which, words or None)


def _regroup(path: Path, given: dict[str, Any], edit: Any, *arguments: object) -> None:
    """Make the edit, and print the classes that it changed with the perplexity that results."""
    from wordweft.app.cli.job import Job
    from wordweft.app.views.classes.view import open_classes, unscored_view

    job, lines = Job([path], given), []

    def change(project: "Project") -> "Work[Project]":
        edited = yield from edit(project, *arguments, given["side"])
        before, after = (yield from unscored_view(project)), (yield from open_classes(edited))
        for now in after.sides:
            then = before.side(now.side).of_word
            moved = then != now.of_word
            for number in sorted({*then[moved], *now.of_word[moved]} & {*now.numbers}):
                lines.append(f"{now.side} class {now.sketch(number, LISTED_WORDS)}\n")
        training, held_out, _ = after.clustering.perplexity
        tested = f"{held_out:.2f} held out, " if held_out else ""
        lines.append(f"Perplexity: {tested}{training:.2f} in training\n")
        return edited

    job.change(change)
    job.terminal.print(lines)


def _outline(surveyed: "SideSurvey", kinds: int) -> Iterator[str]:
    from wordweft.core.messages import counted

    for kind in surveyed.tree.cut(kinds):
        numbers = surveyed.tree.leaves(kind)
        yield f"Kind {surveyed.path(kind)}: {counted(len(numbers), 'class')}\n"
        yield from (f"  {_summary(surveyed, number)}\n" for number in numbers)


def _described(surveyed: "SideSurvey", number: int, profile: "Profile") -> Iterator[str]:
    from wordweft.core.tables.table import cell_text

    yield f"{surveyed.classes.side.title()} class {_summary(surveyed, number)}\n"
    for heading, items in profile.traits.items():
        if items:
            yield f"{heading}: {cell_text('; '.join(map(str, items)))}\n"
    for example in profile.examples:
        yield f"Example: {cell_text(example.text)}\n"


def _summary(surveyed: "SideSurvey", number: int) -> str:
    from wordweft.core.messages import counted
    from wordweft.core.tables.table import cell_text

    own, size = surveyed.classes, int(surveyed.classes.sizes[number])
    facts = [
        counted(size, "word"),
        f"uniformity {surveyed.uniformity[number]:.0%}" * (size > 1),
        "catch-all" * bool(surveyed.catch_all[number]),
        surveyed.commonest_tag([number]),
    ]
    words = " ".join(own.words(number, LISTED_WORDS))
    return cell_text(f"{own.label(number)} ({', '.join(filter(None, facts))}): {words}")
