"""A dictionary with no tabs: a word and its translation, parted by spaces or by a sign."""

import re
from collections.abc import Sequence

from wordweft.core.formats.corpora.columns import read_table
from wordweft.core.formats.corpora.delimited import read_csv
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.work import Work

_SIGN = re.compile(r"\t|\s+(?:::?|=|=>|->|[-–—→])\s+|(?<=\w)(?:: |=)(?=\w)")
_SCORE = re.compile(r"(?:\s+[-+]?\d[\d.]*(?:[eE][-+]?\d+)?)+$")


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file = files[0]
    lines = [line.strip() for line in file.opening.split("\n") if _is_entry(line)]
    # A comma parts the sides if it is in every line; between alternatives, it has a space too.
    tight = sum(bool(re.search(r"[,;|]\S|^\S+[,;] \S+$", line)) for line in lines)
    if tight > 0.8 * len(lines) and not any(map(_SIGN.search, lines[:3])):
        return read_csv(files, options)
    signed = 2 * sum(bool(_SIGN.search(line)) for line in lines) > len(lines)
    numbered = enumerate(file.lines(), 1)
    table = (_sides(file, at, line.strip(), signed) for at, line in numbered if _is_entry(line))
    return read_table(file.name, table, options, lambda: file.progress.fraction, guarded=True)


def _is_entry(line: str) -> bool:
    """Not blank, and no comment. A lone # may be a token that stands for itself."""
    return bool(line.strip()) and (not line.startswith("#") or line.split() == ["#", "#"])


def _sides(file: InputFile, number: int, line: str, signed: bool) -> list[str]:
    if (signed or "\t" in line) and _SIGN.search(line):
        return _SIGN.split(line, 1)
    if " @ " in line:  # hunalign's, which has the target first
        return line.split(" @ ", 1)[::-1]
    line = _SCORE.sub("", line) if len(_SCORE.sub("", line).split()) > 1 else line
    for gap in " {2,}", " +", r"(?<![,;/ ]) +(?![,;/ ])":
        if len(sides := re.split(gap, line)) == 2:
            return sides
    if " " not in line:
        return [line]
    raise file.error(
        number, f"it is unclear where '{line[:60]}' has its translation. Put a tab before that."
    )
