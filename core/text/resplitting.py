"""Splitting a whole text anew: by other settings, or by one more of the user's joins and cuts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.building import build_side
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.ragged import Selection, rows_holding
from wordweft.core.text.editing import reworded
from wordweft.core.text.gathering import gathered, typed
from wordweft.core.text.glossing import relaid
from wordweft.core.text.openings import kept_in
from wordweft.core.text.segments import ANY_GLOSSED, BY_HAND, GIVEN, GLOSSED, Segment, Segments
from wordweft.core.text.splitting import Regrouping, Splitting, with_own_boundaries
from wordweft.core.text.text import Piece, Text
from wordweft.core.text.word_lists import glue
from wordweft.core.words.identity import token_key
from wordweft.core.words.lines import Lines
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Progress, Work, portion

ROWS_PER_BATCH = 2000


def retokenise(text: Text, splitting: Splitting) -> Work[Text]:
    """Tokens that a file gave, or that the user made, stay as they are."""
    yield Progress("Gathering the text", 0)
    old = text.whole
    # Other cuts may leave a join or cut that was made everywhere without its tokens.
    made = [_result(r) for r in text.splitting.regroupings if UNSPACED.search("".join(r.tokens))]
    own = (old.tokenising & (BY_HAND | ANY_GLOSSED) > 0) | _rows_with(old.corpus, made)
    is_given = old.tokenising & GIVEN > 0
    plain, given = np.flatnonzero(~own & ~is_given), np.flatnonzero(is_given)
    earlier = replace(text.splitting, regroupings=()), text.splitting
    parts = [(old, Selection(given, given))]
    if len(plain):
        work = _split_anew(old if len(plain) == len(old) else text.take(plain), splitting)
        anew = yield from portion(work, 0, 0.7)
        parts.append((anew, Selection(np.arange(len(plain)), plain)))

    def keeping_own(segment: Segment) -> Segment:
        for side in SIDES:
            if segment.tokenising & GLOSSED[side]:
                if splitting.morphemes != text.splitting.morphemes:
                    segment = relaid(segment, side, splitting.morphemes)
                continue
            was = segment.side(side)
            new = splitting.wording(side, was.text)
            for rules in earlier:
                new = with_own_boundaries(was, rules.wording(side, was.text), new)
            segment = reworded(segment, side, new)
        return segment

    by_hand = np.flatnonzero(own & ~is_given)
    parts += yield from portion(_changed(old, by_hand, keeping_own, splitting), 0.7, 0.8)
    yield Progress("Finding the words", 0.8)
    whole = gathered(parts, splitting, old.corpus)
    layers = tuple(layer for layer in whole.layers if any(layer.values))
    return _as_text(text, replace(whole, layers=layers), splitting)


def regroup_everywhere(text: Text, *new: Regrouping) -> Work[Text]:
    yield Progress("Gathering the text", 0)
    rules = (*(other for other in text.splitting.regroupings if other not in new), *new)
    whole = yield from _by_rules(text.whole, replace(text.splitting, regroupings=new))
    return _as_text(text, whole, replace(text.splitting, regroupings=rules))


def regrouped(batch: Segments, splitting: Splitting) -> Work[Segments]:
    """A document as it was read, with the user's listed words, joins and cuts made in it too."""
    is_raw = not (splitting.tokenised or (batch.tokenising & GIVEN).any())
    if not (is_raw and any(map(splitting.lists, SIDES))):
        return _by_rules(batch, splitting)
    if not (batch.tokenising & ANY_GLOSSED).any():
        return _split_anew(batch, splitting)

    def listed(segment: Segment) -> Segment:
        for side in (side for side in SIDES if not segment.tokenising & GLOSSED[side]):
            segment = reworded(segment, side, splitting.wording(side, segment.side(side).text))
        return segment

    return with_changed(batch, np.ones(len(batch), np.bool_), listed, splitting)


def _by_rules(batch: Segments, splitting: Splitting) -> Work[Segments]:
    touched = _rows_with(batch.corpus, splitting.regroupings)

    def change(segment: Segment) -> Segment:
        for side in SIDES:
            segment = reworded(segment, side, splitting.regrouped(side, segment.side(side)))
        return segment

    return (yield from with_changed(batch, touched, change, splitting))


def with_changed(
    batch: Segments, touched: Mask, change: Callable[[Segment], Segment], splitting: Splitting
) -> Work[Segments]:
    """The batch, with what `change` makes of each of those rows."""
    if not touched.any():
        return batch
    parts = yield from _changed(batch, np.flatnonzero(touched), change, splitting)
    others = np.flatnonzero(~touched)
    return gathered([(batch, Selection(others, others)), *parts], splitting, batch.corpus)


def _split_anew(batch: Segments, splitting: Splitting) -> Work[Segments]:
    sides = []
    for number, name in enumerate(SIDES):
        side = batch.corpus.side(name)
        texts, tokeniser = typed(side), splitting.tokeniser(name)
        lines = Lines.of_texts(texts)
        if not tokeniser.tokenised:
            yield from portion(glue(lines, tokeniser.lists), number / 2, number / 2 + 0.1)
        work = build_side(side.name, lines, tokeniser)
        built = yield from portion(work, number / 2 + 0.1, (number + 1) / 2)
        sides.append(replace(built, original=side.original if tokeniser.tokenised else texts))
    corpus = Corpus(sides[0], sides[1], batch.corpus.ids)
    anew = replace(batch, corpus=corpus, layers=()).renumbered(batch.ids)
    anew = yield from portion(kept_in(batch, anew), 1, 1)
    return (yield from portion(_by_rules(anew, splitting), 1, 1))


def _changed(
    batch: Segments, rows: Longs, change: Callable[[Segment], Segment], splitting: Splitting
) -> Work[list[tuple[Segments, Selection]]]:
    parts = []
    for start in range(0, len(rows), ROWS_PER_BATCH):
        yield Progress("Splitting into words", start / len(rows))
        places = rows[start : start + ROWS_PER_BATCH]
        made = Segments.of([change(batch[row]) for row in places.tolist()], splitting, batch.corpus)
        parts.append((made, Selection(np.arange(len(places)), places)))
    return parts


def _result(rule: Regrouping) -> Regrouping:
    """With the tokens that the rule makes, where they have no gaps."""
    whole = "".join(rule.tokens)
    bounds = pairwise((0, *rule.cuts, len(whole)))
    return Regrouping(rule.side, tuple(whole[start:stop] for start, stop in bounds))


def _rows_with(corpus: Corpus, rules: Sequence[Regrouping]) -> Mask:
    """The rows in which the tokens of a rule follow one another, and perhaps a few more."""
    rows = np.zeros(len(corpus), np.bool_)
    for name in {rule.side for rule in rules}:
        side, numbers = corpus.side(name), dict[str, int]()
        keys = np.array([numbers.setdefault(token_key(f), len(numbers)) for f in side.forms], int)
        wanted = [
            [numbers.get(token_key(t), -1) for t in r.tokens] for r in rules if r.side == name
        ]
        starts = np.flatnonzero(np.isin(keys, [each[0] for each in wanted])[side.form_ids])
        firsts = keys[side.form_ids[starts]]
        for first, *others in wanted:
            places = starts[firsts == first]
            for distance, number in enumerate(others, 1):
                places = places[keys[side.form_ids.take(places + distance, mode="clip")] == number]
            rows[rows_holding(side.offsets, places)] = True
    return rows


def _as_text(old: Text, whole: Segments, splitting: Splitting) -> Text:
    return replace(old, pieces=(Piece.of(whole),), splitting=splitting)
