"""What is worth telling about a corpus that has been read."""

import re
import unicodedata

import numpy as np

from wordweft.core.arrays import Mask
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.corpus.drift import Drift
from wordweft.core.messages import Notice, counted
from wordweft.core.ragged import rows_holding

_OTHER_SPACE = re.compile(r"\s")
_STRAY_MARKS = 0.01  # of the tokens
_SAMPLE = 300  # rows
_FEWEST_WRAPPED, _NARROWEST = 5, 20  # lines; characters
# Enough to tell how text is laid out, though not to split it.
_STOP = re.compile(r"""[.!?…।؟۔։።။។]["'”’“»)]*\s|[。！？][”’」』]*""")
_LAST_STOP = re.compile(rf"(?:{_STOP.pattern})\s*$")
_SENTENCE = re.compile(rf"(?<=[^.!?]{{12}})(?:{_STOP.pattern})")


def empty_sides(corpus: Corpus) -> list[Notice]:
    rows = _rows(~corpus.two_sided)
    if not rows:
        return []
    verb = "has" if len(rows) == 1 else "have"
    text = f"{counted(len(rows), 'pair')} {verb} an empty side and will get no links."
    return [Notice(text, rows)]


def inner_spaces(corpus: Corpus) -> list[Notice]:
    rows = _rows(_has_inner_space(corpus.source) | _has_inner_space(corpus.target))
    if not rows:
        return []
    text = (
        f"A no-break or other special space is kept inside a token in {counted(len(rows), 'pair')}"
        ". Some tools split there, and would number the words differently."
    )
    return [Notice(text, rows)]


def stray_marks(corpus: Corpus) -> list[Notice]:
    """Old fonts put a vowel sign before its consonant, where Unicode has nothing to put it on."""
    notices = []
    for side in corpus.source, corpus.target:
        marks = set(filter(_is_mark, {form[:1] for form in side.forms}))
        if not marks:
            continue
        tokens = np.flatnonzero(np.array([form[:1] in marks for form in side.forms])[side.form_ids])
        if len(tokens) > max(1, _STRAY_MARKS * len(side.form_ids)):
            text = (
                f"In {side.name}, {counted(len(tokens), 'token')} begin with a combining mark, so "
                "words are cut in the wrong places. The text is probably in a legacy font "
                "encoding, such as Zawgyi for Burmese. Convert it to Unicode and read it again."
            )
            rows = np.unique(rows_holding(side.offsets, tokens))
            notices.append(Notice(text, tuple(rows.tolist())))
    return notices


def drift_notice(drift: Drift) -> Notice:
    text = (
        f"From about pair {drift.row + 1} the two sides seem out of step: by their lengths, each "
        f"source sentence goes with the target {counted(abs(drift.shift), 'row')} "
        f"{'below' if drift.shift > 0 else 'above'} it. Look there for a missing or split line, "
        "or have the sentences paired (--documents)."
    )
    return Notice(text, (drift.row,), needs_pairing=True)


def whole_paragraphs(corpus: Corpus) -> list[Notice]:
    """If most of the text is in rows that have three sentences or more on both sides."""
    rows = range(0, len(corpus), len(corpus) // _SAMPLE + 1)
    long = [
        row
        for row in rows
        if all(len(_SENTENCE.findall(side.text(row) + " ")) > 2 for side in corpus.sides)
    ]
    if 2 * corpus.source.lengths[long].sum() <= corpus.source.lengths[rows].sum():
        return []
    text = (
        "Many pairs are whole paragraphs. Words are linked better within sentences: have those "
        "split and paired (--documents)."
    )
    return [Notice(text, (long[0],), needs_pairing=True)]


def is_hard_wrapped(opening: str) -> bool:
    """Whether most lines stop at one margin, and sentences end within them, not at their ends.

    This refuses files, so it asks more than `prose.plain` does of known running text: by that
    test, a corpus with a clause on each line may pass for wrapped.
    """
    lines = [line.rstrip() for line in opening.split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]
    if len(lines) < _FEWEST_WRAPPED:
        return False
    margin = sorted(map(len, lines))[-1 - len(lines) // 20]
    untabbed = (line for line in lines if "\t" not in line.strip())
    cut = [line for line in untabbed if not _LAST_STOP.search(line[-5:] + " ")]
    full = [line for line in cut if 0.8 * margin <= len(line) <= margin]
    inner = sum(bool(_STOP.search(line)) for line in full)
    return margin >= _NARROWEST and 2 * len(full) > len(lines) and 6 * inner >= len(full)


def _is_mark(character: str) -> bool:
    """An emoji's variation selector is filed as one, but belongs to no letter."""
    selector = "\ufe00" <= character <= "\ufe0f"
    return bool(character) and not selector and unicodedata.category(character).startswith("M")


def _has_inner_space(side: Side) -> Mask:
    rows = np.zeros(len(side), bool)
    if _OTHER_SPACE.search("".join(side.forms)):
        spaced = np.array([bool(_OTHER_SPACE.search(form)) for form in side.forms])
        tokens = np.flatnonzero(spaced[side.form_ids])
        rows[rows_holding(side.offsets, tokens)] = True
    return rows


def _rows(chosen: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(chosen).tolist())
