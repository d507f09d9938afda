"""A bilingual word list: any corpus format of one file, or two words a line."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

from wordweft.core.corpus.building import build_side
from wordweft.core.formats.corpora.reading import read_rows
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.formats.registry import FORMATS
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs, WordListOptions
from wordweft.core.formats.splitting import tokenisers_for
from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.identity import has_letters
from wordweft.core.words.lines import Lines
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import Progress, Work, portion

Words = tuple[str, ...]
Entry = tuple[Words, Words]

_REMARK = re.compile(r"(?<!\w)(?:\([^()]*\)|\[[^][]*\]|\{[^{}]*\})")  # (to) run, Bank {f}
_ENDING = re.compile(r"(?<=\w)\(\w+\)")  # ami(e)
_OR = re.compile(r"[;；؛、，،|]|(?<!\d),|,(?!\d)| / |(?<=\w{3})/(?=\w{3})")
_ELIDED = re.compile(r"\w+['’]")
_MOST_SYNONYMS = 50
_STATUSES: dict[str, Status] = {
    **dict.fromkeys((APPROVED, "preferred", "admitted"), APPROVED),
    **dict.fromkeys((REJECTED, "deprecated", "forbidden"), REJECTED),
}


def read_dictionary(
    path: Path, options: ReadOptions
) -> Work[tuple[list[Entry], tuple[Notice, ...]]]:
    """Each distinct entry's source and target words, split and folded as `options` say."""
    name, rows, notices = yield from portion(read_entries(path, options), 0, 0.5)
    statuses = statuses_of(rows, path.name, strict=False)
    tokenisers = tokenisers_for(rows, options, options.tokenised or FORMATS[name].tokenised)
    terms, halves = RawPairs(), 0
    for row, cells in enumerate(zip(rows.source, rows.target, strict=True)):
        if statuses[row] == REJECTED:
            continue
        source, target = map(list, map(_terms, cells, tokenisers))
        for entry in product(source, target):
            terms.add(*entry)
        halves += bool(source) != bool(target)
        if row % ROWS_PER_REPORT == 0:
            yield Progress("Reading", 0.5 + 0.3 * row / len(rows))
    sources = yield from portion(_words(terms.source, tokenisers[0]), 0.8, 0.9)
    targets = yield from portion(_words(terms.target, tokenisers[1]), 0.9, 1)
    entries = dict.fromkeys(zip(sources, targets, strict=True))
    if not entries:
        raise InputError(f"{path.name} has no entry. Give a word and its translation on each line.")
    notices += [Notice(notice.text) for notice in rows.notices]  # their rows are no pairs
    if halves:
        notices.append(Notice(f"{path.name}: left out {counted(halves, 'line')} with one side."))
    return list(entries), tuple(notices)


def read_entries(path: Path, options: ReadOptions) -> Work[tuple[str, RawPairs, list[Notice]]]:
    listed = WordListOptions(**asdict(replace(options, ids=None, one_sided=False)))
    try:
        return (yield from read_rows([path], listed))
    except ChoiceNeeded as needed:  # which no option makes for a dictionary
        raise InputError(
            f"{path.name} must hold a word and its translation in each entry, but it has: "
            f"{', '.join(needed.choices.columns)}. Save a copy with just the two languages."
        ) from None


def column_of(rows: RawPairs, *headings: str) -> list[str] | None:
    """The cells under one of these headings, for every row."""
    for heading, cells in rows.metadata.items():
        if heading.strip().lower() in headings:
            return [*cells, *[""] * (len(rows) - len(cells))]
    return None


def statuses_of(rows: RawPairs, name: str, strict: bool = True) -> list[Status | None]:
    """From the column so headed, or one that rejects a row. With none, every row is approved."""
    telling = (
        heading.strip().lower()
        for heading, cells in rows.metadata.items()
        if any(_STATUSES.get(cell.strip().lower()) == REJECTED for cell in cells)
    )
    column = column_of(rows, "status") or column_of(rows, *telling) or [APPROVED] * len(rows)
    cells = [cell.strip().lower() for cell in column]
    if strict and (unknown := [cell for cell in cells if cell and cell not in _STATUSES]):
        raise InputError(f"{name} has the status '{unknown[0][:40]}'. Write approved or rejected.")
    return list(map(_STATUSES.get, cells))


def _words(terms: Lines, tokeniser: Tokeniser) -> Work[list[Words]]:
    side = yield from build_side("", terms, replace(tokeniser, tokenised=True))
    ids = (side.words_in(row).tolist() for row in range(len(side)))
    return [tuple(side.words[word] for word in term) for term in ids]


def _terms(cell: str, tokeniser: Tokeniser) -> Iterator[str]:
    """The tokens of each alternative in a cell, without remarks or the punctuation around them."""
    plain = _REMARK.sub(" ", _ENDING.sub("", cell))
    plain = plain if has_letters(plain) else cell
    terms = [term.strip() for term in _OR.split(plain) if has_letters(term)] or [cell]
    if ";" not in plain and any(len(term.split()) > 3 for term in terms):
        terms = [plain]  # a sentence, whose commas part no alternatives
    for term in terms[:_MOST_SYNONYMS]:
        # l' is a token of the corpus, but would be cut alone.
        tokens = [term] if _ELIDED.fullmatch(term) else tokeniser.tokens(term)
        if tokens:
            yield " ".join(list(filter(has_letters, tokens)) or tokens)
