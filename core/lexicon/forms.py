"""Forms grouped under one word: a corpus whose words are the heads of the groups.

Its tokens and links are those of the plain corpus, so whatever counts words can count groups.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.annotations import Layer
from wordweft.core.corpus.corpus import Corpus, Side, SideName
from wordweft.core.lexicon.edits import FormPlacement
from wordweft.core.lexicon.lemmatiser import NAMES
from wordweft.core.search.index import CorpusIndex, SideIndex, build_index, forms_by_word
from wordweft.core.words.identity import WordIds, words_of
from wordweft.core.work import Work

Way = Literal["lemmas", "library", "stem", "none"]
WAYS: dict[Way, str] = {
    "lemmas": "by the corpus's lemmas",
    "library": "by the {} lemmatiser",
    "stem": "by shared stem and translation",
    "none": "not at all, for want of links",
}


class Member(NamedTuple):
    word: str
    lemma: str  # the corpus's own, if it has any
    tokens: int


@dataclass(frozen=True, eq=False)
class Analysis:
    """How one side is grouped before the user has a say. Its lists go by the side's forms."""

    side: Side
    word_ids: Ids  # in the plain side, whose forms may be fewer
    words: Sequence[str]
    heads: Sequence[str]
    way: Way
    language: str = ""  # the lemmatiser's

    @classmethod
    def by_word(cls, side: Side, heads: Sequence[str], way: Way, language: str = "") -> Self:
        """`heads` has one for each of the side's words."""
        of_form = side.word_of_form.tolist()
        words, own = ([each[n] if n >= 0 else "" for n in of_form] for each in (side.words, heads))
        return cls(side, side.word_of_form, words, own, way, language)

    @classmethod
    def by_lemma(cls, side: Side, layer: Layer, keep_case: bool) -> Self:
        """A token that has no lemma takes the one that its word most often has."""
        size = len(layer.values)
        codes = side.form_ids.astype(np.int64) * size + layer.ids
        codes, ids, counts = np.unique(codes, return_inverse=True, return_counts=True)
        forms = [side.forms[code] for code in (codes // size).tolist()]
        given = [layer.values[code] for code in (codes % size).tolist()]
        words = words_of(forms, counts.tolist(), keep_case)
        usual = {words[n]: given[n] for n in np.argsort(counts, kind="stable") if given[n]}
        heads = [lemma or usual.get(word, word) for word, lemma in zip(words, given, strict=True)]
        own = Side.build(
            side.name, forms, ids.astype(np.int32), side.offsets, None, side.original, keep_case
        )
        heads = words_of(heads, counts.tolist(), keep_case)
        return cls(own, side.word_of_form[codes // size], words, heads, "lemmas")

    @property
    def method(self) -> str:
        return WAYS[self.way].format(NAMES.get(self.language))

    @cached_property
    def counts(self) -> Longs:
        return np.bincount(self.side.form_ids, minlength=len(self.words))

    def word_heads(self, side: Side) -> list[str]:
        """For each word of the plain side, the head that it most often has."""
        order = np.argsort(self.counts, kind="stable").tolist()
        usual = {int(self.word_ids[form]): self.heads[form] for form in order}
        return [usual[word] for word in range(len(side.words))]

    def placed(self, placements: Iterable[FormPlacement]) -> list[str]:
        """Each form's head. A new form follows most of its group, if the user moved that."""
        ids, by_lemma = WordIds(self.words), self.way == "lemmas"
        said: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for each in placements:
            said[ids.spelt(each.word)][each.lemma * by_lemma] = each.head
        chosen = [
            said[word].get(head) or said[word].get("") if word in said else None
            for word, head in zip(self.words, self.heads, strict=True)
        ]
        sizes, votes = Counter[str](), Counter[tuple[str, str]]()
        for head, placed, count in zip(self.heads, chosen, self.counts.tolist(), strict=True):
            sizes[head] += count
            if placed:
                votes[head, placed] += count
        moved = {head: to for (head, to), count in votes.items() if 2 * count > sizes[head]}
        return [own or moved.get(head, head) for own, head in zip(chosen, self.heads, strict=True)]


@dataclass(frozen=True, eq=False)
class FormGroups:
    """The groups of one side."""

    name: SideName
    analysis: Analysis
    index: SideIndex  # in which any form finds its whole group
    is_edited: bool

    @property
    def method(self) -> str:
        return self.analysis.method + ", with your changes" * self.is_edited

    def head_of(self, word: str) -> str | None:
        """Of the group that has this form or name; of several, the commonest."""
        forms, side = self.index.forms_of.get(self.index.fold(word)), self.index.side
        return side.words[side.word_of_form[forms].min()] if forms else None

    def members(self, head: str) -> list[Member]:
        """Commonest first."""
        side = self.index.side
        return self._members(np.flatnonzero(side.word_of_form == side.id_of[head]).tolist())

    def every_group(self) -> Iterable[tuple[str, list[Member]]]:
        side = self.index.side
        return zip(side.words, map(self._members, forms_by_word(side)), strict=True)

    def _members(self, forms: list[int]) -> list[Member]:
        own, counts = self.analysis, Counter[tuple[str, str]]()
        for form in forms:
            counts[own.words[form], own.heads[form] * (own.way == "lemmas")] += own.counts[form]
        ranked = sorted(counts, key=lambda each: (-counts[each], each))
        return [Member(*each, int(counts[each])) for each in ranked if counts[each]]


@dataclass(frozen=True, eq=False)
class GroupedCorpus:
    plain: CorpusIndex
    index: CorpusIndex
    source: FormGroups
    target: FormGroups

    def side(self, name: SideName) -> FormGroups:
        return self.source if name == "source" else self.target

    @property
    def summary(self) -> str:
        source, target = self.source.method, self.target.method
        how = source if source == target else f"{source} in the source, and {target} in the target"
        return f"Forms are grouped {how if self.plain.corpus.target.words else source}."


def group_forms(
    corpus: Corpus,
    analyses: dict[SideName, Analysis],
    placements: Sequence[FormPlacement],
    keep_case: bool,
) -> Work[GroupedCorpus]:
    own = {name: [each for each in placements if each.side == name] for name in analyses}
    source, target = (_headed(analyses[name], own[name], keep_case) for name in analyses)
    index = yield from build_index(replace(corpus, source=source, target=target))
    groups = [
        FormGroups(name, analyses[name], _widened(index.side(name)), bool(own[name]))
        for name in analyses
    ]
    index = replace(index, source=groups[0].index, target=groups[1].index)
    return GroupedCorpus((yield from build_index(corpus)), index, *groups)


def _headed(analysis: Analysis, placements: list[FormPlacement], keep_case: bool) -> Side:
    side, heads = analysis.side, analysis.placed(placements) if placements else analysis.heads
    arrays = side.form_ids, side.offsets
    return Side.build(side.name, side.forms, *arrays, heads, side.original, keep_case)


def _widened(index: SideIndex) -> SideIndex:
    """A spelling finds the group that it heads and is in; or else every group that has it."""
    side, forms_of = index.side, {}
    members, group_of = forms_by_word(side), side.word_of_form.tolist()
    for spelling, forms in index.forms_of.items():
        groups = {group_of[form] for form in forms}
        if len(groups) > 1 and (named := side.id_of.get(spelling, -1)) in groups:
            spelt = (side.id_of.folded(side.forms[form]) for form in members[named])
            groups = {named} if spelling in spelt else groups
        first, *others = (members[group] for group in sorted(groups))
        forms_of[spelling] = sum(others, first)
    return replace(index, forms_of=forms_of)
