"""TermBase eXchange (ISO 30042:2008, the `martif` form), for translation tools."""

import re
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from wordweft.core.messages import InputError
from wordweft.core.tables.table import cell_text
from wordweft.core.words.languages import tag_in

if TYPE_CHECKING:  # the Export dialog needs `language_tag` without waiting for numba
    from wordweft.core.lexicon.entries import Lexicon

HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en">
  <martifHeader>
    <fileDesc>
      <sourceDesc><p>Word pairs counted from an aligned corpus by Wordweft.</p></sourceDesc>
    </fileDesc>
    <encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc>
  </martifHeader>
  <text>
    <body>
"""
TAIL = "    </body>\n  </text>\n</martif>\n"
_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def language_tag(name: str) -> str | None:
    """The tag that a side's name suggests: `pt_BR`, `French` and `train.de` each give one."""
    parts = name, *reversed(name.split(".")[1:]), name.split(".")[0]
    return next(filter(None, map(tag_in, parts)), None)


def tbx_chunks(
    lexicon: "Lexicon", source_language: str = "", target_language: str = ""
) -> Iterator[str]:
    """One concept for each entry.

    A language that is not given comes from the side's name, or else is undetermined.
    """
    if not len(lexicon):
        raise InputError("A TBX file needs at least one entry. Lower the count or the confidence.")
    source = _language(source_language, lexicon.corpus.source.name, "und-x-source")
    target = _language(target_language, lexicon.corpus.target.name, "und-x-target")
    return _document(lexicon, source, target)


def _language(given: str, side_name: str, undetermined: str) -> str:
    if not given:
        return language_tag(side_name) or undetermined
    tag = language_tag(given) or given.replace("_", "-")
    if not _TAG.fullmatch(tag):
        raise InputError(f"{given!r} is not a language code. Give one such as en, fr or zh-CN.")
    return tag


def _document(lexicon: "Lexicon", source_language: str, target_language: str) -> Iterator[str]:
    yield HEAD
    for number in range(len(lexicon)):
        entry = lexicon.entry(number)
        yield (
            f'      <termEntry id="c{number + 1}">\n'
            f"        <note>Links: {entry.links}. Mean confidence: {entry.confidence:.2f}.</note>\n"
            f"{_term(source_language, entry.source)}{_term(target_language, entry.target)}"
            "      </termEntry>\n"
        )
    yield TAIL


def _term(language: str, word: str) -> str:
    term = escape(cell_text(word), quote=False)
    return f'        <langSet xml:lang="{language}"><tig><term>{term}</term></tig></langSet>\n'
