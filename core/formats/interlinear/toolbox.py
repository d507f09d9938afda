"""Toolbox's and Shoebox's texts: fields after markers, some of them lined up in columns."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, takewhile

from wordweft.core.formats.corpora.reading import NoPairs
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.interlinear.records import UNMATCHED, Record, pairs_of
from wordweft.core.formats.interlinear.tiers import Chosen, Tier, role_of, select
from wordweft.core.formats.interlinear.words import laid_on, morph_of, word_of, words_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.text.glossing import BOUNDARIES, Morph, Word
from wordweft.core.words.identity import has_letters
from wordweft.core.work import Work, portion

Field = tuple[str, str]  # a marker and its value
Groups = list[list[int]]  # for each item of a line, the places of those under it

_FIELD = re.compile(r"[ \t\ufeff]*(\\\S+)[ \t]?(.*)")
_ITEM = re.compile(r"[^ \t]+[ \t]*")
_TITLES = "\\id", "\\title", "\\name"
_FIELDS = {"\\ELANParticipant": "speaker", "\\ELANBegin": "start", "\\ELANEnd": "end"}
_LINED_UP = "words", "morphemes", "gloss", "pos", "lemma"
# Toolbox pads by bytes or by characters, and an editor may have composed the letters since.
_WIDTHS: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode()),
    len,
    lambda text: sum(not unicodedata.combining(character) for character in text),
    lambda text: len(unicodedata.normalize("NFD", text).encode()),
    lambda text: len(unicodedata.normalize("NFC", text).encode()),
)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file = files[0]
    fields = yield from portion(_fields(file), 0, 0.1)
    tiers = {name: Tier(name, role_of(name)) for name in dict(fields)}
    for name, value in fields:
        tiers[name].count(value)
    if "\\lx" in tiers and "\\tx" not in tiers and not options.source:
        raise NoPairs(
            f"{file.name} is a Toolbox dictionary, not a text. Open the interlinear texts of its "
            "project. To use it as a dictionary, export headwords and glosses as a table."
        )
    selection = select(file.name, tiers.values(), options)
    records = _records(fields, selection.chosen, tiers)
    expected = tiers[selection.chosen.text].filled
    return (yield from portion(pairs_of(records, expected, selection, options), 0.1, 1))


def _fields(file: InputFile) -> Work[list[Field]]:
    """A line with no marker goes on with the field before."""
    fields: list[tuple[str, list[str]]] = []
    for number, line in enumerate(file.uncut().lines()):
        if field := _FIELD.match(line):
            fields.append((field[1], [field[2]]))
        elif fields and line.strip():
            fields[-1][1].append(line)
        if number % ROWS_PER_REPORT == 0:
            yield file.progress
    return [(name, " ".join(lines).rstrip()) for name, lines in fields if name[1] != "_"]


def _records(fields: list[Field], chosen: Chosen, tiers: dict[str, Tier]) -> Iterator[Record]:
    """One begins at the record marker, and at more text after a translation."""
    counts = Counter(name for name, _ in fields)
    before = [name for name, _ in takewhile(lambda field: field[0] != chosen.text, fields)]
    likely = [name for name in before if name not in chosen]
    marker = "\\ref" if "\\ref" in counts else max(likely, key=counts.__getitem__, default="")
    label, part, title, own, has_text, is_whole = "", 1, "", list[Field](), False, False
    for name, value in *fields, (marker, ""):
        if name == marker or name in _TITLES or (name == chosen.text and is_whole):
            if has_text or not part or chosen.translation in dict(own):
                part += 1
                numbered = f"{label} ({part})" if label and part > 1 else label
                yield _record(numbered, title, own, chosen, tiers)
            own, has_text, is_whole = [], False, False
        if name == marker:
            label, part = value, 0
        elif name in _TITLES:
            title = value or title
        elif value:
            own.append((name, value))
            has_text |= name == chosen.text
            is_whole |= has_text and name == chosen.translation


def _record(
    label: str, title: str, fields: list[Field], chosen: Chosen, tiers: dict[str, Tier]
) -> Record:
    """A long record is wrapped: its lines come again, in bundles that each begin with the text."""
    bundles: list[dict[str, list[str]]] = [defaultdict(list)]
    for name, value in fields:
        if name == chosen.text and bundles[-1][name]:
            bundles.append(defaultdict(list))
        bundles[-1][name].append(value)
    read = [_words(bundle, chosen) for bundle in bundles]
    sound = all(fits for _, fits in read)
    doubtful = () if sound else (chosen.morphemes, chosen.gloss)
    metadata = [
        (_FIELDS.get(name, name[1:]), value)
        for name, value in fields
        if name in doubtful or not (name in chosen or tiers[name].role in _LINED_UP)
    ]
    translation = " ".join(value for name, value in fields if name == chosen.translation)
    words = [word for own, _ in read for word in own]
    return Record(label, words, translation, [("title", title), *metadata], UNMATCHED * (not sound))


def _words(lines: dict[str, list[str]], chosen: Chosen) -> tuple[list[Word], bool]:
    """And whether every morpheme and gloss found its word."""
    text, units = lines[chosen.text], lines[chosen.morphemes] or lines[chosen.text]
    forms, parts = _items(text), _items(units)
    said = [_values(units, lines[name]) for name in (chosen.gloss, chosen.pos, chosen.lemma)]
    columns = [values or [""] * len(parts) for values in said]
    morphs = [morph_of(*row) for row in zip(parts, *columns, strict=True)]
    sound = said[0] is not None
    if units is text:  # its words may be written with their boundaries
        if chosen.morphemes == chosen.text:
            return words_of(morphs), sound
        return [word_of(morph.form, [morph] * bool(morph.gloss)) for morph in morphs], sound
    for above in text, lines[chosen.words]:
        found = _under(above, units) if len(_items(above)) == len(forms) else None
        if found and not any(parts[group[0]][0] in BOUNDARIES for group in found if group):
            both = zip(forms, found, strict=True)
            return [word_of(form, [morphs[at] for at in group]) for form, group in both], sound
    words, lost = laid_on(" ".join(forms), words_of(morphs))
    return words, sound and not lost


def _items(lines: Sequence[str]) -> list[str]:
    return [item.rstrip(" \t") for line in lines for item in _ITEM.findall(line)]


def _values(above: list[str], below: list[str]) -> list[str] | None:
    """One for each item above, which may have spaces or be empty. None if that is in doubt."""
    forms, items = _items(above), _items(below)
    if groups := _under(above, below):
        return [" ".join(items[at] for at in group) for group in groups]
    if len(items) != len(forms):  # punctuation need have nothing under it
        words = list(filter(has_letters, items))
        if len(words) != sum(map(has_letters, forms)):
            return None if items else []
        items = [words.pop() if has_letters(form) else "" for form in reversed(forms)][::-1]
    # They may be as many by chance, which an affix's gloss under a stem gives away.
    both = zip(forms, items, strict=True)
    return None if any(Morph(a).is_stem and not Morph(b).is_stem for a, b in both) else items


def _under(above: list[str], below: list[str]) -> Groups | None:
    """By their columns. Lines that were never padded would line up only by chance."""
    padded = any("  " in line for line in above + below) or len(_items(above)) == 1
    if len(above) != len(below) or not padded:
        return None
    return next(filter(None, (_by_columns(above, below, width) for width in _WIDTHS)), None)


def _by_columns(above: list[str], below: list[str], width: Callable[[str], int]) -> Groups | None:
    """If whatever stands under an item begins just where it does, and stays clear of the next."""
    groups: Groups = []
    done = 0
    for upper, lower in zip(above, below, strict=True):
        starts, items = _starts(upper, width), _items([lower])
        own: Groups = [[] for _ in starts]
        for at, (start, item) in enumerate(zip(_starts(lower, width), items, strict=True)):
            column = bisect_right(starts, start) - 1
            overruns = column + 1 < len(starts) and start + width(item) > starts[column + 1]
            if column < 0 or overruns or not (own[column] or start == starts[column]):
                return None
            own[column].append(done + at)
        groups, done = groups + own, done + len(items)
    return groups


def _starts(line: str, width: Callable[[str], int]) -> list[int]:
    indent = len(line) - len(line.lstrip(" \t"))
    return list(accumulate(map(width, _ITEM.findall(line)), initial=indent))[:-1]
