"""Correct links, and change the text. Changed pairs get links from the runs' models at once.

Rows and token positions count from 0. Work that no longer fits is told of, and `flagged` lists it.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordweft.app.api.calling import FilePath, paths_of, provide, warn, with_keywords
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents, editing, flags, imports, joins, pipeline, word_lists
from wordweft.app.workflows.correcting import checked_as
from wordweft.core.corpus.corpus import SideName
from wordweft.core.formats.options import ReadOptions
from wordweft.core.links.links import Link
from wordweft.core.messages import InputError
from wordweft.core.text.splitting import Regrouping
from wordweft.core.work import finish


def correct(project: Project, row: int, links: Iterable[tuple[int, int] | Link]) -> Project:
    """The project with that pair checked, with just these (source, target) links."""
    row = project.text.require_row(row)
    review = checked_as(project.review(row), project.model_links_in(row), links)
    return project.with_review(row, review)


def set_text(project: Project, row: int, side: SideName, text: str) -> Project:
    """The project with one side of a pair retyped."""
    return settled(project, editing.set_text(project, row, side, text))


def join_tokens(
    project: Project, row: int, side: SideName, start: int, stop: int, *, everywhere: bool = False
) -> Project:
    """The project with the tokens from `start` up to `stop` as one."""
    rule = editing.joining(project, row, side, start, stop)
    return settled(project, _regrouped(project, row, start, rule, everywhere))


def split_token(
    project: Project,
    row: int,
    side: SideName,
    position: int,
    pieces: Sequence[str],
    *,
    everywhere: bool = False,
) -> Project:
    """The project with that token as these pieces, such as `["can", "not"]`."""
    rule = editing.cutting(project, row, side, position, pieces)
    return settled(project, _regrouped(project, row, position, rule, everywhere))


def split_pair(project: Project, row: int, source: int, target: int) -> Project:
    """The project with that pair as two, the second of which begins with those tokens."""
    return settled(project, editing.split_pair(project, row, source, target))


def merge_pairs(project: Project, row: int) -> Project:
    """The project with that pair and the next as one."""
    return settled(project, editing.merge_pairs(project, row))


def insert_pair(project: Project, row: int, source: str, target: str) -> Project:
    """The project with a new pair as that row."""
    return settled(project, editing.insert_pair(project, row, source, target))


def delete_pair(project: Project, row: int) -> Project:
    return settled(project, editing.delete_pair(project, row))


def retokenise(project: Project, options: ReadOptions | None = None, **settings: Any) -> Project:
    """The project with its words split anew: by `options`, or as now but for the keywords."""
    if others := settings.keys() - editing.SPLITTING_OPTIONS:
        choices = ", ".join(editing.SPLITTING_OPTIONS)
        raise InputError(f"{min(others)!r} is no setting of tokenising. Choose from: {choices}.")
    options = with_keywords(options or editing.splitting_options(project), settings)
    return settled(project, finish(editing.retokenise(project, options)))


def use_word_list(project: Project, words: FilePath | Iterable[str] | None) -> Project:
    """The project with each of these words, or those of this file, as one token. None drops it."""
    if words is None:
        return settled(project, finish(word_lists.without_word_list(project)))
    given = Path(words) if isinstance(words, str | os.PathLike) else _strings(words)
    after, notices = finish(word_lists.with_word_list(project, given))
    warn(notices)
    return settled(project, after)


def use_dictionary(project: Project, path: FilePath) -> Project:
    """The project with a dictionary, which guides the splitting now and the next training."""
    after, notices = finish(imports.with_dictionary(project, *paths_of([path])))
    warn(notices)
    return settled(project, after)


def accept_joins(project: Project, chosen: Iterable[str | Mapping[str, Any]]) -> Project:
    """The project with these rows of `suggested_joins`, or their `tokens`, joined everywhere."""
    return settled(project, finish(joins.accept(project, _suggested(project, chosen))))


def dismiss_joins(project: Project, chosen: Iterable[str | Mapping[str, Any]]) -> Project:
    """The project in which they are not suggested again."""
    return joins.dismiss(project, _suggested(project, chosen))


def swap_sides(project: Project) -> Project:
    return project.swapped()


def add(
    project: Project, *paths: FilePath, options: ReadOptions | None = None, **settings: Any
) -> Project:
    """The project with more documents, split into words as its own are."""
    options = provide(with_keywords(options or ReadOptions(), settings))
    return settled(project, finish(documents.add(project, paths_of(paths), options)))


def replace_document(
    project: Project,
    name: str,
    *paths: FilePath,
    options: ReadOptions | None = None,
    **settings: Any,
) -> Project:
    """The project with that document's revised version in its place."""
    options = provide(with_keywords(options or ReadOptions(), settings))
    work = documents.replace_document(project, name, paths_of(paths), options)
    return settled(project, finish(work))


def remove_document(project: Project, name: str) -> Project:
    return settled(project, documents.remove(project, name))


def dismiss_flags(project: Project) -> Project:
    """Accept every flagged pair as it now stands, and let go of the work on what is gone."""
    for item in flags.flagged(project):
        project = flags.dismiss(project, item)
    return project


def _strings(words: Iterable[str]) -> list[str]:
    listed = list(words) if isinstance(words, Iterable) else [words]
    if not all(isinstance(word, str) for word in listed):
        raise InputError("Give the path of a word list, or a list of strings.")
    return listed


def _suggested(project: Project, chosen: Iterable[str | Mapping[str, Any]]) -> list[Regrouping]:
    found, rules = finish(joins.suggested(project)), []
    for each in [chosen] if isinstance(chosen, str | Mapping) else chosen:
        row = each if isinstance(each, Mapping) else {"tokens": each}
        own = [join for join in found if row.get("side", join.side) == join.side]
        rules += joins.named(own, [str(row.get("tokens"))])
    return rules


def _regrouped(project: Project, row: int, at: int, rule: Regrouping, everywhere: bool) -> Project:
    if everywhere:
        return finish(editing.regroup_everywhere(project, rule))
    return editing.regroup_here(project, row, at, rule)


def settled(before: Project, after: Project) -> Project:
    after = finish(pipeline.caught_up(after))
    warn(flags.news(before, after), depth=1)
    return after
