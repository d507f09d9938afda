"""The commands for grouped forms and for the glossary."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError

if TYPE_CHECKING:
    from wordweft.app.project.project import Project
    from wordweft.core.work import Work

side_option = options.choice("--side", ("source", "target"), "That of WORD. Default: where it is.")


@click.command("forms")
@options.project
@click.argument("word", required=False)
@side_option
@click.option("--join", metavar="WORD", help="Bring that word's group into this one.")
@click.option("--part", multiple=True, metavar="FORM", help="Make a group of these forms.")
@click.option("--move-to", metavar="WORD", help="Put the form WORD into that word's group.")
@click.option("--name", metavar="HEAD", help="Call the group so.")
@options.flag("--reset", help="Forget your changes to this group; with no WORD, to the side.")
@click.option(
    "--language", metavar="CODE", help="Group the side by this language's lemmas, stem, or auto."
)
@options.general
def forms(project: Path, word: str | None, **given: Any) -> None:
    """List the forms that are grouped under WORD, or under every word, and change the groups."""
    from wordweft.app.cli.job import Job
    from wordweft.app.views.lexicon.glossary import forms_table
    from wordweft.app.workflows import forms

    job = Job([project], given)
    changes = job.request.given("join", "part", "move_to", "name", "reset", "language")
    if len(changes) > 1:
        raise InputError(f"Give one change at a time, not {' and '.join(changes)}.")
    if word is None:
        job.refuse(["join", "part", "move_to", "name"], "without a word")
        job.refuse([] if given["side"] else ["reset", "language"], "without --side")

    def change(opened: "Project") -> "Work[Project]":
        if given["language"] and word is None:
            return forms.with_language(opened, given["side"], given["language"])
        groups, head = yield from forms.group_of(opened, word, given["side"])
        if given["reset"] or word is None or head is None:
            return forms.reset(opened, groups, head)
        if given["part"]:
            parted = forms.members_named(groups, head, given["part"])
            return forms.part(opened, groups, head, parted)
        if given["move_to"] is not None:
            moved = forms.members_named(groups, head, [word])
            return forms.move(opened, groups, head, moved, given["move_to"])
        if given["join"] is not None:
            return forms.join(opened, groups, head, given["join"])
        return forms.rename(opened, groups, head, given["name"])

    if word is not None:
        job.refuse(["language"], "with a word")
    if changes:
        job.change(change)
        return
    groups, head = job.follow(forms.group_of(job.load_project(), word, given["side"]))
    job.terminal.remark(f"The {groups.name}'s forms are grouped {groups.method}.")
    job.terminal.print_table(forms_table(groups, head))


@click.command("glossary")
@options.project
@click.argument("words", nargs=-1, metavar="[WORD...]")
@side_option
@click.option("--approve", multiple=True, metavar="RENDERING", help="Of WORD, with its forms.")
@click.option("--reject", multiple=True, metavar="RENDERING", help="The same.")
@click.option("--withdraw", multiple=True, metavar="RENDERING", help="Take it out of the glossary.")
@click.option("--note", metavar="TEXT", help="For the renderings that are approved or rejected.")
@options.path("--read", help="Add the entries of a table, a TBX file or a LIFT file.")
@options.path("--out", help="Write the pairs that lack an approved rendering of WORD, as a table.")
@options.together(options.where, options.general)
def glossary(project: Path, words: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Approve or reject renderings of WORD, or list the pairs that lack an approved one.

    With no WORD, print the whole glossary with its counts.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.views.lexicon import glossary as views
    from wordweft.app.workflows import glossary
    from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status
    from wordweft.core.lexicon.tables import concordance_table
    from wordweft.core.tables.registry import table_chunks

    job, word = Job([project], given), " ".join(words).strip()
    verdicts: dict[str, Status | None] = {"approve": APPROVED, "reject": REJECTED, "withdraw": None}
    job.refuse(
        ["read"] if word else [*verdicts, "side", "out"],
        "with a word" if word else "without a word",
    )
    job.refuse([] if given["approve"] or given["reject"] else ["note"], "without a verdict")

    def change(opened: "Project") -> "Work[Project]":
        if given["read"]:
            opened, notices = yield from glossary.with_file(opened, given["read"])
            job.terminal.notify(notices)
            return opened
        side = yield from glossary.side_of(opened, word, given["side"])
        for option, status in verdicts.items():
            for text in given[option]:
                opened = yield from glossary.judge(opened, side, word, text, status, given["note"])
        return opened

    if job.request.given("read", *verdicts):
        job.refuse(["where", "out"], "while the glossary is changed")
        job.change(change)
        return
    opened = job.narrowed(job.load_project())
    if not word:
        job.terminal.print_table(views.glossary_table(job.follow(views.usage_of(opened))))
        return
    side = job.follow(glossary.side_of(opened, word, given["side"]))
    found = job.follow(views.check_term(opened, side, word))
    lacking = concordance_table(found.lacking, f"Pairs that lack an approved rendering of {word}")
    if out:
        job.write(opened, {out: table_chunks(lacking, out.suffix)})
    job.terminal.print([f"{found.summary} {opened.left_out}".strip(), "\n\n"])
    job.terminal.print_table(views.renderings_table(found))
    if found.has_approved and len(found.lacking) and not out:
        job.terminal.print(["\n", *table_chunks(lacking, ".tsv")])
