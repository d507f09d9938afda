"""TermBase eXchange (ISO 30042:2008, the `martif` form), for translation tools."""

from collections.abc import Iterator
from html import escape

from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.messages import InputError
from wordweft.core.tables.table import cell_text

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


def tbx_chunks(lexicon: Lexicon, source_language: str, target_language: str) -> Iterator[str]:
    """One concept for each entry."""
    if not len(lexicon):
        raise InputError("A TBX file needs at least one entry. Lower the count or the confidence.")
    return _document(lexicon, source_language, target_language)


def _document(lexicon: Lexicon, source_language: str, target_language: str) -> Iterator[str]:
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
