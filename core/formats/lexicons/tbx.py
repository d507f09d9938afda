"""TermBase eXchange (ISO 30042:2008, the `martif` form), for translation tools."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from wordweft.core.lexicon.edits import APPROVED, Term
from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.messages import InputError
from wordweft.core.tables.table import cell_text

HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en">
  <martifHeader>
    <fileDesc>
      <sourceDesc><p>{origin}</p></sourceDesc>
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
    yield HEAD.format(origin="Word pairs counted from an aligned corpus by Wordweft.")
    for number, entry in enumerate(lexicon.entries()):
        yield (
            f'      <termEntry id="c{number + 1}">\n'
            f"        <note>Links: {entry.links}. Mean confidence: {entry.confidence:.2f}.</note>\n"
            f"{_term(source_language, entry.source)}{_term(target_language, entry.target)}"
            "      </termEntry>\n"
        )
    yield TAIL


def glossary_chunks(words: Iterable[Sequence[Term]], source: str, target: str) -> Iterator[str]:
    """One concept for each source word. A rejected rendering is a deprecated term."""
    yield HEAD.format(origin="A glossary kept in Wordweft.")
    for number, terms in enumerate(words, 1):
        yield f'      <termEntry id="c{number}">\n{_term(source, terms[0].source)}'
        yield f'        <langSet xml:lang="{target}">\n'
        for place, term in enumerate(terms):
            status = (
                "deprecated" if term.status != APPROVED else "admitted" if place else "preferred"
            )
            note = f"<note>{_text(term.note)}</note>" * bool(term.note)
            yield (
                f"          <tig><term>{_text(term.target)}</term>"
                f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
                f"{note}</tig>\n"
            )
        yield "        </langSet>\n      </termEntry>\n"
    yield TAIL


def _term(language: str, word: str) -> str:
    term = f"<tig><term>{_text(word)}</term></tig>"
    return f'        <langSet xml:lang="{language}">{term}</langSet>\n'


def _text(text: str) -> str:
    return escape(cell_text(text), quote=False)
