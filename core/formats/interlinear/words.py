"""From the values of tiers to words: their morphs, their punctuation, and their place in a text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, product

from wordweft.core.text.glossing import BOUNDARIES, Morph, Word
from wordweft.core.words.identity import has_letters, unmarked
from wordweft.core.words.lines import cleaned
from wordweft.core.words.orthography import NO_BREAK

_BOUNDARY = re.compile(rf"(?<=[^{BOUNDARIES}\s])([{BOUNDARIES}])(?=[^{BOUNDARIES}\s])")
_BOUND = re.compile(f"[{BOUNDARIES}](?![{BOUNDARIES}])")
_LETTER_LIKE = "'’‘-‐_*#%&@:"  # these write glottal stops, length and the like
_UNKNOWN = "***"  # what Toolbox and FLEx write where they have no analysis
_ALIKE = 0.6  # the share of letters by which an analysis is known for a word's
_MOST_JOINED, _MOST_COMPARED = 3, 900  # words; pairs of words
_REMEMBERED = 1 << 14  # most words of a text are repeats


@lru_cache(_REMEMBERED)
def value_of(text: str) -> str:
    """As one token, or one value of a layer."""
    value = NO_BREAK.join(cleaned(text).split())
    return "" if value == _UNKNOWN else value


@lru_cache(_REMEMBERED)
def morph_of(form: str, *said: str) -> Morph:
    """With its gloss, part of speech and lemma. Only the form and the lemma keep a boundary."""
    gloss, part_of_speech, lemma = map(value_of, (*said, "", "", "")[:3])
    return Morph(value_of(form), gloss.strip(BOUNDARIES), part_of_speech.strip(BOUNDARIES), lemma)


def word_of(form: str, morphs: Iterable[Morph] = (), *said: str) -> Word:
    """Without a form, it is spelt as its morphs are. A boundary alone goes to the next morph."""
    return _word_of(form, tuple(morphs), said)


@lru_cache(_REMEMBERED)
def _word_of(form: str, morphs: tuple[Morph, ...], said: tuple[str, ...]) -> Word:
    own, boundary = list[Morph](), ""
    for morph in morphs:
        if morph.form.strip(BOUNDARIES):
            marked = boundary * bool(own) + morph.form.removeprefix(boundary)
            own += _cut(morph._replace(form=marked))
        boundary = "" if morph.form.strip(BOUNDARIES) else morph.form[:1]
    form = value_of(form) or cleaned("".join(morph.form.strip(BOUNDARIES) for morph in own))
    return Word(form, *morph_of("", *said)[1:], tuple(own))


def words_of(morphs: Sequence[Morph]) -> list[Word]:
    """As far as their hyphens tell which belong together. Two are a dash, after a false start."""
    groups: list[list[Morph]] = []
    for morph in morphs:
        if not groups or not (_BOUND.match(morph.form) or _BOUND.match(groups[-1][-1].form[::-1])):
            groups.append([])
        groups[-1].append(morph)
    return [word_of("", group) for group in groups]


@lru_cache(_REMEMBERED)
def punctuated(word: Word, letters: str) -> tuple[Word, ...]:
    """The word, and the marks around it as words of their own. `letters` are none."""
    analysis = "".join(morph.form for morph in word.morphs)
    kept = letters + _LETTER_LIKE.replace(":", ":" * (not analysis or ":" in analysis))
    before, form, after = _peeled(word.form, kept)
    if not has_letters(form):
        return (word._replace(morphs=()),) * bool(word.form)
    morphs = tuple(_bare(morph, kept) for morph in word.morphs)
    pieces, clings = [], word.clings
    for piece in *_marks(before), word._replace(form=form, morphs=morphs), *_marks(after):
        if piece.form != NO_BREAK:
            pieces.append(piece._replace(clings=clings))
        clings = piece.form != NO_BREAK
    return tuple(pieces)


def laid_on(text: str, analysed: Sequence[Word]) -> tuple[list[Word], int]:
    """The text's words, each with the analysis that is spelt like it; and how many found none."""
    words = [word_of(form) for form in text.split()]
    places = [at for at, word in enumerate(words) if has_letters(word.form)]
    analysed = [word for word in analysed if has_letters(word.form)]
    ours, theirs = [_letters(words[at].form) for at in places], [_letters(w.form) for w in analysed]
    lost = sum(word.is_analysed for word in analysed)
    for own, other in reversed(list(_matches(ours, theirs))):
        span, found = slice(places[own[0]], places[own[-1]] + 1), [analysed[at] for at in other]
        form = NO_BREAK.join(word.form for word in words[span])
        morphs = tuple(morph for word in found for morph in word.parts)
        words[span] = [Word(form, morphs=morphs) if found[1:] else found[0]._replace(form=form)]
        lost -= sum(word.is_analysed for word in found)
    return words, lost


def _cut(morph: Morph) -> list[Morph]:
    """dog-s, glossed dog-PL, is two morphs. If its gloss is not cut alike, it stays one."""
    forms, glosses = _BOUNDARY.split(morph.form), _BOUNDARY.split(morph.gloss)[::2]
    forms, marks = forms[::2], forms[1::2]
    glosses = glosses if morph.gloss else [""] * len(forms)
    if not marks or len(glosses) != len(forms) or morph.lemma:
        return [morph]
    stem = max(range(len(forms)), key=lambda at: (_is_lexical(glosses[at]), len(forms[at])))
    return [
        Morph(form, gloss, morph.part_of_speech)
        if at == stem
        else Morph(form + marks[at] if at < stem else marks[at - 1] + form, gloss)
        for at, (form, gloss) in enumerate(zip(forms, glosses, strict=True))
    ]


def _is_lexical(gloss: str) -> bool:
    return gloss[:1].isalpha() and not gloss.isupper()


def _peeled(form: str, kept: str) -> tuple[str, str, str]:
    marks = NO_BREAK + "".join(
        c for c in form if unicodedata.category(c)[0] == "P" and c not in kept
    )
    if any(bracket in form.strip(marks) for bracket in "()[]"):  # as in (h)e
        marks = re.sub(r"[()\[\]]", "", marks)
    start, stop = len(form) - len(form.lstrip(marks)), len(form.rstrip(marks))
    return form[:start], form[start:stop], form[max(start, stop) :]


def _bare(morph: Morph, kept: str) -> Morph:
    """Without its punctuation, which its gloss may repeat."""
    before, form, after = _peeled(morph.form, kept)
    gloss = morph.gloss.removeprefix(before).removesuffix(after)
    return morph._replace(form=form, gloss=gloss) if has_letters(form) else morph


def _marks(signs: str) -> list[Word]:
    return [Word("".join(run)) for _, run in groupby(signs)]


@lru_cache(_REMEMBERED)
def _letters(form: str) -> str:
    return "".join(filter(str.isalnum, unmarked(form.casefold())))


def _matches(ours: list[str], theirs: list[str]) -> Iterator[tuple[range, range]]:
    """In order. Between those that are spelt alike, equally many go one to one."""
    alike = []
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes():
        if kind == "equal":
            alike += [(range(a + n, a + n + 1), range(c + n, c + n + 1)) for n in range(b - a)]
        elif (b - a) * (d - c) <= _MOST_COMPARED:
            alike += _most_alike(ours, theirs, range(a, b), range(c, d))
    i = j = 0
    for own, other in *alike, (range(len(ours), 0), range(len(theirs), 0)):
        if own.start - i == other.start - j:
            yield from (
                (range(i + n, i + n + 1), range(j + n, j + n + 1)) for n in range(own.start - i)
            )
        yield from [(own, other)] * bool(own)
        i, j = own.stop, other.stop


def _most_alike(
    ours: list[str], theirs: list[str], own: range, other: range
) -> list[tuple[range, range]]:
    """The matches of one word with one, or with a few, that share the most letters."""
    sizes = {size for n in range(1, _MOST_JOINED + 1) for size in ((1, n), (n, 1))}
    none: tuple[float, list[tuple[range, range]]] = 0, []
    best: dict[tuple[int, int], tuple[float, list[tuple[range, range]]]] = {}
    for i, j in product(reversed(own), reversed(other)):
        ways = [best.get((i + 1, j), none), best.get((i, j + 1), none)]
        for m, n in sorted(sizes):
            if i + m <= own.stop and j + n <= other.stop:
                a, b = "".join(ours[i : i + m])[:80], "".join(theirs[j : j + n])[:80]
                # Several words are taken for one only on better evidence.
                if (ratio := SequenceMatcher(None, a, b).ratio()) >= _ALIKE + 0.2 * (m + n > 2):
                    score, rest = best.get((i + m, j + n), none)
                    match = range(i, i + m), range(j, j + n)
                    ways.append((score + (ratio - 0.5) * (len(a) + len(b)), [match, *rest]))
        best[i, j] = max(ways, key=lambda way: way[0])
    return best.get((own.start, other.start), none)[1]
