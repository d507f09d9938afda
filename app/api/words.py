"""Grouped forms and the glossary. With no `side`, a word is of the language that has more of it."""

from collections.abc import Iterable

from wordweft.app.api.calling import FilePath, paths_of, warn
from wordweft.app.api.tables import Rows, rows_of
from wordweft.app.project.project import Project
from wordweft.app.views.lexicon import glossary as views
from wordweft.app.workflows import forms as regrouping
from wordweft.app.workflows import glossary as terms
from wordweft.app.workflows.narrowing import Where, narrowed
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status
from wordweft.core.lexicon.forms import FormGroups
from wordweft.core.lexicon.tables import concordance_table
from wordweft.core.work import finish


def forms(project: Project, word: str | None = None, side: SideName | None = None) -> Rows:
    """The forms in a word's group, or in every group of a side."""
    return rows_of(views.forms_table(*finish(regrouping.group_of(project, word, side))))


def group_forms_by(project: Project, side: SideName, language: str | None) -> Project:
    """The project with that side grouped by a language's lemmas, by "stem", or as fits (None)."""
    return regrouping.with_language(project, require_side(side), language)


def move_form(project: Project, form: str, to: str, side: SideName | None = None) -> Project:
    """The project with that form in the group of `to`, or in a new group of that name."""
    groups, head = _group(project, form, side)
    return regrouping.move(
        project, groups, head, regrouping.members_named(groups, head, [form]), to
    )


def join_forms(project: Project, word: str, other: str, side: SideName | None = None) -> Project:
    """The project with the group of `other` in that of `word`."""
    return regrouping.join(project, *_group(project, word, side), other)


def part_forms(
    project: Project, word: str, forms: str | Iterable[str], side: SideName | None = None
) -> Project:
    """The project with these forms of the word's group as a group of their own."""
    groups, head = _group(project, word, side)
    parted = regrouping.members_named(groups, head, [forms] if isinstance(forms, str) else forms)
    return regrouping.part(project, groups, head, parted)


def name_forms(project: Project, word: str, head: str, side: SideName | None = None) -> Project:
    """The project with the word's group called `head`."""
    return regrouping.rename(project, *_group(project, word, side), head)


def reset_forms(project: Project, word: str | None = None, side: SideName | None = None) -> Project:
    """The project without the user's changes to the word's group, or to a side's groups."""
    return regrouping.reset(project, *finish(regrouping.group_of(project, word, side)))


def approve(
    project: Project,
    word: str,
    rendering: str,
    note: str | None = None,
    side: SideName | None = None,
) -> Project:
    """The project with that rendering of a word or phrase approved, in all their forms."""
    return _judged(project, side, word, rendering, APPROVED, note)


def reject(
    project: Project,
    word: str,
    rendering: str,
    note: str | None = None,
    side: SideName | None = None,
) -> Project:
    return _judged(project, side, word, rendering, REJECTED, note)


def withdraw(project: Project, word: str, rendering: str, side: SideName | None = None) -> Project:
    """The project with that rendering out of the glossary."""
    return _judged(project, side, word, rendering, None, None)


def use_glossary(project: Project, path: FilePath) -> Project:
    """The project with the entries of a table, a TBX file or a LIFT file in its glossary."""
    after, notices = finish(terms.with_file(project, *paths_of([path])))
    warn(notices)
    return after


def glossary(project: Project, *, where: Where = None) -> Rows:
    """Every entry, with the pairs that have its source, its target too, and no approved one."""
    return rows_of(views.glossary_table(finish(views.usage_of(narrowed(project, where)))))


def lacking(
    project: Project, word: str, side: SideName | None = None, *, where: Where = None
) -> Rows:
    """The pairs that have the word or phrase, and none of its approved renderings."""
    project = narrowed(project, where)
    found = finish(views.check_term(project, finish(terms.side_of(project, word, side)), word))
    warn([project.left_out, found.summary * (not found.has_approved)])
    return rows_of(concordance_table(found.lacking))


def _group(project: Project, word: str, side: SideName | None) -> tuple[FormGroups, str]:
    groups, head = finish(regrouping.group_of(project, str(word), side))
    assert head is not None
    return groups, head


def _judged(
    project: Project,
    side: SideName | None,
    word: str,
    rendering: str,
    status: Status | None,
    note: str | None,
) -> Project:
    side = finish(terms.side_of(project, word, side))
    return finish(terms.judge(project, side, word, rendering, status, note))
