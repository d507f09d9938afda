"""What a class is: its telling neighbours, endings and translations, its tags, and examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import category, east_asian_width

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.views.classes.survey import SideSurvey, Survey, bigrams_in
from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.cluster.association import Cooccurrence, Trait
from wordweft.core.cluster.events import Events
from wordweft.core.corpus.corpus import OTHER_SIDE, Corpus, Side, SideName
from wordweft.core.lexicon.entries import Lexicon, build_lexicon
from wordweft.core.ragged import Ragged, rows_holding, shards
from wordweft.core.work import Work, portion, waiting

STAGE = "Describing classes"
MOST_TRAITS, MOST_EXAMPLES = 6, 3
LONGEST_ENDING = 4
EXAMPLE_TOKENS = 8  # the length of the ideal example
SHARD_TOKENS = 1_000_000
HEADINGS = "Parts of speech", "Comes after", "Comes before", "Endings", "Translations"
_PLACE_BITS = 40


class Item(NamedTuple):
    text: str
    share: float  # within the class
    detail: str  # what it is a share of
    side: SideName | None = None  # if the text is a word

    def __str__(self) -> str:
        return f"{self.text} ({self._percent})"

    @property
    def in_full(self) -> str:
        return f"{self.text}: {self._percent} of its {self.detail}"

    @property
    def _percent(self) -> str:
        return f"{self.share:.0%}" if self.share > 0.005 else "<1%"


class Example(NamedTuple):
    row: int
    tokens: list[str]
    position: int  # of the class's word
    text: str  # as typed, with that word in brackets


class Profile(NamedTuple):
    traits: dict[str, list[Item]]  # under each of the HEADINGS
    examples: list[Example]


@dataclass(frozen=True, eq=False)
class Usage:
    """How one side's words are used in the pairs on view that count, whatever their classes."""

    corpus: Corpus
    before: Cooccurrence
    after: Cooccurrence
    endings: list[tuple[Cooccurrence, list[str]]]  # of each length; "" stands for none
    translations: Cooccurrence
    examples: Longs  # of each word, a token's place in the whole side

    def profile(self, surveyed: SideSurvey, number: int) -> Profile:
        classes = surveyed.classes
        members, side = classes.members(number), classes.side
        words, theirs = classes.language.words, self.corpus.side(OTHER_SIDE[side]).words

        def neighbours(met: Cooccurrence, edge: str) -> list[Item]:
            return [
                _item(words[t.feature], t, "uses", side)
                if t.feature < len(words)
                else _item(edge, t, "uses")
                for t in met.telling(members, MOST_TRAITS)
            ]

        linked = self.translations.telling(members, MOST_TRAITS)
        traits = (
            _tags(surveyed, number),
            neighbours(self.before, "(start)"),
            neighbours(self.after, "(end)"),
            self._endings(members),
            [_item(theirs[t.feature], t, "links", OTHER_SIDE[side]) for t in linked],
        )
        examples = self._examples(classes.language, members[classes.counts[members] > 0])
        return Profile(dict(zip(HEADINGS, traits, strict=True)), examples)

    def _endings(self, members: Longs) -> list[Item]:
        """Of -ing, -ng and -g, just the strongest; or the longest, if they are equal."""
        found = [
            (names[trait.feature], trait)
            for met, names in reversed(self.endings)
            for trait in met.telling(members, 2 * MOST_TRAITS)
            if names[trait.feature]
        ]
        kept: dict[str, Trait] = {}
        for ending, trait in sorted(found, key=lambda each: -each[1].strength):
            if not any(ending.endswith(other) or other.endswith(ending) for other in kept):
                kept[ending] = trait
        return [_item(f"-{ending}", trait, "words") for ending, trait in kept.items()][:MOST_TRAITS]

    def _examples(self, side: Side, members: Longs) -> list[Example]:
        """One for each of the commonest words, from different pairs."""
        places = self.examples[members[: 4 * MOST_EXAMPLES]]
        found: dict[int, Example] = {}
        for row, place in zip(rows_holding(side.offsets, places).tolist(), places, strict=True):
            if row not in found and len(found) < MOST_EXAMPLES:
                position = int(place - side.offsets[row])
                text, (start, stop) = side.text(row), side.spans(row)[position]
                marked = f"{text[:start]}[{text[start:stop]}]{text[stop:]}"
                found[row] = Example(row, side.tokens(row), position, marked)
        return list(found.values())


def usages(project: Project, surveyed: Survey) -> Work[dict[SideName, Usage]]:
    """They hold for as long as the survey's basis does."""
    corpus, counted = project.corpus, project.counted_in_view
    neighbours = surveyed.bigrams
    if project.subcorpus:
        neighbours = yield from portion(bigrams_in(project, counted), 0, 0)
    lexicon = yield from portion(build_lexicon(corpus, project.counted_links), 0, 0.6)

    def of_sides() -> dict[SideName, Usage]:
        return {
            side: _usage(lexicon, side, bigrams, counted) for side, bigrams in neighbours.items()
        }

    return (yield from waiting(STAGE, 0.6, of_sides))


def _usage(lexicon: Lexicon, name: SideName, bigrams: Events, counted: Mask) -> Usage:
    side = lexicon.corpus.side(name)
    used = np.flatnonzero(side.counts_in(counted)).astype(np.int32)
    return Usage(
        lexicon.corpus,
        Cooccurrence(bigrams.predicted, bigrams.given, bigrams.counts),
        Cooccurrence(*bigrams),
        [_endings_of(side.words, used, length + 1) for length in range(LONGEST_ENDING)],
        Cooccurrence(getattr(lexicon, name), getattr(lexicon, OTHER_SIDE[name]), lexicon.counts),
        _best_examples(side, counted),
    )


def _tags(surveyed: SideSurvey, number: int) -> list[Item]:
    words, uses = (table[number] / max(table[number].sum(), 1) for table in surveyed.tagged)
    return [
        Item(surveyed.tags[tag], float(words[tag]), f"words, and {uses[tag]:.0%} of its uses")
        for tag in np.argsort(-words, kind="stable")[: np.count_nonzero(words)].tolist()
    ]


def _item(text: str, trait: Trait, unit: str, side: SideName | None = None) -> Item:
    detail = f"{unit}, against {trait.usual:.1%} in all classes (G² = {trait.strength:,.0f})"
    return Item(text, trait.share, detail, side)


def _endings_of(words: Sequence[str], used: Ids, length: int) -> tuple[Cooccurrence, list[str]]:
    def ending(word: str) -> str:
        stem = 1 if east_asian_width(word[-1]) == "W" else 2
        is_letter = category(word[-1])[0] in "LM"
        return word[-length:] if is_letter and len(word) >= length + stem else ""

    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(ending(words[word]), len(numbers)) for word in used.tolist()]
    return Cooccurrence(used, np.array(ids, np.int32), np.ones(len(used))), list(numbers)


def _best_examples(side: Side, counted: Mask) -> Longs:
    """Each word's first token in a sentence of the length nearest the ideal."""
    faults = np.where(counted, np.abs(side.lengths - EXAMPLE_TOKENS).clip(max=1000), 1001)
    best = np.full(len(side.words), np.iinfo(np.int64).max)
    for start, stop in shards(side.lengths, SHARD_TOKENS):
        forms = Ragged(side.form_ids, side.offsets).between(start, stop).values
        places = np.arange(side.offsets[start], side.offsets[stop])
        keys = np.repeat(faults[start:stop], side.lengths[start:stop]) << _PLACE_BITS | places
        np.minimum.at(best, side.word_of_form[forms], keys)
    return best & ((1 << _PLACE_BITS) - 1)
