"""Which one-sided files translate each other, by their names: ch1.en and ch1.de, en/1 and de/1."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordweft.core.formats.corpora.headings import role_in
from wordweft.core.formats.files import COMPRESSED
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.core.messages import InputError
from wordweft.core.words.languages import folded_code, is_code, language_in, matching, tag_in

Key = tuple[str, ...]  # the words of a path, less the mark of its side
Marked = dict[Key, list[Path]]

_WORD = re.compile(r"[^/\\._ ()\[\]-]+")
_ROLES = {"e": "source", "f": "target"}  # as in the shared tasks


class PairedFiles(NamedTuple):
    pairs: list[tuple[Path, Path]]
    sides: tuple[str, str] = ("", "")  # what marks the source and the target
    unwanted: frozenset[Path] = frozenset()  # in a language that was not chosen


def partners_among(
    files: Sequence[Path], folders: Sequence[Path], options: ReadOptions
) -> PairedFiles:
    """`folders` are those that the user gave. Unless something tells, the source is met first."""
    found = _by_marks(files, options) if len(files) > 1 else PairedFiles([])
    if len(folders) == 2 and 2 * len(found.pairs) + len(found.unwanted) < len(files):
        source, target = (_in_folder(folder, files) for folder in folders)
        if len(pairs := _paired(source, target)) > len(found.pairs):
            return PairedFiles(pairs, (folders[0].resolve().name, folders[1].resolve().name))
    return found


def plain_partners(files: Sequence[Path], options: ReadOptions) -> list[tuple[Path, Path]]:
    """Those whose names leave no doubt: each bears a language's two letters, or a side's name."""
    try:
        found = _by_marks(files, options)
    except InputError:
        return []
    return found.pairs if all(mark and _plainness(mark) == 2 for mark in found.sides) else []


def _by_marks(files: Sequence[Path], options: ReadOptions) -> PairedFiles:
    root = os.path.commonpath([os.path.abspath(file.parent) for file in files])  # noqa: PTH100
    marked: dict[str, Marked] = defaultdict(lambda: defaultdict(list))
    marks_of: dict[Key, dict[str, None]] = defaultdict(dict)
    apart = set()  # marks that are a whole folder's name or an extension
    for file in files:
        name = _plain(Path(os.path.relpath(file, root)))
        apart |= {*map(_mark, name.parent.parts), _mark(name.suffix[1:])}
        for mark, key in dict.fromkeys(_readings(_WORD.findall(str(name)))):
            marked[mark][key].append(file)
            marks_of[key][mark] = None
    shared = {
        mark: len({file for key in keys if len(marks_of[key]) > 1 for file in keys[key]})
        for mark, keys in marked.items()
    }
    marks = [mark for mark in marked if shared[mark]]
    asked = [_asked(name, marks) for name in (options.source, options.target)]
    likely = [mark for mark in marks if _plainness(mark) or mark in apart]
    ranked = sorted(likely, key=lambda mark: (-_plainness(mark), -shared[mark], mark not in apart))
    if not (first := asked[0] or asked[1] or next(iter(ranked), None)):
        return PairedFiles([])
    rivals = {mark for key in marked[first] for mark in marks_of[key]}
    plain = [mark for mark in marks if mark in rivals and (_plainness(mark) or mark in asked)]
    rivalry = plain if len(plain) > 1 else [mark for mark in marks if mark in rivals]
    free = sorted((mark for mark in rivalry if mark not in asked), key=_place)
    if len(free) > asked.count(None) > 0:
        raise ChoiceNeeded(
            f"Files such as {next(iter(marked[first].values()))[0].name} come in more than two "
            f"versions: {', '.join(rivalry[:20])}. Choose two (--source, --target).",
            Choices(tuple(rivalry)),
        )
    source, target = (mark or free.pop(0) for mark in asked)
    others = (mark for mark in rivalry if mark not in (source, target))
    unwanted = frozenset(file for mark in others for same in marked[mark].values() for file in same)
    return PairedFiles(_paired(marked[source], marked[target]), (source, target), unwanted)


def _plain(name: Path) -> Path:
    """ch1.en.docx may go with ch1.de.pdf, or with ch1.de.txt."""
    name = Path(unicodedata.normalize("NFC", str(name)).casefold())
    name = name.with_suffix("") if name.suffix in COMPRESSED else name
    return name.with_suffix(".txt") if name.suffix in FORMATS[RUNNING_TEXT].extensions else name


def _readings(words: list[str]) -> Iterator[tuple[str, Key]]:
    """Each word that may mark a side, and the name without it: there alone, or everywhere."""
    marks = list(map(_mark, words))
    for at, mark in enumerate(marks):
        if _plainness(mark) or not any(map(str.isdigit, mark)):
            yield mark, (*words[:at], "", *words[at + 1 :])
            yield mark, tuple("" if m == mark else w for m, w in zip(marks, words, strict=True))
        if is_code(code := "-".join(words[at : at + 2])) and (tag := tag_in(code)):
            yield tag, (*words[:at], "", *words[at + 2 :])


def _mark(word: str) -> str:
    """`english/ch1.en` has one mark twice. Three letters stay: `dan` may be Daniel."""
    return (len(word) > 3 and tag_in(word)) or word


def _plainness(mark: str) -> int:
    """How surely it names a side."""
    language = language_in(mark)
    if _role(mark) or (language and len(language) == 2 and len(mark) != 3):
        return 2
    return int(language is not None)


def _role(mark: str) -> str | None:
    return _ROLES.get(mark) or (None if mark in ("text", "gloss") else role_in(mark))


def _place(mark: str) -> int:
    return {"source": 0, None: 1, "target": 2}[_role(mark)]


def _asked(name: str | None, marks: list[str]) -> str | None:
    """None if no file is marked so: the name may be that of a column."""
    if not name:
        return None
    named = [mark for mark in marks if language_in(mark) or mark == folded_code(name)]
    return next(iter(matching(name, named)), None)


def _in_folder(folder: Path, files: Sequence[Path]) -> Marked:
    """Its files by their names, less their extension and the marks that all of them bear."""
    names = {f: _plain(f.relative_to(folder)) for f in files if f.is_relative_to(folder)}
    words = {file: _WORD.findall(str(name.with_suffix(""))) for file, name in names.items()}
    common = set.intersection(*map(set, words.values())) if words else set()
    marked: Marked = defaultdict(list)
    for file, own in words.items():
        marked[tuple(w for w in own if not (w in common and _plainness(_mark(w))))].append(file)
    return marked


def _paired(source: Marked, target: Marked) -> list[tuple[Path, Path]]:
    pairs = dict.fromkeys(
        (a, b) for key in source for a in source[key] for b in target.get(key, ())
    )
    partner: dict[Path, Path] = {}
    for pair in pairs:
        for file, other in pair, pair[::-1]:
            if partner.setdefault(file, other) != other:
                raise InputError(
                    f"{file} could go with {partner[file]} or with {other}. "
                    "Move one of them away, or rename it."
                )
    return list(pairs)
