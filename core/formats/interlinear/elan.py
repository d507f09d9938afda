"""ELAN's files: a pair for each stretch of speech and its translation, of all speakers in turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.interlinear.records import (
    UNMATCHED,
    Record,
    clock,
    pairs_of,
    with_analysis,
)
from wordweft.core.formats.interlinear.tiers import Chosen, Tier, role_of, select
from wordweft.core.formats.interlinear.tracks import Annotation, Track, read_tracks
from wordweft.core.formats.interlinear.words import morph_of, word_of, words_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import Notice
from wordweft.core.text.glossing import Morph, Word
from wordweft.core.work import Work, portion

_NO_TRACK = Track("", "", "", "", "")
_ANALYSIS = "words", "morphemes", "gloss", "pos", "lemma"


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    tracks = yield from portion(read_tracks(files[0]), 0, 0.5)
    tracks = [track for track in tracks if any(each.value for each in track.annotations)]
    tracks, options = _as_asked(tracks, options)
    tiers = _tiers(tracks)
    selection = select(files[0].name, tiers.values(), options)
    chosen = selection.chosen
    texts = [track for track in tracks if track.name == chosen.text]
    if len(texts) > 1:
        told = f"{files[0].name}: the tiers {', '.join(text.id for text in texts)} were read as "
        told += f"one text, in order of time. One can be chosen alone (--source {texts[0].id})."
        selection.notices.append(Notice(told))
    alone = [track.id for track in texts] if len(texts) > 1 else []
    choices = replace(selection.choices, columns=(*selection.choices.columns, *alone))
    speakers = [_Speaker(text, texts, tracks, chosen, tiers) for text in texts]
    turns = sorted(((span, each) for each in speakers for span in each.spans()), key=lambda t: t[0])
    records = (speaker.record(*span) for span, speaker in turns)
    work = pairs_of(records, len(turns), selection._replace(choices=choices), options)
    return (yield from portion(work, 0.5, 1))


def _as_asked(tracks: list[Track], options: ReadOptions) -> tuple[list[Track], ReadOptions]:
    """To name one speaker's text is to ask for that speaker alone."""
    by_id = {track.id: track for track in tracks}
    if (text := by_id.get(options.source or "")) and text.mark:
        tracks = [track for track in tracks if track.mark in ("", text.mark)]
        text.name = text.id
    asked = options.target, options.morpheme_tier, options.gloss_tier
    target, morphemes, gloss = (by_id[name].name if name in by_id else name for name in asked)
    return tracks, replace(options, target=target, morpheme_tier=morphemes, gloss_tier=gloss)


def _tiers(tracks: list[Track]) -> dict[str, Tier]:
    """Where its name does not tell what a tier is for, its type may, or what hangs from it."""
    tiers: dict[str, Tier] = {}
    for track in sorted(tracks, key=lambda track: len(track.line) == 1):
        tier = tiers.setdefault(track.name, Tier(track.name, role_of(track.name)))
        tier.roots.add(track.line[-1].id)
        for annotation in track.annotations:
            tier.count(annotation.value)
    named = {tier.role for tier in tiers.values()}
    for track in tracks:
        if not tiers[track.name].role and (role := role_of(track.kind)) not in (*named, "id"):
            tiers[track.name].role = role
    if not any(tier.role == "text" for tier in tiers.values()):
        for track in (track for track in tracks if tiers[track.name].role == "translation"):
            above = tiers.get(track.parent.name) if track.parent else None
            if above and not above.role:
                above.role = "text"
    return tiers


class _Speaker:
    """The chosen tiers that go with one tier of text."""

    def __init__(
        self,
        text: Track,
        texts: list[Track],
        tracks: list[Track],
        chosen: Chosen,
        tiers: dict[str, Tier],
    ) -> None:
        others = {each.line[-1] for each in texts} - {text.line[-1]}
        own = [t for t in tracks if t.line[-1] not in others and t.mark in ("", text.mark)]
        own += [t for t in tracks if t not in own and len(texts) == 1 and not text.mark]
        own = [t for t in own if t.line[-1] is text.line[-1] or not t.is_anothers(text)]
        by_name = {track.name: track for track in reversed(own)}
        self.text, self.translation, morphemes, self.gloss, words, self.pos, self.lemma = (
            by_name.get(name, _NO_TRACK) for name in chosen
        )
        # Glosses stand on morphemes, or else on whatever they hang from.
        self.units = morphemes if morphemes.id else self.gloss.parent or text
        self.words = next((t for t in self.units.line[1:] if t.id == words.id), _NO_TRACK)
        spaced = sum(" " in each.value for each in self.units.annotations)
        self.are_single = 3 * spaced < len(self.units.annotations)  # not a line each
        self.is_analysed = bool(morphemes.id or self.gloss.id)
        roles = {track: tiers[track.name].role for track in own if track.name not in chosen}
        self.ids = next((track for track, role in roles.items() if role == "id"), _NO_TRACK)
        self.others = [
            t for t, role in roles.items() if role not in _ANALYSIS and t is not self.ids
        ]

    def spans(self) -> Iterator[tuple[float, float]]:
        """Text that shares a translation is one pair. So is what hangs from one untranslated."""
        spans = defaultdict(list)
        for each in self.text.annotations:
            above = self.translation.around(each.middle) or self.text.line[-1].around(each.middle)
            spans[above or each].append(each)
        for each in self.translation.annotations:
            if each not in spans and not self.text.around(each.middle):
                spans[each].append(each)
        for own in spans.values():
            yield own[0].start, own[-1].stop

    def record(self, start: float, stop: float) -> Record:
        def said(track: Track) -> str:
            return " ".join(each.value for each in track.within(start, stop)).strip()

        around = self.translation.around((start + stop) / 2)
        translation = said(self.translation) or (around.value if around else "")
        analysed, sound = self._analysed(start, stop) if self.is_analysed else ([], True)
        is_own = analysed and self.text.id in (self.units.id, self.words.id)
        words, problem = with_analysis("" if is_own else said(self.text), analysed)
        problem = problem if sound else UNMATCHED
        kept = [self.text, self.units, self.gloss] * bool(problem) + self.others
        metadata = [
            ("speaker", self.text.participant or self.text.mark),
            ("start", clock(start)),
            ("end", clock(stop)),
            *((track.name, said(track)) for track in dict.fromkeys(kept)),
        ]
        label = next((each.value for each in self.ids.within(start, stop)), "")
        return Record(label, words, translation, metadata, problem)

    def _analysed(self, start: float, stop: float) -> tuple[list[Word], bool]:
        """And whether every gloss found its place."""
        units = self.units.within(start, stop)
        found = [self._morphs(unit) for unit in units]
        sound = all(fits for _, fits in found)
        if not self.words.id:
            return words_of([morph for own, _ in found for morph in own]), sound
        above = groupby(zip(units, found, strict=True), lambda u: self.words.around(u[0].middle))
        of = {word: [morph for _, (own, _) in group for morph in own] for word, group in above}
        words = self.words.within(start, stop)
        return [word_of(w.value, of.get(w, ()), *self._said(w, self.words)) for w in words], sound

    def _said(self, unit: Annotation, on: Track) -> list[str]:
        """Its gloss, part of speech and lemma: those of tiers that hang from its own."""
        tracks = self.gloss, self.pos, self.lemma
        owners = (
            next(
                (t.id for t in track.line if t.id in (self.units.id, self.words.id)), self.units.id
            )
            for track in tracks
        )
        return [
            " ".join(each.value for each in track.within(unit.start, unit.stop)) * (owner == on.id)
            for track, owner in zip(tracks, owners, strict=True)
        ]

    def _morphs(self, unit: Annotation) -> tuple[list[Morph], bool]:
        """An annotation may hold a whole line, whose words go with its glosses by their number."""
        forms, said = unit.value.split(), self._said(unit, self.units)
        if len(forms) < 2 or self.are_single:
            return [morph_of(unit.value, *said)] * bool(forms), True
        columns = [v.split() if len(v.split()) == len(forms) else [""] * len(forms) for v in said]
        fits = len(said[0].split()) in (0, len(forms))
        return [morph_of(*row) for row in zip(forms, *columns, strict=True)], fits
