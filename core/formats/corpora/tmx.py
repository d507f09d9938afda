"""Translation memories: TMX 1.1 to 1.4."""

from collections.abc import Sequence

from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.corpora.multilingual import Units
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import Rows
from wordweft.core.work import Work


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, units, source = files[0], Units(files[0].name), ""
    for element in elements(file, ("tmx",), ("header", "tu")):
        if element is None:
            yield file.progress
            continue
        if source in ("", "*all*"):
            source = attribute(element, "srclang").lower()
        if element.tag == "tu":
            variants = element.iterfind("tuv")
            texts = ((attribute(v, "lang"), plain_text(v.find("seg"))) for v in variants)
            units.add(element.get("tuid", ""), texts)
    return units.rows(source, options)
