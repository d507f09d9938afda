"""Bring other tools' and people's files into a project: links, gold, a dictionary."""

from itertools import product
from pathlib import Path

from wordweft.app.project import Gold, Project
from wordweft.app.runs import Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.link_files import read_gold, read_links
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work

LONGEST_ENTRY = 5  # words a side; a longer one is a sentence, and says little of any word


def links(project: Project, path: Path) -> Work[Run]:
    found = yield from read_links(path, project.corpus)
    return Run(Alignment.given(found), f"links from {path.name}")


def gold(
    project: Project, path: Path, base: int | None = None, swapped: bool | None = None
) -> Work[tuple[Gold, tuple[Notice, ...]]]:
    compared = project.run.alignment.links if project.run else None
    found = yield from read_gold(path, project.corpus, base, swapped, compared)
    return Gold(path.name, found.rows, found.links), found.notices


def dictionary(
    project: Project, path: Path
) -> Work[tuple[tuple[tuple[str, str], ...], tuple[Notice, ...]]]:
    """The word pairs of a two-column file. A short phrase pairs all its words.

    Words that the corpus lacks are kept: they teach their inflected forms.
    """
    entries, notices = yield from read_dictionary(path, project.origin.splitting)
    source, target = project.corpus.source.id_of, project.corpus.target.id_of
    short = [entry for entry in entries if max(map(len, entry)) <= LONGEST_ENTRY]
    pairs = tuple(dict.fromkeys(pair for entry in short for pair in product(*entry)))
    fitting = sum(e in source or f in target for e, f in pairs)
    if not fitting or sum(f in source or e in target for e, f in pairs) > 2 * fitting:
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
