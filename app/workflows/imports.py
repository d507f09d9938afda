"""Bring other tools' and people's files into a project: links, gold, a dictionary."""

from dataclasses import replace
from itertools import product
from pathlib import Path

from wordweft.app.project.gold import Gold
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import IMPORTED, Run
from wordweft.app.workflows import provenance
from wordweft.app.workflows.fitting import is_reversed
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.links.ids import lies_with_tokens
from wordweft.core.formats.links.reading import read_gold, read_links
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work

LONGEST_ENTRY = 5  # words a side; a longer one is a sentence, and says little of any word


def links(project: Project, path: Path) -> Work[Run]:
    found = yield from read_links(path, project.corpus)
    taught = provenance.lessons_in(project, found)
    run = Run.of(project.text, Alignment.given(found), IMPORTED + path.name)
    return replace(run, taught=taught, inputs=(Input.of(path),))


def gold(
    project: Project, path: Path, base: int | None = None, swapped: bool | None = None
) -> Work[tuple[Gold, tuple[Notice, ...]]]:
    compared = project.own_links.links if project.run else None
    found = yield from read_gold(path, project.corpus, base, swapped, compared)
    standard = Gold(found.name, found.rows, found.links, tuple(map(Input.of, found.files)))
    whole = len(found.rows) == len(project.corpus)
    if whole or not found.by_id:  # by id come the checked pairs, which may well be as a model's
        exported = whole and lies_with_tokens(found.files[0])
        if maker := (yield from provenance.maker_of(project, standard, exported)):
            raise InputError(
                f"{found.name} holds a model's links (those of {maker.title}), so it is no gold. "
                "To use your checked pairs as gold, export only those (--only checked)."
            )
    return standard, found.notices


def dictionary(
    project: Project, path: Path
) -> Work[tuple[tuple[tuple[str, str], ...], tuple[Notice, ...]]]:
    """The word pairs of a two-column file. A short phrase pairs all its words.

    Words that the corpus lacks are kept: they teach their inflected forms.
    """
    entries, notices = yield from read_dictionary(path, project.reading_options)
    source, target = project.corpus.source.id_of, project.corpus.target.id_of
    short = [entry for entry in entries if max(map(len, entry)) <= LONGEST_ENTRY]
    written = [pair for entry in short for pair in product(*entry)]
    pairs = tuple(dict.fromkeys((source.spelt(e), target.spelt(f)) for e, f in written))
    columns = {name: [pair[n] for pair in written] for n, name in enumerate(SIDES)}
    if not any(e in source or f in target for e, f in pairs) or is_reversed(
        columns, project.corpus
    ):
        raise InputError(
            f"The entries of {path.name} do not fit this corpus. Its first column must be "
            "in the source language, and its second in the target language."
        )
    if long := len(entries) - len(short):
        text = (
            f"{path.name}: left out {counted(long, 'line')} of over {LONGEST_ENTRY} words a side."
        )
        notices += (Notice(text),)
    return pairs, notices
