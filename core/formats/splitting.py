"""Whose rules split each side: the language that the user names, or the one that the text shows."""

import re

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import InputError
from wordweft.core.words.languages import language_in
from wordweft.core.words.lines import Lines
from wordweft.core.words.orthography import BY_SYLLABLE, ELIDING, SAMPLE_BYTES, language_shown
from wordweft.core.words.tokeniser import Tokeniser

SAMPLES = 8  # places in the text


def tokenisers_for(rows: RawPairs, options: ReadOptions, tokenised: bool) -> list[Tokeniser]:
    """In the order of `rows`, which is that before any swap."""
    named = named_languages(options)[:: -1 if options.swap else 1]
    return [
        Tokeniser(
            tokenised,
            options.keep_case,
            options.word_characters,
            options.split_characters,
            "" if tokenised else _language(name, heading, lines),
            options.icu_chinese,
        )
        for name, heading, lines in zip(named, rows.names, (rows.source, rows.target), strict=True)
    ]


def languages_for(corpus: Corpus, options: ReadOptions, known: tuple[str, str]) -> tuple[str, str]:
    """For a text that is split anew: those that are named now, else as before, else as shown."""
    rows = range(0, len(corpus), len(corpus) // 1000 + 1)
    source, target = (
        _language(name or before, side.name, Lines.of(map(side.text, rows)))
        for name, before, side in zip(named_languages(options), known, corpus.sides, strict=True)
    )
    return known if options.tokenised else (source, target)


def named_languages(options: ReadOptions) -> list[str]:
    named = [name.strip() for name in (options.languages or ",").split(",")]
    if len(named) != 2 and not options.one_sided:
        raise InputError("Name the languages of source and target like en,fr, or one like ,fr.")
    return [*named, ""][:2]


def _language(named: str, heading: str, lines: Lines) -> str:
    if named:
        return language_in(named) or re.split("[-_]", named.lower())[0]
    if heading.lower() in (*ELIDING, *BY_SYLLABLE):
        return heading.lower()
    blocks = lines.blocks[:: len(lines.blocks) // SAMPLES + 1]
    size = SAMPLE_BYTES // max(len(blocks), 1)
    sample = b" ".join(block[:size] for block in blocks).decode(errors="ignore")
    return language_shown(sample, heading)
