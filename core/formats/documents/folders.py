"""The files of a folder in natural order, and which of them are no part of a corpus."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from wordweft.core.formats.files import obstacles
from wordweft.core.messages import InputError

# What systems, editors and our own projects leave about. None of it is ever a corpus.
_CLUTTER = re.compile(
    r"\..*|~\$.*|#.*#|thumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__"
    r"|.*\.(lock|lck|swp|weft(-journal|-wal|-shm)?)",
    re.IGNORECASE,
)
_SPARE = re.compile(r".*(~|\.(bak|old|tmp|part|crdownload))", re.IGNORECASE)
_ABOUT = re.compile(
    r"(readme|licen[cs]e|copying|copyright|changelog|citation|makefile)\b.*"
    r"|.*\.(md|rst|log|py|sh|r|ipynb|ya?ml|toml|ini|cfg|dtd|xsd|bib|json|ids|pot|pfsx|typ|lng|prj)",
    re.IGNORECASE,
)
_RESULT = re.compile(
    r"(.+\.)?((source|target)\.(tok|classes|paths)|ids\.txt|(forward|reverse)\.A3|lex\.(f2e|e2f))"
    r"|links\.txt|summary\.json|(classes|class-words|class-profiles|comparison|lexicon|templates)\.(xlsx|html|tex|tbx)"
    r"|(glossary|translation-table)\.(xlsx|html|tex)|.+\.lift"
    r"|.+\.(vcb|vcb\.classes|snt)|.+\.(t1|t2|thmm|t3|a2|a3|d3|n3|p0_3)\.final"
)
_RESULT_OPENING = re.compile(
    r"(Source.Target.Count.Share of|Source class(es)?.(Source name|Target classes)|Side.Class.Name)"
    r"|Classes.Method.Seeds|Source.Target.Status.Note.Pairs|Given side.Given word"
    r"|\\documentclass\{article\}\n.*\n.*\{array,booktabs,longtable\}"
    r"|(?s:.*)(from an aligned corpus by|Interlinear examples by|A glossary kept in) Wordweft"
    r"|\s*\d[\d\s?:.-]*$"  # links, or numbers of pairs
)
_EXPORTED_TEXT = re.compile(r'id[\t,]document[\t,]source[\t,]|(?s:.*)creationtool="Wordweft"')


def files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Those of its folders too. A link back to one `above` is not followed."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: _natural(path.name))
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {obstacles.of_system(error).cause}.") from error
    for path in entries:
        if _CLUTTER.fullmatch(path.name):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in (*above, folder.resolve()):
            yield from files_in(path, (*above, folder.resolve()))


def is_spare(path: Path) -> bool:
    """A backup, or a file that is not yet whole."""
    return bool(_SPARE.fullmatch(path.name))


def is_about(path: Path) -> bool:
    """Whether its name is that of a README, a script or the like."""
    return bool(_ABOUT.fullmatch(path.name))


def is_result(path: Path, opening: str, beside: Collection[Path]) -> bool:
    """Whether it is such as we write. An exported corpus counts only beside its files."""
    if _EXPORTED_TEXT.match(opening):
        return any(
            re.search(rf'[\t,">]{re.escape(other.name)}([\t,"<]| \+ )', opening)
            for other in beside
            if other != path and other.name in opening
        )
    links = path.suffix.lower() == ".wa"  # which are read with their sentences
    return not links and bool(_RESULT.fullmatch(path.name) or _RESULT_OPENING.match(opening))


def _natural(name: str) -> tuple[list[str | int], str]:
    """ch2 comes before ch10, and ch1.txt before ch1-2.txt."""
    parts = re.split(r"(\d+)", name.casefold().replace(".", "\0"))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name
