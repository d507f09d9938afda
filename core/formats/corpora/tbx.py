"""Term bases: TBX of 2008 and of 2019. A concept is a pair, with `;` between its synonyms."""

from collections.abc import Sequence

from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.corpora.multilingual import Units
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.work import Work

_ENTRIES = "termentry", "conceptentry"


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, units = files[0], Units(files[0].name)
    for element in elements(file, ("tbx", "martif"), _ENTRIES):
        if element is None:
            yield file.progress
        elif element.tag in _ENTRIES:
            texts = [
                (attribute(part, "lang"), "; ".join(map(plain_text, part.iter("term"))))
                for part in element
                if part.tag in ("langset", "langsec")
            ]
            units.add(element.get("id", ""), texts)
    return units.rows("", options)
