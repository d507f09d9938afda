"""Edits of a few segments. Each takes a text and gives a new one."""

from collections.abc import Sequence

from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.messages import InputError
from wordweft.core.text.segments import BY_HAND, GIVEN, Segment
from wordweft.core.text.splitting import Splitting, regroup, with_own_boundaries
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Wording, heirs
from wordweft.core.words.lines import cleaned
from wordweft.core.words.orthography import UNSPACED

LONGEST_TEXT = 1_000_000  # characters, as for a line of a file


def retype(text: Text, row: int, side: SideName, typed: str) -> Text:
    old = text[row]
    if (typed := _one_line(typed)) == old.side(side).text:
        return text
    return text.replaced(row, row + 1, [resplit(old, side, typed, text.splitting, text.splitting)])


def regroup_tokens(
    text: Text, row: int, side: SideName, start: int, stop: int, cuts: Sequence[int] = ()
) -> Text:
    """Join those tokens, or cut the one at those places."""
    old = text[row]
    new = reworded(old, side, regroup(old.side(side), start, stop, cuts))
    return text.replaced(row, row + 1, [new._replace(tokenising=old.tokenising | BY_HAND)])


def split(text: Text, row: int, source: int, target: int) -> Text:
    """Into two segments, the second of which begins with those tokens."""
    old, positions = text[row], {"source": source, "target": target}
    sizes = len(old.source.tokens), len(old.target.tokens)
    inside = all(
        isinstance(at, int) and 0 <= at <= n for at, n in zip((source, target), sizes, strict=True)
    )
    if not inside or (source, target) in ((0, 0), sizes):
        raise InputError("Split a pair between two of its tokens, so that each part has some.")
    (a, b), (c, d) = old.source.cut(source), old.target.cut(target)
    layers = [
        {(s, name): values[part(positions[s])] for (s, name), values in old.layers.items()}
        for part in (slice, lambda at: slice(at, None))
    ]
    second = _following(text, old)._replace(source=b, target=d, layers=layers[1])
    return text.replaced(row, row + 1, [old._replace(source=a, target=c, layers=layers[0]), second])


def merge(text: Text, row: int) -> Text:
    """With the next segment."""
    if text.require_row(row) + 1 == len(text) or text[row].document != text[row + 1].document:
        raise InputError(
            "This is the last pair of its document, so there is none to merge it with."
        )
    both = first, second = text[row], text[row + 1]
    sides = {name: _joined(first.side(name), second.side(name)) for name in SIDES}
    merged = first._replace(
        source=sides["source"],
        target=sides["target"],
        label=first.label or second.label,
        tokenising=first.tokenising | second.tokenising,
        metadata={
            name: "; ".join(dict.fromkeys(filter(None, (s.metadata.get(name) for s in both))))
            for name in {**first.metadata, **second.metadata}
        },
        layers={
            name: [v for s in both for v in s.layers.get(name, [""] * len(s.side(name[0]).tokens))]
            for name in {**first.layers, **second.layers}
        },
    )
    return text.replaced(row, row + 2, [merged])


def insert(text: Text, row: int, source: str, target: str) -> Text:
    """So that the new segment is that row, in the document of the one before it."""
    if row != len(text):
        text.require_row(row)
    beside = text[max(row - 1, 0)]
    given = bool(beside.tokenising & GIVEN)
    new = _following(text, beside)._replace(
        source=text.splitting.wording("source", _one_line(source), given),
        target=text.splitting.wording("target", _one_line(target), given),
        tokenising=GIVEN * given,
        metadata={},
        layers={},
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
        kept = {h.tokens[0]: n for n, h in enumerate(heirs(old.side(side), new)) if h.exact}
        for name in names:
            layers[name] = [
                layers[name][kept[n]] if n in kept else "" for n in range(len(new.tokens))
            ]
    return old._replace(**{side: new}, layers=layers)  # type: ignore[arg-type]


def _following(text: Text, segment: Segment) -> Segment:
    return segment._replace(id=text.next_id, label=segment.label and f"{segment.label}+")


def _joined(first: Wording, second: Wording) -> Wording:
    unspaced = UNSPACED.search(first.text[-2:]) and UNSPACED.search(second.text[:2])
    return Wording.joined([first, second], "" if unspaced and " " not in first.text else " ")


def _one_line(typed: str) -> str:
    if not isinstance(typed, str):
        raise InputError(f"Give the text as a string, not as {type(typed).__name__}.")
    if len(typed) > LONGEST_TEXT:
        raise InputError(f"A side of a pair can have {LONGEST_TEXT:,} characters at most.")
    return cleaned(typed.replace("\n", " ")).strip(" ").encode(errors="replace").decode()
