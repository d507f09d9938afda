"""Joins that the links suggest, to accept or to dismiss."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from wordweft.app.project.project import Project
from wordweft.app.workflows.editing import regroup_everywhere
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.lexicon.joins import Join, suggest_joins
from wordweft.core.messages import InputError
from wordweft.core.tables.table import Table
from wordweft.core.text.splitting import Regrouping
from wordweft.core.words.identity import token_key
from wordweft.core.work import Work, in_turn

HEADER = "Side", "Tokens", "Translation", "Together", "Occurrences", "Pair", "Example"
CONTEXT = 30  # characters on each hand, in an example


def suggested(
    project: Project, side: SideName | None = None, threads: int | None = None
) -> Work[list[Join]]:
    """By the run on view, with the user's corrections. The surest first."""
    return undismissed(project, (yield from every_join(project, side, threads)))


def every_join(
    project: Project, side: SideName | None = None, threads: int | None = None
) -> Work[list[Join]]:
    names, project = [side] if side else SIDES, project.widened
    works = [suggest_joins(project.corpus, project.counted_links, name, threads) for name in names]
    return sorted(chain(*(yield from in_turn(works))), key=lambda join: -join.score)


def undismissed(project: Project, joins: Iterable[Join]) -> list[Join]:
    dismissed = set(project.dismissed_joins)
    return [join for join in joins if rule_for(join) not in dismissed]


def rule_for(join: Join) -> Regrouping:
    return Regrouping(join.side, tuple(map(token_key, join.tokens)))


def named(joins: Iterable[Join], texts: Iterable[str]) -> list[Regrouping]:
    """The suggestions that have those tokens, on either side. Spaces make no difference."""
    by_text: dict[str, list[Regrouping]] = {}
    for rule in map(rule_for, joins):
        by_text.setdefault("".join("".join(rule.tokens).split()), []).append(rule)
    rules = []
    for text in texts:
        if not (found := by_text.get("".join(map(token_key, text.split())))):
            raise InputError(f"“{text}” is not among the suggested joins.")
        rules += found
    return rules


def accept(project: Project, rules: Iterable[Regrouping]) -> Work[Project]:
    """The longest are joined first, or a shorter one would take their tokens."""
    ordered = sorted(dict.fromkeys(rules), key=lambda rule: -len(rule.tokens))
    return (yield from regroup_everywhere(project, *ordered)) if ordered else project


def dismiss(project: Project, rules: Iterable[Regrouping]) -> Project:
    dismissed = dict.fromkeys((*project.dismissed_joins, *rules))
    return replace(project, dismissed_joins=tuple(dismissed))


def example(project: Project, join: Join) -> str:
    """Its sentence, with the tokens in brackets."""
    stop = join.position + len(join.tokens)
    text, _, spans = project.text.wording(join.row)[SIDES.index(join.side)]
    first, last = spans[join.position][0], spans[stop - 1][1]
    before = "…" * (first > CONTEXT) + text[max(first - CONTEXT, 0) : first]
    after = text[last : last + CONTEXT] + "…" * (last + CONTEXT < len(text))
    return f"{before}[{text[first:last]}]{after}"


def joins_table(project: Project, joins: Iterable[Join]) -> Table:
    rows = (
        (
            *(join.side, " ".join(join.tokens), join.translation, join.together, join.occurrences),
            *(project.text.label(join.row), example(project, join)),
        )
        for join in joins
    )
    return Table("Suggested joins", HEADER, rows)
