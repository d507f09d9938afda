"""Edits of a few segments. Each gives a new text, or the new segments."""

from collections.abc import Sequence
from itertools import count

from wordweft.core.corpus.annotations import FIXED_BY_USER, OPENS, PAIRING
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import InputError
from wordweft.core.text.beads import cuts_of, is_paired, recut, with_pairing
from wordweft.core.text.openings import followed
from wordweft.core.text.segments import BY_HAND, GIVEN, Segment
from wordweft.core.text.splitting import Splitting, regroup, with_own_boundaries
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Wording, heirs
from wordweft.core.words.lines import cleaned

LONGEST_TEXT = 1_000_000  # characters, as for a line of a file


def retype(text: Text, row: int, side: SideName, typed: str) -> Text:
    old = text[row]
    if (typed := _one_line(typed)) == old.side(side).text:
        return text
    new = resplit(old, side, typed, text.splitting, text.splitting)
    if is_paired(old) and bool(typed) != bool(old.side(side).text):  # made or filled an omission
        new = with_pairing(new, FIXED_BY_USER)
    return text.replaced(row, row + 1, [new])


def regroup_tokens(
    text: Text, row: int, side: SideName, start: int, stop: int, cuts: Sequence[int] = ()
) -> Text:
    """Join those tokens, or cut the one at those places."""
    old = text[row]
    new = reworded(old, side, regroup(old.side(side), start, stop, cuts))
    return text.replaced(row, row + 1, [new._replace(tokenising=old.tokenising | BY_HAND)])


def split(text: Text, old: Sequence[Segment], source: int, target: int) -> list[Segment]:
    """Into two segments, the second of which begins with those tokens."""
    first, last = cuts_of(old)
    inside = all(
        isinstance(at, int) and 0 <= at <= n for at, n in zip((source, target), last, strict=True)
    )
    if not inside or (source, target) in (first, last):
        raise InputError("Split a pair between two of its tokens, so that each part has some.")
    return list(recut(old, [first, (source, target), last], count(text.next_id)))


def require_next(text: Text, row: int) -> int:
    """The row to merge that one with."""
    if text.require_row(row) + 1 == len(text) or text[row].document != text[row + 1].document:
        raise InputError(
            "This is the last pair of its document, so there is none to merge it with."
        )
    return row + 1


def merge(text: Text, old: Sequence[Segment]) -> list[Segment]:
    return list(recut(old, [(0, 0), cuts_of(old)[-1]], count(text.next_id)))


def insert(text: Text, row: int, source: str, target: str) -> Text:
    """So that the new segment is that row, in the document of the one before it."""
    if row != len(text):
        text.require_row(row)
    beside = text[max(row - 1, 0)]
    given = bool(beside.tokenising & GIVEN)
    new = Segment(
        text.next_id,
        beside.document,
        text.splitting.wording("source", _one_line(source), given),
        text.splitting.wording("target", _one_line(target), given),
        beside.label and f"{beside.label}+",
        GIVEN * given,
        {PAIRING: FIXED_BY_USER} if is_paired(beside) else {},
    )
    return text.replaced(row, row, [new])


def delete(text: Text, row: int) -> Text:
    return text.spliced(text.require_row(row), row + 1, [])


def resplit(old: Segment, side: SideName, typed: str, before: Splitting, now: Splitting) -> Segment:
    """Split anew, keeping the tokens that are not as the rules would have made them."""
    given, wording = bool(old.tokenising & GIVEN), old.side(side)
    automatic, new = before.wording(side, wording.text, given), now.wording(side, typed, given)
    return reworded(old, side, with_own_boundaries(wording, automatic, new))


def reworded(old: Segment, side: SideName, new: Wording) -> Segment:
    """A token keeps its annotations for as long as it is the same word."""
    layers = dict(old.layers)
    if names := [name for name in layers if name[0] == side]:
        found = heirs(old.side(side), new)
        kept = {heir.tokens[0]: n for n, heir in enumerate(found) if heir.exact}
        for name in names:
            values = [layers[name][kept[n]] if n in kept else "" for n in range(len(new.tokens))]
            layers[name] = followed(layers[name], found, new) if name[1] == OPENS else values
    return old._replace(**{side: new}, layers=layers)  # type: ignore[arg-type]


def _one_line(typed: str) -> str:
    if not isinstance(typed, str):
        raise InputError(f"Give the text as a string, not as {type(typed).__name__}.")
    if len(typed) > LONGEST_TEXT:
        raise InputError(f"A side of a pair can have {LONGEST_TEXT:,} characters at most.")
    return cleaned(typed.replace("\n", " ")).strip(" ").encode(errors="replace").decode()
