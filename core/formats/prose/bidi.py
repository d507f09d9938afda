"""From the order in which a line's glyphs stand to the order in which they are read."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from wordweft.core.formats.prose.glyphs import RIGHT_TO_LEFT, Run
from wordweft.core.formats.prose.wrapping import HAN

_SPACE = 0.15  # em
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdf1\ufe70-\ufefc]+")
_STRETCHING = ("\t", "\u0640")  # the kashida that justifies a line, as pdfium reports it
_LAM, _ALEFS = "\u0644", "\u0622\u0623\u0625\u0627"
# Over a letter for each glyph: L or R for its direction, D for a digit, S for what may stand
# within a number, T for what may stand beside one, and N for the rest.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "S", "ES": "S", "ET": "T"}
_LEFT_TO_RIGHT = re.compile(r"L(?:[^RLD]*+[LD])*+|T*+D(?:S?D)*+T*+")
_RIGHT_TO_LEFT = re.compile(r"R(?:[^RL]*+R)*+")
_TONES = "\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0ec8\u0ec9\u0eca\u0ecb"  # follow the vowel sign
_QUOTES = str.maketrans("‘’“”", "’‘”“")  # which pdfium mirrors, though no font does
_BRACKET = re.compile(r"[()\[\]«»]")
_PAIRS = {mark: pair for pair in ("()", "[]", "«»") for mark in pair}


def has_turned_ligatures(glyphs: Sequence[Run]) -> bool:
    """Whether a ligature's letters come last first, as they do from most fonts. Lam-alef tells."""
    pairs = ((a.text, b.text) for a, b in pairwise(glyphs) if a[1:4] == b[1:4])
    return not any(first == _LAM and second in _ALEFS for first, second in pairs)


def in_reading_order(glyphs: Sequence[Run], is_right_to_left: bool, has_turned: bool) -> list[Run]:
    """The Unicode bidirectional algorithm, undone as far as a line's glyphs tell."""
    visual = _spaced(_clusters(glyphs, has_turned))
    if is_right_to_left:
        return _turned(visual, _LEFT_TO_RIGHT)[::-1]
    logical = list(visual)
    for stretch in _RIGHT_TO_LEFT.finditer(_classes(visual)):
        span = slice(*stretch.span())
        logical[span] = _turned(visual[span], _LEFT_TO_RIGHT)[::-1]
    return logical


def with_brackets_mended(text: str) -> str:
    """Whether a bracket was stored mirrored depends on the producer, so its spaces decide."""

    def mended(found: re.Match[str]) -> str:
        before, after = text[max(found.start() - 1, 0) : found.start()], text[found.end() :][:1]
        if after.isalnum() != before.isalnum():
            return _PAIRS[found[0]][before.isalnum()]
        if bool(after.strip()) != bool(before.strip()):
            return _PAIRS[found[0]][bool(before.strip())]
        return found[0]

    return _BRACKET.sub(mended, text).translate(_QUOTES)


def _classes(glyphs: Sequence[Run]) -> str:
    kinds = (unicodedata.bidirectional(glyph.text[0]) for glyph in glyphs)
    return "".join(_CLASSES.get(kind, "N") for kind in kinds)


def _turned(glyphs: list[Run], stretches: re.Pattern[str]) -> list[Run]:
    turned = list(glyphs)
    for stretch in stretches.finditer(_classes(glyphs)):
        turned[slice(*stretch.span())] = glyphs[slice(*stretch.span())][::-1]
    return turned


def _clusters(glyphs: Sequence[Run], has_turned: bool) -> list[Run]:
    """From left to right, each ligature as one, and each letter with its vowel signs."""
    bases: list[Run] = []
    marks = []
    for glyph in glyphs:
        if unicodedata.category(glyph.text[0]) == "Mn":
            marks.append(glyph)
        elif bases and glyph[1:3] == bases[-1][1:3] and glyph.text.isalpha():
            is_turned = has_turned and RIGHT_TO_LEFT.match(glyph.text)
            text = glyph.text + bases[-1].text if is_turned else bases[-1].text + glyph.text
            bases[-1] = glyph._replace(text=text)
        else:
            bases.append(glyph)
    bases.sort(key=lambda glyph: glyph.left + glyph.right)
    letters = [n for n, glyph in enumerate(bases) if glyph.text.isalpha()]
    starts = [bases[n].left for n in letters]
    for mark in sorted(marks, key=lambda mark: mark.text in _TONES) if letters else ():
        at = letters[max(bisect(starts, (mark.left + mark.right) / 2) - 1, 0)]
        bases[at] = bases[at]._replace(text=bases[at].text + mark.text)
    return bases


def _spaced(clusters: list[Run]) -> list[Run]:
    spaced: list[Run] = []
    reach = clusters[0].left if clusters else 0
    for glyph in clusters:
        is_han = spaced and HAN.search(spaced[-1].text + glyph.text)  # justifying spreads it
        if glyph.left - reach > (0.8 if is_han else _SPACE) * glyph.size:
            spaced.append(glyph._replace(text=" ", left=reach, right=glyph.left))
        reach = max(reach, glyph.right)
        if glyph.text not in _STRETCHING:
            text = _PRESENTATION_FORMS.sub(
                lambda x: unicodedata.normalize("NFKC", x[0]), glyph.text
            )
            spaced.append(glyph._replace(text=text))
    return spaced
