"""Splitting a whole text anew: by other settings, or by one more of the user's joins and cuts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.building import build_side
from wordweft.core.corpus.corpus import SIDES, Corpus, Side
from wordweft.core.ragged import Selection, rows_holding
from wordweft.core.text.editing import resplit, reworded
from wordweft.core.text.gathering import gathered, typed
from wordweft.core.text.openings import kept_in
from wordweft.core.text.segments import BY_HAND, GIVEN, Segment, Segments
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.text.text import Piece, Text
from wordweft.core.words.identity import key
from wordweft.core.words.lines import Lines
from wordweft.core.work import Progress, Work, portion

ROWS_PER_BATCH = 2000


def retokenise(text: Text, splitting: Splitting) -> Work[Text]:
    """Tokens that a file gave, or that the user made, stay as they are."""
    yield Progress("Gathering the text", 0)
    old = text.whole
    plain, given = np.flatnonzero(old.tokenising == 0), np.flatnonzero(old.tokenising & GIVEN)
    parts = [(old, Selection(given, given))]
    if len(plain):
        work = _split_anew(old if len(plain) == len(old) else text.take(plain), splitting)
        anew = yield from portion(work, 0, 0.7)
        parts.append((anew, Selection(np.arange(len(plain)), plain)))

    def keeping_own(segment: Segment) -> Segment:
        for side in SIDES:
            segment = resplit(segment, side, segment.side(side).text, text.splitting, splitting)
        return segment

    by_hand = np.flatnonzero(old.tokenising == BY_HAND)
    parts += yield from portion(_changed(old, by_hand, keeping_own, splitting), 0.7, 0.8)
    yield Progress("Finding the words", 0.8)
    return _as_text(text, gathered(parts, splitting, old.corpus), splitting)


def regroup_everywhere(text: Text, rule: Regrouping) -> Work[Text]:
    yield Progress("Gathering the text", 0)
    rules = (*(other for other in text.splitting.regroupings if other != rule), rule)
    whole = yield from regrouped(text.whole, replace(text.splitting, regroupings=(rule,)))
    return _as_text(text, whole, replace(text.splitting, regroupings=rules))


def regrouped(batch: Segments, splitting: Splitting) -> Work[Segments]:
    """A batch that the tokeniser has split, with the user's joins and cuts made in it too."""
    touched = np.zeros(len(batch), np.bool_)
    for rule in splitting.regroupings:
        touched |= _rows_with(batch.corpus.side(rule.side), rule.tokens)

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
        lines = Lines.of_texts(typed(side))
        work = build_side(side.name, lines, splitting.tokeniser(name))
        built = yield from portion(work, number / 2, (number + 1) / 2)
        sides.append(replace(built, original=side.original or built.original))
    corpus = Corpus(sides[0], sides[1], batch.corpus.ids)
    anew = replace(batch, corpus=corpus, layers=()).renumbered(batch.ids)
    anew = yield from portion(kept_in(batch, anew), 1, 1)
    return (yield from portion(regrouped(anew, splitting), 1, 1))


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


def _rows_with(side: Side, tokens: tuple[str, ...]) -> Mask:
    """The rows in which these tokens follow one another, and perhaps a few more."""
    keys = np.array([key(form.lower()) for form in side.forms], object)
    places = np.flatnonzero((keys == key(tokens[0].lower()))[side.form_ids])
    for distance, token in enumerate(tokens[1:], 1):
        following = side.form_ids.take(places + distance, mode="clip")
        places = places[(keys == key(token.lower()))[following]]
    rows = np.zeros(len(side), np.bool_)
    rows[rows_holding(side.offsets, places)] = True
    return rows


def _as_text(old: Text, whole: Segments, splitting: Splitting) -> Text:
    return replace(old, pieces=(Piece.of(whole),), splitting=splitting)
