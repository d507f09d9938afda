"""Splitting a project's text by the user's word list and dictionary."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.core.formats.lexicons.words import read_words
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.text.resplitting import retokenise
from wordweft.core.text.segments import GIVEN
from wordweft.core.text.splitting import Splitting
from wordweft.core.words.lines import cleaned
from wordweft.core.words.listed import WordList
from wordweft.core.work import Work, portion, waiting


def with_word_list(
    project: Project, words: Path | Iterable[str]
) -> Work[tuple[Project, list[Notice]]]:
    """The list takes the place of any earlier one."""
    if not has_raw_text(project):
        raise InputError(
            "This text came split into tokens, which a word list does not change. Join tokens "
            "everywhere instead."
        )
    name, notices, inputs = "The word list", list[Notice](), tuple[Input, ...]()
    if isinstance(words, Path):
        name, inputs = words.name, (Input.of(words),)
        words, notices = yield from portion(read_words(words), 0, 0.05)
    listed = yield from waiting("Reading", 0.05, lambda: WordList.of(map(cleaned, words)))
    if not listed:
        raise InputError(f"{name} has no word. Give a word or a term on each line.")
    splitting = replace(project.text.splitting, word_list=listed)
    after = yield from portion(split_by(project, splitting), 0.1, 1)
    if after is not project and np.array_equal(project.text.editions, after.text.editions):
        notices.append(Notice(f"{name} has {counted(len(listed), 'word')}, and changes no pair."))
    return replace(after, word_list_inputs=inputs), notices


def without_word_list(project: Project) -> Work[Project]:
    return split_by(project, replace(project.text.splitting, word_list=None))


def without_dictionary(project: Project) -> Work[Project]:
    splitting = replace(project.text.splitting, headwords=(None, None))
    return replace((yield from split_by(project, splitting)), dictionary=())


def listed_as(project: Project, other: Splitting) -> Work[Project]:
    """New text, split by the lists of the corpus that a model or classes came from."""
    lists = replace(project.text.splitting, word_list=other.word_list, headwords=other.headwords)
    return (yield from split_by(project, lists)) if has_raw_text(project) else project


def split_by(project: Project, splitting: Splitting) -> Work[Project]:
    """For other lists. That is no edit of the text: the same files would give it again."""
    if splitting == project.text.splitting:
        return project
    after = project.with_text((yield from retokenise(project.text, splitting)))
    return replace(after, text=replace(after.text, is_edited=project.text.is_edited))


def has_raw_text(project: Project) -> bool:
    given = (batch.tokenising[start:stop] & GIVEN for batch, start, stop in project.text.pieces)
    return not (project.text.splitting.tokenised or all(map(np.all, given)))
