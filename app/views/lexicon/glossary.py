"""The glossary as it is shown: beside a look-up, and as a whole."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.workflows.glossary import (
    glossary_of,
    pairs_to_check,
    verdict_on,
    with_terms,
)
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.lexicon.concordance import Occurrences, with_gaps
from wordweft.core.lexicon.edits import APPROVED, Status, Term
from wordweft.core.lexicon.forms import FormGroups, GroupedCorpus
from wordweft.core.lexicon.glossary import Check, Glossary, Usage, spelling_key, written
from wordweft.core.lexicon.lookup import Lookup
from wordweft.core.messages import counted
from wordweft.core.search.cql import is_cql
from wordweft.core.search.query import literal
from wordweft.core.tables.table import Table
from wordweft.core.work import Work, portion

SAMPLED = 40  # occurrences, to find how a term is usually written
HEADER = "Source", "Target", "Status", "Note", "Pairs", "Rendered", "Lacking"


@dataclass(frozen=True, eq=False)
class TermCheck:
    """What the glossary says of one word or phrase, and the pairs that do not follow it."""

    side: SideName
    word: str
    glossary: Glossary
    check: Check
    lacking: Occurrences  # one for each such pair

    @cached_property
    def has_approved(self) -> bool:
        return any(term.status == APPROVED for term in self.check.terms)

    @property
    def summary(self) -> str:
        pairs = counted(len(self.check.found.rows), "pair")
        if not self.has_approved:
            return f"No rendering of “{self.word}” is approved yet. It is in {pairs}."
        verb = "lacks" if len(self.lacking) == 1 else "lack"
        return f"Of {pairs} with “{self.word}”, {len(self.lacking):,} {verb} an approved rendering."

    def verdict(self, lookup: Lookup, rank: int) -> Term | None:
        if rank not in lookup.linked:
            return None
        return self.glossary.verdict(self.side, self.word, lookup.translation(rank))


def check_term(project: Project, side: SideName, word: str) -> Work[TermCheck]:
    glossary = yield from glossary_of(project)
    project.require_run()
    check = glossary.check(side, word, pairs_to_check(project))
    found, unmarked = check.found, np.zeros(len(check.found.rows), np.bool_)
    lines = Occurrences(glossary.grouped.index, project.counted_links, side, *found, unmarked)
    return TermCheck(side, word, glossary, check, lines.take(check.lacking))


def check_lookup(project: Project, lookup: Lookup) -> Work[TermCheck]:
    found = lookup.everywhere
    return check_term(project, found.side, citation(found, found.side))


def is_term(lookup: Lookup) -> bool:
    """Whether it is of one word or phrase, and not of a pattern or of CQL."""
    is_plain = literal(re.sub(r"\\(.)", r"\1", lookup.query)) == lookup.query
    return is_plain and len(lookup) > 0 and not is_cql(lookup.query)


def citation(found: Occurrences, name: SideName) -> str:
    """How a glossary writes their words on that side: one as its head, several as they stand.

    Of several wordings it takes the least inflected, with the capitals that it has in mid-sentence.
    """
    side, wordings = found.index.corpus.side(name), Counter[tuple[int, bool, str]]()
    for line in map(found.line, range(0, len(found), len(found) // SAMPLED + 1)):
        at = list(line.positions) if name == found.side else line.other_positions
        tokens, heads = side.tokens(line.row), [side.words[n] for n in side.words_in(line.row)]
        is_head = [spelling_key(tokens[n]) == spelling_key(heads[n]) for n in at]
        if len(at) == 1 and not is_head[0]:
            head = heads[at[0]]
            tokens[at[0]] = head.capitalize() if tokens[at[0]].istitle() else head
        if at[0] == 0 and not side.id_of.keeps_case:
            tokens[0] = side.id_of.spelt(tokens[0]) if is_head[0] else tokens[0].lower()
        wordings[sum(is_head) * (len(at) > 1), at[0] > 0, written([with_gaps(tokens, at)])] += 1
    return max(wordings, key=lambda each: (each[:2], wordings[each]))[2]


def judged(
    project: Project,
    groups: GroupedCorpus | None,
    lookup: Lookup,
    ranks: list[int],
    status: Status | None,
    whole_groups: bool,
) -> Project:
    """With these translations approved or rejected; or with no `status`, out of the glossary."""
    side, word = lookup.everywhere.side, citation(lookup.everywhere, lookup.everywhere.side)
    glossary = Glossary(project.lexicon_edits.glossary, groups) if groups else None
    other, new, gone = OTHER_SIDE[side], list[Term](), list[Term]()
    for rank in ranks:
        rendering = citation(lookup.occurrences(rank), other)
        coming, going = verdict_on(glossary, side, word, rendering, status, whole_groups)
        new, gone = new + coming, gone + going
    return with_terms(project, new, gone)


def usage_of(project: Project) -> Work[list[Usage]]:
    if not project.lexicon_edits.glossary:
        return []
    glossary = yield from portion(glossary_of(project), 0, 0.5)
    return (yield from portion(glossary.usage(pairs_to_check(project)), 0.5, 1))


def glossary_table(usage: list[Usage]) -> Table:
    return Table("Glossary", HEADER, ((*term, *counts) for term, *counts in usage))


def renderings_table(found: TermCheck) -> Table:
    own = zip(found.check.terms, found.check.rendered, strict=True)
    rows = ((t.side(OTHER_SIDE[found.side]), t.status, int(m.sum()), t.note) for t, m in own)
    return Table(f"Renderings of {found.word}", ("Rendering", "Status", "Pairs", "Note"), rows)


def forms_table(groups: FormGroups, head: str | None = None) -> Table:
    """Of one group, or of every word."""
    chosen = [(head, groups.members(head))] if head else groups.every_group()
    rows = ((name, each.word, each.tokens) for name, members in chosen for each in members)
    return Table("Forms", ("Head", "Form", "Count"), rows)
