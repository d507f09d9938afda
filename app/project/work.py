"""All in a project that came from the user, and so could not be computed again."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import IMPORTED

BROUGHT = "gold", "a dictionary", "a word list", "imported links", "imported classes"


class Item(NamedTuple):
    kind: str
    which: Hashable


def work_in(project: Project) -> dict[Item, tuple[Input, ...]]:
    """Each item with the files that it was read from, if any. It reads no array."""
    gold, dictionary, words, links, classes = BROUGHT
    items: dict[Item, tuple[Input, ...]] = {
        Item("corrections or notes", id): () for id in project.edits.reviews
    }
    for colleague in project.team.colleagues:
        items[Item("colleagues' work", colleague.name)] = ()
    if project.text.is_edited:
        items[Item("changes to the text", None)] = ()
    if kept := project.kept_gold:
        items[Item(gold, (kept.name, len(kept.links.source)))] = kept.inputs
    if project.dictionary:
        entries = frozenset(map(frozenset, project.dictionary))  # whichever way round
        items[Item(dictionary, entries)] = project.dictionary_inputs
    if listed := project.text.splitting.word_list:
        items[Item(words, listed)] = project.word_list_inputs
    if project.dismissed_joins:
        items[Item("dismissed joins", None)] = ()
    for term in project.lexicon_edits.glossary:
        items[Item("a glossary", frozenset(term[:2]))] = ()
    if project.lexicon_edits.placements or any(project.lexicon_edits.languages):
        items[Item("grouped forms", None)] = ()
    for run in project.runs:
        if run.name:
            items[Item("names of runs", run.key)] = ()
        if run.origin.startswith(IMPORTED):
            items[Item(links, run.key)] = run.inputs
        for grouping in run.groupings:
            said = project.class_edits(grouping)
            if replace(said, companies=said.lost_names) != ClassEdits():
                items[Item("class names or pins", grouping.key)] = ()
            if grouping.origin:
                items[Item(classes, grouping.key)] = grouping.inputs
    return items
