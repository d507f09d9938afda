"""Bring other tools' and people's files into a project: links, gold, a dictionary."""

from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

from wordweft.app.project.gold import Gold
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import IMPORTED, Run
from wordweft.app.workflows import provenance, word_lists
from wordweft.app.workflows.fitting import is_reversed
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.lexicons.dictionary import Entry, Words, read_dictionary
from wordweft.core.formats.links.ids import lies_with_tokens
from wordweft.core.formats.links.reading import read_gold, read_links
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.listed import WordList
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Progress, Work, portion, waiting

LONGEST_ENTRY = 5  # words a side; a longer one is a sentence, and says little of any word
LONGEST_GLOSS = 3  # words; what takes more to translate is a phrase, and is not made one token
ENTRIES_PER_REPORT = 2000


def links(project: Project, path: Path) -> Work[Run]:
    found = yield from read_links(path, project.corpus)
    taught = provenance.lessons_in(project, found)
    run = Run.of(project.text, Alignment.given(found), IMPORTED + path.name)
    return replace(run, taught=taught, inputs=(Input.of(path),))


def gold(
    project: Project, path: Path, base: int | None = None, swapped: bool | None = None
) -> Work[tuple[Gold, tuple[Notice, ...]]]:
    compared = project.own_links.links if project.run else None
    found = yield from read_gold(path, project.corpus, base, swapped, compared)
    standard = Gold(found.name, found.rows, found.links, tuple(map(Input.of, found.files)))
    whole = len(found.rows) == len(project.corpus)
    if whole or not found.by_id:  # by id come the checked pairs, which may well be as a model's
        exported = whole and lies_with_tokens(found.files[0])
        if maker := (yield from provenance.maker_of(project, standard, exported)):
            raise InputError(
                f"{found.name} holds a model's links (those of {maker.title}), so it is no gold. "
                "To use your checked pairs as gold, export only those (--only checked)."
            )
    return standard, found.notices


def with_dictionary(project: Project, path: Path) -> Work[tuple[Project, tuple[Notice, ...]]]:
    """Training learns from its pairs, and its words in scripts without spaces become tokens."""
    entries, notices = yield from portion(read_dictionary(path, project.reading_options), 0, 0.3)
    if word_lists.has_raw_text(project):
        source, target = yield from waiting("Reading", 0.3, lambda: _headwords(entries))
        splitting = replace(project.text.splitting, headwords=(source, target))
        project = yield from portion(word_lists.split_by(project, splitting), 0.3, 0.9)
        entries = yield from portion(_as_listed(entries, project), 0.9, 1)
    pairs, more = _word_pairs(project, entries, path)
    return project.with_dictionary(pairs, path), notices + more


def _headwords(entries: list[Entry]) -> list[WordList | None]:
    """Of each side. Phrases with spaces are left out: `take care` and `the house` are no words."""
    short = [entry for entry in entries if max(map(len, entry)) <= LONGEST_ENTRY]
    sides = (
        (_written(entry[n]) for entry in short if len(entry[1 - n]) <= LONGEST_GLOSS)
        for n in (0, 1)
    )
    return [WordList.of(filter(_is_unspaced, terms)) or None for terms in sides]


def _is_unspaced(term: str) -> bool:
    return len(term) > 1 and " " not in term and bool(UNSPACED.search(term))


def _written(words: Words) -> str:
    """With the spaces that its script has. Tibetan has a dot after each syllable."""

    def gap(before: str, after: str) -> str:
        if "\u0f40" <= after < "\u1000":
            return "\u0f0b"
        return "" if UNSPACED.match(before[-1]) or UNSPACED.match(after) else " "

    return words[0] + "".join(gap(before, after) + after for before, after in pairwise(words))


def _as_listed(entries: list[Entry], project: Project) -> Work[list[Entry]]:
    """With the words of each term joined as the project's lists join them."""
    tokenisers = list(map(project.text.splitting.tokeniser, SIDES))
    if not any(each.lists for each in tokenisers):
        return entries
    joined = []
    for done, entry in enumerate(entries):
        if done % ENTRIES_PER_REPORT == 0:
            yield Progress("Reading", done / len(entries))
        source, target = (
            tuple(each.tokens(_written(words))) if each.lists and len(words) > 1 else words
            for each, words in zip(tokenisers, entry, strict=True)
        )
        joined.append((source, target))
    return joined


def _word_pairs(
    project: Project, entries: list[Entry], path: Path
) -> tuple[tuple[tuple[str, str], ...], tuple[Notice, ...]]:
    """A short phrase pairs all its words.

    Words that the corpus lacks are kept: they teach their inflected forms.
    """
    source, target = project.corpus.source.id_of, project.corpus.target.id_of
    short = [entry for entry in entries if max(map(len, entry)) <= LONGEST_ENTRY]
    written = [pair for entry in short for pair in product(*entry)]
    pairs = tuple(dict.fromkeys((source.spelt(e), target.spelt(f)) for e, f in written))
    columns = {name: [pair[n] for pair in written] for n, name in enumerate(SIDES)}
    if not any(e in source or f in target for e, f in pairs) or is_reversed(
        columns, project.corpus
    ):
        raise InputError(
            f"The entries of {path.name} do not fit this corpus. Its first column must be "
            "in the source language, and its second in the target language."
        )
    if long := len(entries) - len(short):
        text = (
            f"{path.name}: left out {counted(long, 'line')} of over {LONGEST_ENTRY} words a side."
        )
        return pairs, (Notice(text),)
    return pairs, ()
