"""A project as queries see it."""

from dataclasses import replace
from functools import partial

import numpy as np

from wordweft.app.project.edits import with_moves
from wordweft.app.project.project import Project
from wordweft.app.workflows.forms import grouped
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import SideName
from wordweft.core.lexicon.forms import GroupedCorpus
from wordweft.core.search.cql import looks_like_cql
from wordweft.core.search.index import CorpusIndex, WordClasses, build_index
from wordweft.core.search.matching import reading, single_forms
from wordweft.core.work import Work, finish


def index_of(project: Project, group_forms: bool = False) -> Work[CorpusIndex]:
    """With its layers, and its classes and links as the user has left them."""
    groups = (yield from grouped(project)) if group_forms else None
    index = groups.index if groups else (yield from build_index(project.corpus))
    return replace(
        index,
        layers=project.text.whole.layers,
        classes=partial(_classes, project, groups) if project.grouping else None,
        links=(lambda *rows: project.counted_links.corrected(*rows)) if project.run else None,
    )


def words_by_cql(project: Project | None, text: str) -> dict[SideName, Longs] | None:
    """For a box that finds words: the ids of those that the text finds, if it is CQL."""
    if project is None or not looks_like_cql(text):
        return None
    if reading(index := finish(index_of(project)), text) is None:
        return None
    found = single_forms(index, text).items()
    return {name: np.unique(index.corpus.side(name).word_of_form[forms]) for name, forms in found}


def query_state(project: Project) -> object:
    """Equal for two projects if every query finds the same in both."""
    grouping = project.grouping
    return project.link_state(), grouping, grouping and project.class_edits(grouping)


def _classes(project: Project, groups: GroupedCorpus | None, side: SideName) -> WordClasses:
    from wordweft.core.formats.classes import FIRST_CLASS  # the readers would slow a look-up

    grouping, corpus = project.require_grouping(), project.corpus
    (made, known), edits = grouping.on(corpus), project.class_edits(grouping)
    placed = known[side] & (corpus.side(side).counts_in(project.counted) > 0)
    ids = corpus.side(side).id_of
    placed[[ids[p.word] for p in edits.placements if p.side == side and p.word in ids]] = True
    of_word = np.where(placed, with_moves(corpus, made, edits).classes(side) + FIRST_CLASS, -1)
    names = {each.number + FIRST_CLASS: each.name for each in edits.names if each.side == side}
    words = groups.side(side).analysis.word_ids if groups else corpus.side(side).word_of_form
    return WordClasses(of_word.astype(np.int32), names, words)
