"""Lexicon Interchange FormaT 0.13, which FLEx, WeSay and Lexique Pro read."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from wordweft.core.lexicon.edits import APPROVED, Term
from wordweft.core.tables.table import cell_text

REJECTED_FIELD = "rejected-rendering"
HEAD = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13" producer="Wordweft">
  <header>
    <fields>
      <field tag="{REJECTED_FIELD}">
        <form lang="en"><text>A rendering that is not to be used.</text></form>
      </field>
    </fields>
  </header>
"""


def lift_chunks(words: Iterable[Sequence[Term]], source: str, target: str) -> Iterator[str]:
    """An entry for each source word, and a sense for each rendering. A rejected one is no gloss."""
    yield HEAD
    for terms in words:
        yield f"  <entry>\n    <lexical-unit>{_form(source, terms[0].source)}</lexical-unit>\n"
        for term in terms:
            if term.status == APPROVED:
                rendering, status = _form(target, term.target, "gloss"), "Confirmed"
            else:
                rendering = f'<field type="{REJECTED_FIELD}">{_form(target, term.target)}</field>'
                status = "Disproved"
            note = f"      <note>{_form(source, term.note)}</note>\n" * bool(term.note)
            trait = f'      <trait name="status" value="{status}"/>\n'
            yield f"    <sense>\n      {rendering}\n{note}{trait}    </sense>\n"
        yield "  </entry>\n"
    yield "</lift>\n"


def _form(language: str, text: str, tag: str = "form") -> str:
    return f'<{tag} lang="{language}"><text>{escape(cell_text(text), quote=False)}</text></{tag}>'
