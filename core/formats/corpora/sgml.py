"""The test sets of WMT, NIST and IWSLT: a file for each language, with a `<seg>` for each pair."""

import re
from collections.abc import Sequence

from wordweft.core.formats.corpora.plain import read_lines
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import RawSide, paired
from wordweft.core.formats.recognising import is_sgml
from wordweft.core.formats.rows import RawPairs
from wordweft.core.work import Work, in_turn

# No parser will do: the files leave & and < unescaped in their text.
_TAG = re.compile(r"<(doc|seg|/seg)(\s[^<>]*)?>", re.IGNORECASE)
_ID = re.compile(r"""\s(?:doc)?id\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""", re.IGNORECASE)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    sides = yield from in_turn(list(map(_side, files)))
    return paired(files, *sides, unit="segment", one_sided=options.one_sided)


def _side(file: InputFile) -> Work[RawSide]:
    if not is_sgml(file):  # as a system's output is, beside its source
        return RawSide((yield from read_lines(file)))
    side, document, text, line = RawSide(), "", "", 1
    for block in file.blocks():
        text, done, start = text + block, 0, None
        for tag in _TAG.finditer(text):
            name, found = tag[1].lower(), _ID.search(tag[2] or "")
            label = found[found.lastindex or 0] if found else ""
            if (name == "/seg") == (start is None):
                at = line + text.count("\n", 0, tag.start() if start is None else start[0])
                raise file.error(at, "each <seg> needs its </seg>. Restore the tag.")
            if name == "doc":
                document = f"{label}/" if label else ""
            elif start is not None:
                side.add(start[1], text[start[0] : tag.start()])
                start, done = None, tag.end()
            elif tag[0].endswith("/>"):
                side.add(document + label, "")
                done = tag.end()
            else:
                start = tag.end(), document + label
        line, text = line + text.count("\n", 0, done), text[done:]
        yield file.progress
    if not file.cut and "<seg" in text.lower():
        raise file.error(line + text.count("\n"), "the last <seg> has no </seg>. Restore the tag.")
    return side
