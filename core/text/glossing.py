"""Glossed words as the tokens and layers of a side, by word or by morpheme, and back again."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordweft.core.corpus.annotations import ANALYSIS, GLOSS, LEMMA, MORPHEMES, PART_OF_SPEECH
from wordweft.core.corpus.corpus import SideName, spans_of
from wordweft.core.text.segments import Segment
from wordweft.core.text.wording import Wording
from wordweft.core.words.orthography import NO_BREAK

BOUNDARIES = "-=~"  # of an affix, a clitic and a reduplication, as in the Leipzig Glossing Rules
_LAYERS = GLOSS, PART_OF_SPEECH, LEMMA  # in the order of a morph's fields


class Morph(NamedTuple):
    form: str  # an affix has its boundary: -s
    gloss: str = ""
    part_of_speech: str = ""
    lemma: str = ""

    @property
    def is_stem(self) -> bool:
        return self.form == self.form.strip(BOUNDARIES)


class Word(NamedTuple):
    """A word or a mark of punctuation. What it does not say of itself, its morphs may."""

    form: str
    gloss: str = ""
    part_of_speech: str = ""
    lemma: str = ""
    morphs: tuple[Morph, ...] = ()
    clings: bool = False  # no space stands before it

    @property
    def is_analysed(self) -> bool:
        return bool(self.morphs or self.gloss)

    @property
    def segmented(self) -> str:
        """Such as dog-s."""
        return self._joined([morph.form.strip(BOUNDARIES) for morph in self.morphs])

    @property
    def whole(self) -> Morph:
        """As one token, with a gloss such as dog-PL."""
        glosses = [morph.gloss for morph in self.morphs]
        stems = [morph for morph in self.morphs if morph.is_stem]
        return Morph(
            self.form,
            self._joined([gloss or "?" for gloss in glosses]) if any(glosses) else self.gloss,
            self.part_of_speech or next((morph.part_of_speech for morph in stems), ""),
            self.lemma or "-".join(filter(None, (morph.lemma for morph in stems))),
        )

    @property
    def parts(self) -> tuple[Morph, ...]:
        """As a token for each morph. The word's own gloss fits only if it has just one."""
        if len(self.morphs) > 1:
            return self.morphs
        own = self.morphs[0] if self.morphs else Morph(self.form)
        return (Morph(*(a or b for a, b in zip(own, self.whole, strict=True))),)

    def _joined(self, values: list[str]) -> str:
        marks = (
            next((sign for sign in (b.form[0], a.form[-1]) if sign in BOUNDARIES), "-")
            for a, b in zip(self.morphs, self.morphs[1:], strict=False)
        )
        return "".join(mark + value for mark, value in zip(["", *marks], values, strict=False))


def laid_out(
    words: Sequence[Word], by_morpheme: bool
) -> tuple[str, list[str], dict[str, list[str]]]:
    """The text, its tokens, and each layer's value for each token."""
    text, units, analyses, segmented = "", list[Morph](), list[str](), list[str]()
    for word in words:
        own, spelt, analysis, cut = _as_tokens(word, by_morpheme)
        text += " " * bool(text and not word.clings) + spelt
        units += own
        analyses += [analysis] + [""] * (len(own) - 1)
        segmented.append(cut)
    layers = {name: [unit[n] for unit in units] for n, name in enumerate(_LAYERS, 1)}
    if not by_morpheme:
        layers[MORPHEMES] = segmented
    tokens = [unit.form for unit in units]
    return text.replace(NO_BREAK, " "), tokens, layers | {ANALYSIS: analyses}


@lru_cache(1 << 14)  # most words of a text are repeats
def _as_tokens(word: Word, by_morpheme: bool) -> tuple[tuple[Morph, ...], str, str, str]:
    """Its tokens, their text, its whole analysis, and its morphemes."""
    own = word.parts if by_morpheme else (word.whole,)
    kept = json.dumps(word[:-1], ensure_ascii=False, separators=(",", ":")) if word.morphs else ""
    return own, " ".join(unit.form for unit in own), kept, word.segmented


def words_in(segment: Segment, side: SideName, by_morpheme: bool) -> Iterator[Word]:
    """What is left of a word that the user has changed counts as words without morphs."""
    _, tokens, spans = segment.side(side)
    *columns, analyses = (
        segment.layers.get((side, name)) or [""] * len(tokens) for name in (*_LAYERS, ANALYSIS)
    )
    at = 0
    while at < len(tokens):
        gloss, part_of_speech, lemma = (column[at] for column in columns)
        word, size = Word(tokens[at], gloss, part_of_speech, lemma), 1
        if analyses[at]:
            form, gloss, part_of_speech, lemma, morphs = json.loads(analyses[at])
            known = Word(form, gloss, part_of_speech, lemma, tuple(Morph(*m) for m in morphs))
            forms = tuple(morph.form for morph in known.morphs)
            if not by_morpheme:
                word = known._replace(form=tokens[at])
            elif tokens[at : at + len(forms)] == forms:
                word, size = known, len(forms)
        yield word._replace(clings=at > 0 and spans[at - 1][1] == spans[at][0])
        at += size


def relaid(segment: Segment, side: SideName, by_morpheme: bool) -> Segment:
    """That side by morpheme, if it was by word; or the other way."""
    text, tokens, own = laid_out(list(words_in(segment, side, not by_morpheme)), by_morpheme)
    layers: Mapping[tuple[SideName, str], Sequence[str]] = {
        **{name: values for name, values in segment.layers.items() if name[0] != side},
        **{(side, name): values for name, values in own.items() if any(values)},
    }
    wording = Wording(text, tuple(tokens), tuple(spans_of(text, tokens)))
    return segment._replace(**{side: wording}, layers=layers)  # type: ignore[arg-type]
