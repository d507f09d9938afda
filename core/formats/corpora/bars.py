"""`source ||| target`, the input of fast_align."""

from collections.abc import Sequence

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.words.lines import unbroken
from wordweft.core.work import Work


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, rows, pairs = files[0], RawPairs(), 0
    for block in file.blocks():
        sources, targets = [], []
        for number, line in enumerate(unbroken(block)[:-1].split("\n"), len(rows) + 1):
            source, bars, target = f" {line} ".partition(" ||| ")
            if bars and " ||| " not in f" {target}":
                pairs = number
            elif line.strip():
                raise file.error(number, _fault(line, twice=bool(bars)))
            sources.append(source)
            targets.append(target)
        rows.source.extend("\n".join(sources) + "\n")
        rows.target.extend("\n".join(targets) + "\n")
        yield file.progress
    rows.source.cut(pairs)  # blank lines at the end are no pairs
    rows.target.cut(pairs)
    return rows


def sides_of(line: str) -> tuple[str, str, str]:
    """Of a single line: its source, its target, and its fault if it has one."""
    line = unbroken(line)
    source, bars, target = f" {line} ".partition(" ||| ")
    if (bars and " ||| " not in f" {target}") or not line.strip():
        return source, target, ""
    return "", "", _fault(line, twice=bool(bars))


def _fault(line: str, twice: bool) -> str:
    if twice:
        return "||| stands more than once. Leave one, or give the two sides as two files."
    if "|||" in line:
        return "||| touches a word. Put a space on both sides of it."
    return "there is no ||| between source and target. Add it, with a space on both sides."
