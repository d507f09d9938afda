"""Term bases: TBX of 2008 and of 2019. A concept is a pair, with `;` between its synonyms."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.corpora.multilingual import Units
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.work import Work

ROOTS, ENTRIES = ("tbx", "martif"), ("termentry", "conceptentry")
_LANGUAGES = "langset", "langsec"
_STATUSES = "administrativestatus", "normativeauthorization", "termstatus", "status"
_NOT_FOR_USE = re.compile("deprecated|superseded|notrecommended|obsolete|forbidden|rejected")


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    """A term that is marked as not to be used is no translation."""
    file, units = files[0], Units(files[0].name)
    for element in elements(file, ROOTS, ENTRIES):
        if element is None:
            yield file.progress
        elif element.tag in ENTRIES:
            texts = [
                (language, "; ".join(text for text, own in terms if not is_deprecated(own)))
                for language, terms in terms_of(element)
            ]
            units.add(element.get("id", ""), texts)
    return units.rows("", options)


def terms_of(entry: Element) -> Iterator[tuple[str, list[tuple[str, Element]]]]:
    """Each language with its terms, and for each term the section that describes it."""
    for part in entry:
        if part.tag in _LANGUAGES:
            terms = [(plain_text(term), own) for own in part for term in own.iter("term")]
            yield attribute(part, "lang"), terms


def is_deprecated(section: Element) -> bool:
    notes = (n for n in section.iter() if (attribute(n, "type") or n.tag).lower() in _STATUSES)
    return any(_NOT_FOR_USE.match(plain_text(note).strip().lower()) for note in notes)
