"""How a text is split into tokens: the tokeniser's settings, and the user's own joins and cuts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName, spans_of
from wordweft.core.text.wording import Span, Wording, heirs
from wordweft.core.words.chinese import HAN_RUN
from wordweft.core.words.identity import token_key
from wordweft.core.words.listed import WordList
from wordweft.core.words.orthography import NO_BREAK
from wordweft.core.words.tokeniser import Tokeniser


class Regrouping(NamedTuple):
    """Wherever these tokens stand, in any spelling, they become one; or the one becomes several."""

    side: SideName
    tokens: tuple[str, ...]
    cuts: tuple[int, ...] = ()  # the places in the one token; none to join

    def places(self, tokens: Sequence[str]) -> list[int]:
        """From the last to the first, so that each is still right when its turn comes."""
        wanted, keys = list(map(token_key, self.tokens)), list(map(token_key, tokens))
        found, at = list[int](), 0
        while at < len(keys):
            fits = keys[at : at + len(wanted)] == wanted
            fits &= max(self.cuts, default=0) < len(tokens[at])
            found, at = [at] * fits + found, at + (len(wanted) if fits else 1)
        return found

    def swapped(self) -> Self:
        return self._replace(side=OTHER_SIDE[self.side])


@dataclass(frozen=True)
class Splitting:
    tokenised: bool = False
    keep_case: bool = False
    word_characters: str = ""
    split_characters: bool = False
    lemmas: bool = False  # the models see the lemma layer, where there is one
    languages: tuple[str, str] = ("", "")
    regroupings: tuple[Regrouping, ...] = ()
    icu_chinese: bool = True  # what a project that was saved without this setting has
    word_list: WordList | None = None  # the user's, for both sides
    headwords: tuple[WordList | None, WordList | None] = (None, None)  # of the dictionary
    morphemes: bool = False  # the tokens of a glossed side are its morphemes

    @property
    def folding(self) -> tuple[bool, bool]:
        """What decides which tokens are one word."""
        return self.keep_case, self.lemmas

    def tokeniser(self, side: SideName, given: bool = False) -> Tokeniser:
        """`given`: the text came in tokens, whatever the settings say."""
        rules = self.word_characters, self.split_characters, self.languages[SIDES.index(side)]
        lists = self.lists(side)
        return Tokeniser(given or self.tokenised, self.keep_case, *rules, self.icu_chinese, lists)

    def lists(self, side: SideName) -> tuple[WordList, ...]:
        """A dictionary does not undo the choice to split by character."""
        headwords = None if self.split_characters else self.headwords[SIDES.index(side)]
        return tuple(each for each in (self.word_list, headwords) if each)

    def wording(self, side: SideName, text: str, given: bool = False) -> Wording:
        tokens = self.tokeniser(side, given).tokens(text)
        return self.regrouped(side, Wording(text, tuple(tokens), tuple(spans_of(text, tokens))))

    def regrouped(self, side: SideName, wording: Wording) -> Wording:
        keys = set(map(token_key, wording.tokens)) if self.regroupings else set()
        for rule, wanted in self._wanted:
            for at in rule.places(wording.tokens) if rule.side == side and wanted <= keys else ():
                wording = regroup(wording, at, at + len(rule.tokens), rule.cuts)
                keys.update(map(token_key, wording.tokens))
        return wording

    def restated(self) -> Self:
        """With each join of Chinese tokens also in the tokens that these settings give."""
        rules = list(self.regroupings)
        for side, tokens, cuts in self.regroupings:
            if not cuts and HAN_RUN.fullmatch(whole := "".join(tokens)):
                now = tuple(self.tokeniser(side).tokens(whole))
                rules += [Regrouping(side, now)] if len(now) > 1 else []
        return replace(self, regroupings=tuple(dict.fromkeys(rules)))

    def swapped(self) -> Self:
        rules = tuple(rule.swapped() for rule in self.regroupings)
        return replace(
            self, languages=self.languages[::-1], regroupings=rules, headwords=self.headwords[::-1]
        )

    @cached_property
    def _wanted(self) -> list[tuple[Regrouping, set[str]]]:
        return [(rule, set(map(token_key, rule.tokens))) for rule in self.regroupings]


def regroup(wording: Wording, start: int, stop: int, cuts: Sequence[int] = ()) -> Wording:
    """With those tokens joined; or with the one token cut at those places. The text stays."""
    text, tokens, spans = wording
    gaps = [NO_BREAK * (a[1] < b[0]) for a, b in pairwise(spans[start:stop])]
    whole = "".join(t + gap for t, gap in zip(tokens[start:stop], [*gaps, ""], strict=True))
    pieces = [whole[a:b].strip(NO_BREAK) for a, b in pairwise((0, *cuts, len(whole)))]
    pieces, (first, last) = list(filter(None, pieces)), (spans[start][0], spans[stop - 1][1])
    inner = spans_of(text[first:last], pieces) if cuts else [(0, last - first)]
    placed = ((first + a, first + b) for a, b in inner)
    return Wording(
        text, (*tokens[:start], *pieces, *tokens[stop:]), (*spans[:start], *placed, *spans[stop:])
    )


def with_own_boundaries(old: Wording, automatic: Wording, new: Wording) -> Wording:
    """`new`, keeping those tokens of `old` that are not as the rules made them, in `automatic`."""
    for span, followed in _own_spans(old, automatic, new):
        inside = [n for n, (a, b) in enumerate(new.spans) if a < followed[1] and b > followed[0]]
        if inside and old.text[slice(*span)] == new.text[slice(*followed)]:
            new = regroup(new, inside[0], inside[-1] + 1)
            first, size = new.spans[inside[0]][0], len(new.tokens[inside[0]])
            cuts = [at - first for at in followed if 0 < at - first < size]
            new = regroup(new, inside[0], inside[0] + 1, cuts) if cuts else new
    return new


def _own_spans(old: Wording, automatic: Wording, new: Wording) -> list[tuple[Span, Span]]:
    """Each such token's span, and where its characters stand in the new text."""
    own = sorted(set(old.spans) - set(automatic.spans))
    if old.text == new.text or not own:
        return [(span, span) for span in own]
    shifts = {
        at: new.spans[heir.tokens[0]][0] - start
        for (start, stop), heir in zip(automatic.spans, heirs(automatic, new), strict=True)
        if heir.exact
        for at in range(start, stop)
    }
    return [((a, b), (a + shifts[a], b + shifts[a])) for a, b in own if a in shifts]
