"""The tree of classes as rows: broad kinds that open into narrower ones, and then into classes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from wordweft.app.views.classes.rows import GLIMPSED_WORDS, Glimpse, Rows
from wordweft.app.views.classes.survey import BROAD_KINDS, SideSurvey, Survey
from wordweft.app.views.classes.view import SideClasses, partners_by
from wordweft.core.cluster.tree import Tree

NARROWER_KINDS = 6  # that a kind opens into, at most
FIGURE_WORDS = 6


class Twig(NamedTuple):
    """A row's first cell."""

    glimpse: Glimpse
    depth: int
    is_open: bool | None  # None for a class

    def __str__(self) -> str:
        return str(self.glimpse)


class Dendrogram(NamedTuple):
    """Node n is leaf n, and the joins are numbered on from the last leaf."""

    leaves: list[tuple[str, list[str]]]  # from top to bottom: a label and some words
    joins: list[tuple[int, int, float]]  # two nodes and their height


@dataclass(frozen=True, eq=False)
class Outline:
    """A row's number is its node's in the tree."""

    rows: Rows
    surveyed: SideSurvey
    across: Tree | None  # the other side's
    opened: frozenset[int] = frozenset()

    @classmethod
    def of(cls, rows: Rows, survey: Survey) -> Self:
        other = survey.sides.get(rows.other.side)
        return cls(rows, survey.sides[rows.own.side], other.tree if other else None)

    @property
    def tree(self) -> Tree:
        return self.surveyed.tree

    @cached_property
    def depths(self) -> dict[int, int]:
        """Of the rows on view, from top to bottom."""
        depths, waiting = {}, [(node, 0) for node in reversed(self.parts(None))]
        while waiting:
            node, depth = waiting.pop()
            depths[node] = depth
            if node in self.opened:
                waiting += [(part, depth + 1) for part in reversed(self.parts(node))]
        return depths

    def parts(self, kind: int | None) -> list[int]:
        return self.tree.cut(BROAD_KINDS if kind is None else NARROWER_KINDS, kind)

    def is_kind(self, node: int) -> bool:
        return node >= self.tree.width

    def row_above(self, node: int) -> int | None:
        """The kind that a row stands under."""
        rows, depth = list(self.depths), self.depths[node]
        return next((n for n in reversed(rows[: rows.index(node)]) if self.depths[n] < depth), None)

    def toggling(self, kind: int) -> Self:
        return replace(self, opened=self.opened ^ {kind})

    def revealing(self, numbers: Iterable[int]) -> Self:
        """With every kind open that holds one of those classes."""
        held = set(numbers)
        for node, children in enumerate(self.tree.merges.tolist(), self.tree.width):
            if held.intersection(children):
                held.add(node)
        return replace(self, opened=self.opened.union(filter(self.is_kind, held)))

    def following(self, earlier: "Outline") -> Self:
        """With the classes on view that were so before an edit changed the tree."""
        return self.revealing(
            earlier.depths.keys() & earlier.rows.own.numbers & {*self.rows.numbers}
        )

    def twig(self, node: int) -> Twig:
        if not self.is_kind(node):
            return Twig(self.rows.glimpse(node), self.depths[node], None)
        glimpse = glimpse_of_kind(self.rows.own, self.tree.leaves(node))
        return Twig(glimpse, self.depths[node], node in self.opened)

    def partners(self, node: int) -> list[Glimpse]:
        """A class's are classes, and a kind's are the other side's broad kinds."""
        if not self.is_kind(node) or self.across is None:
            return [] if self.is_kind(node) else self.rows.partners(node)
        ties = self.rows.own.ties[self.tree.leaves(node)].sum(axis=0)
        kinds = list(map(self.across.leaves, self.across.cut(BROAD_KINDS)))
        shares = np.array([ties[kind].sum() for kind in kinds]) / max(ties.sum(), 1)
        return [
            replace(glimpse_of_kind(self.rows.other, kinds[kind]), share=share)
            for kind, share in partners_by(shares)
        ]

    def dendrogram(self) -> Dendrogram:
        """Down to the rows on view."""
        own, tree = self.rows.own, self.tree
        ends = [node for node in self.depths if node not in self.opened]
        places, joins = {node: place for place, node in enumerate(ends)}, []
        for node, (first, second) in enumerate(tree.merges.tolist(), tree.width):
            if first in places:
                joins.append((places[first], places[second], tree.height(node)))
                places[node] = len(places)
        glimpses = (glimpse_of_kind(own, tree.leaves(node)) for node in ends)
        return Dendrogram([(_caption(g), g.words[:FIGURE_WORDS]) for g in glimpses], joins)


def glimpse_of_kind(classes: SideClasses, numbers: list[int]) -> Glimpse:
    """The commonest words of some classes."""
    words = np.concatenate([classes.members(number)[:GLIMPSED_WORDS] for number in numbers])
    glimpse = Glimpse.of(
        classes, numbers[0], words[np.argsort(-classes.counts[words], kind="stable")]
    )
    return replace(glimpse, with_classes=tuple(numbers[1:]))


def _caption(glimpse: Glimpse) -> str:
    """A bare number would read as a number of classes."""
    return f"class {glimpse.label}" if glimpse.label.isdecimal() else glimpse.label
