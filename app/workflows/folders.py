"""A folder holds one corpus's results: writing there clears away what is left of another's."""

import json
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.links.ids import IDS, LINKS

SUMMARY, PROJECT = "summary.json", "project.weft"
LINK_FILES = LINKS, "source.tok", "target.tok"
CLASS_FILES = "source.classes", "target.classes", "classes.tsv"
RESULTS = *LINK_FILES, *CLASS_FILES, SUMMARY, PROJECT


def corpus_digest(corpus: Corpus) -> str:
    crc = 0
    for side in corpus.sides:
        for part in "\n".join(side.forms).encode(), side.form_ids.data, side.offsets.data:
            crc = zlib.crc32(part, crc)
    return f"{crc:08x}"


def leftovers(written: Collection[Path], corpus: Corpus) -> list[Path]:
    """Our own earlier files that would lie beside these, and not belong with them."""
    found = set(_old_ids(written))
    for folder in {path.parent for path in written if path.name in RESULTS}:
        summary = _summary_in(folder)
        if summary and not _is_of(summary, corpus):
            found |= {folder / name for name in RESULTS}
            found |= set(_old_ids([folder / "source.tok"]))
    return sorted(path for path in found if path.is_file() and path not in written)


def _old_ids(written: Collection[Path]) -> Iterator[Path]:
    """Ids are ours if they have a line for each line of the tokens beside them."""
    for tokens in written:
        if tokens.name.endswith("source.tok") and tokens.is_file():
            ids = tokens.with_name(tokens.name.removesuffix("source.tok") + IDS)
            if ids.is_file() and _lines(ids) == _lines(tokens):
                yield ids


def _lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def _summary_in(folder: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        summary = json.loads((folder / SUMMARY).read_bytes())
        if summary["versions"]["wordweft"] and summary["counts"]["pairs"]:
            return dict(summary)
    return None


def _is_of(summary: dict[str, Any], corpus: Corpus) -> bool:
    sizes = [summary["counts"].get(name) for name in ("pairs", "source_tokens", "target_tokens")]
    if sizes != [len(corpus), *(len(side.form_ids) for side in corpus.sides)]:
        return False
    return "corpus" not in summary or summary["corpus"] == corpus_digest(corpus)
