"""From the paths that a user gives to each document's files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordweft.core.formats.documents import folders
from wordweft.core.formats.documents.contents import (
    Contents,
    NoText,
    are_sides,
    contents_of,
    is_prose,
)
from wordweft.core.formats.documents.partners import PairedFiles, partners_among, plain_partners
from wordweft.core.formats.documents.sets import beside_metadata, bible_among
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.core.messages import InputError, Notice, counted, first_of
from wordweft.core.work import Progress, Work

if TYPE_CHECKING:
    from wordweft.core.formats.corpora.beads import PairedText

PassedOver = dict[str, list[Path]]  # by the reason
Look = Callable[[Path], Contents]


class DocumentFiles(NamedTuple):
    files: tuple[Path, ...]
    options: ReadOptions  # as far as they concern these files
    sides: tuple[str, str] | None = None  # the marks by which they were paired, such as en and de
    in_folder: bool = False  # the user did not name this file
    paired: "PairedText | None" = None  # running text, once its sentences are paired


def find_documents(
    paths: Sequence[Path], options: ReadOptions
) -> Work[tuple[list[DocumentFiles], list[Notice]]]:
    """The documents in order, and what was passed over or assumed."""
    given = [path for path in paths if path.is_dir()]
    look = cache(partial(contents_of, options=options))

    def read_as(files: Sequence[Path], own: ReadOptions = options) -> ReadOptions:
        prose = (
            is_prose(f, own) if len(paths) == 1 and not given else look(f).format == RUNNING_TEXT
            for f in files
        )
        return replace(own, documents=own.documents or any(prose))

    if not given and _are_one_document(paths, options, look):
        return [DocumentFiles(tuple(paths), read_as(paths))], []
    passed: PassedOver = defaultdict(list)
    contents = yield from _contents(paths, look, passed)
    bible, of_books = _books(contents, paths, options, passed)
    if (
        not given
        and not bible
        and read_as(paths).documents
        and (twos := _in_order(paths, options, look))
    ):
        found = [DocumentFiles(files, read_as(files)) for files in twos]
        return _with_own_encodings(found, paths, options), []
    named = set(paths)
    partners, singles = _grouped(contents, paths, options, passed)
    found = [DocumentFiles((p,), read_as([p]), in_folder=p not in named) for p in singles]
    for pair in partners.pairs:
        # Records have keys to choose from. Of other files, the choice was that of the pair.
        keyed = contents[pair[0]].format == "jsonl"
        own = options if keyed else replace(options, source=None, target=None)
        found.append(DocumentFiles(pair, read_as(pair, own), partners.sides))
    places = {path: place for place, path in enumerate(contents)}
    found.sort(key=lambda each: places[each.files[0]])
    found = bible + found
    notices = [Notice(f"Passed over as {why}: {_names(files)}.") for why, files in passed.items()]
    notices += of_books
    if not found:
        told = "".join(f" {notice.text}" for notice in notices)
        raise InputError(f"There is no text to read in {_names(paths)}.{told}")
    if options.ids and len(found) > 1:
        raise InputError("One file of ids (--ids) cannot label several documents. Add each alone.")
    if partners.pairs:
        source, target = partners.sides[:: -1 if options.swap else 1]
        text = (
            f"Paired {counted(2 * len(partners.pairs), 'file')} by name, with {source} as the "
            f"source and {target} as the target. The sides can be swapped (--swap)."
        )
        notices.append(Notice(text))
    return found if given else _with_own_encodings(found, paths, options), notices


@contextmanager
def naming(one: DocumentFiles, among: Sequence[DocumentFiles]) -> Iterator[None]:
    """An error in one of several documents says which, unless a file's name in it tells."""
    try:
        yield
    except InputError as error:
        shared = Counter(path.name for each in among for path in each.files)
        named = any(shared[f.name] == 1 and f.name in str(error) for f in one.files)
        if len(among) > 1 and not named:
            error.args = (f"{' and '.join(map(str, one.files))}: {error}",)
        raise


def _books(
    contents: dict[Path, Contents], paths: Sequence[Path], options: ReadOptions, passed: PassedOver
) -> tuple[list[DocumentFiles], list[Notice]]:
    """Those of a Bible, which leave `contents`, as does what else a Paratext folder holds."""
    homes = {path.parent for path, held in contents.items() if held.format == "usfm"}
    if not homes:
        return [], []
    documents, sides, notices = bible_among(contents, paths, options)
    used = {path for files in documents for path in files}
    for path, held in list(contents.items()):
        beside = path not in paths and any(map(path.is_relative_to, homes))
        if path in used or held.format == "usfm" or beside:
            del contents[path]
        if beside and path not in used and held.format != "usfm":
            passed["no part of the text"].append(path)
    if sides:
        source, target = sides[:: -1 if options.swap else 1]
        text = f"Paired the books by verse, with {source} as the source and {target} as the target."
        notices.append(Notice(f"{text} The sides can be swapped (--swap)."))
    own = replace(options, source=None, target=None)
    return [DocumentFiles(files, own, sides) for files in documents], notices


def _in_order(paths: Sequence[Path], options: ReadOptions, look: Look) -> list[tuple[Path, ...]]:
    """Running text is SOURCE TARGET and so on; but `en/* de/*` is left to be paired by name."""
    found: list[tuple[Path, ...]] = []
    waiting = list(paths)
    while waiting:
        two = len(waiting) > 1 and _are_one_document(waiting[:2], options, look)
        found.append(tuple(waiting[: 1 + two]))
        del waiting[: 1 + two]
    halves = [path for path in paths if "both" not in look(path).sides]
    by_name = plain_partners(halves, options) if len(halves) > 2 else []
    if by_name and not set(map(frozenset, by_name)) <= set(map(frozenset, found)):
        return []
    for files in found:
        if len(files) == 1 and files[0] in halves and not options.one_sided:
            raise InputError(
                f"{files[0]} has no translation after it. Give each text and then its "
                "translation, or two folders whose files are named alike."
            )
    return found


def _grouped(
    contents: dict[Path, Contents], paths: Sequence[Path], options: ReadOptions, passed: PassedOver
) -> tuple[PairedFiles, list[Path]]:
    """The files that are a document in twos, and those that are one alone."""
    given = [path for path in paths if path.is_dir()]
    links = {path for path in contents if path.suffix.lower() == ".wa"}
    whole = {path for path, held in contents.items() if "both" in held.sides}
    tables = [path for path in contents if path in whole and contents[path].format == "tsv"]
    whole = (whole - _labelled(tables, given, options)) | links
    taken = whole | {path.with_suffix(suffix) for path in links for suffix in (".e", ".f")}
    halves = [path for path in contents if path not in taken]
    partners, singles = partners_among(halves, given, options), list(whole)
    paired = {path for pair in partners.pairs for path in pair}
    prose = {path for path in halves if contents[path].format == RUNNING_TEXT}
    # Such as a paper about the corpus, where the corpus itself is in other files.
    strays = prose if (whole or paired) and not prose & paired else set()
    for path in (path for path in halves if path not in paired):
        if contents[path].sides == "none":
            passed["empty"].append(path)
        elif path in partners.unwanted:
            passed["in another language"].append(path)
        elif (folders.is_about(path) or path in strays) and path not in paths:
            passed["no part of the text"].append(path)
        elif options.one_sided and not paired:
            singles.append(path)
        else:
            raise _alone(path, partners.sides, bool(whole))
    return partners, singles


def _with_own_encodings(
    found: list[DocumentFiles], paths: Sequence[Path], options: ReadOptions
) -> list[DocumentFiles]:
    """Where as many encodings as files are named, each file has its own."""
    names = (options.encoding or "").split(",")
    if len(names) != len(paths):
        return found
    of = dict(zip(paths, names, strict=True))
    own = (",".join(of[file] for file in each.files) for each in found)
    return [
        each._replace(options=replace(each.options, encoding=encoding))
        for each, encoding in zip(found, own, strict=True)
    ]


def _are_one_document(paths: Sequence[Path], options: ReadOptions, look: Look) -> bool:
    """One file, the two sides of a text, or those with their links."""
    if len(paths) not in (2, 3):
        return len(paths) < 2
    if len(paths) == 3:
        sentences = all(look(path).format == "wpt" for path in paths[:2])
        return sentences and paths[2].suffix.lower() not in (".e", ".f")
    if all(path.suffix.lower() == ".wa" for path in paths):
        return False
    first, second = map(look, paths)
    if "usfm" in (first.format, second.format):  # whose partner has ids, and may seem a table
        return True
    sides = {first.sides, second.sides}
    if "both" not in sides and sides != {"seems both"}:
        return True
    tabbed = first.format == second.format == "tsv" and not options.format
    return tabbed and are_sides(paths[0], paths[1], options)


def _contents(paths: Sequence[Path], look: Look, passed: PassedOver) -> Work[dict[Path, Contents]]:
    """Of each file that may be text of the corpus. A file that the user names always is."""
    files = [(f, f == path) for path in paths for f in _listed(path)]
    beside = [file for file, _ in files]
    found, seen = {}, set()
    for done, (file, named) in enumerate(files):
        yield Progress("Looking at the files", done / len(files))
        if (place := file.resolve()) in seen:
            passed["given twice"].append(file)
            continue
        if not named and (folders.is_spare(file) or (file.exists() and not file.is_file())):
            passed["no part of the text"].append(file)
            continue
        seen.add(place)
        try:
            contents = look(file)
        except NoText:
            corpora = (kind for name, kind in FORMATS.items() if name != RUNNING_TEXT)
            if named or any(file.suffix.lower() in kind.extensions for kind in corpora):
                raise
            passed["unreadable in this form (save any text as plain text)"].append(file)
            continue
        if not named and folders.is_result(file, contents.opening, beside):
            passed["results, not new text"].append(file)
        else:
            found[file] = contents
    for file in beside_metadata(found):
        passed["read only through the CLDF metadata, if at all"].append(file)
        del found[file]
    for file in _other_forms(found):
        if file not in paths:
            passed["another form of the same text"].append(file)
            del found[file]
    return found


def _other_forms(contents: dict[Path, Contents]) -> Iterator[Path]:
    """Of ch1.txt, ch1.docx and ch1.pdf, the last two."""
    prose = [path for path, held in contents.items() if held.format == RUNNING_TEXT]
    others = contents.keys() - set(prose)
    stems = others | {path.with_suffix("") for path in others}
    for path in prose:
        if path.with_suffix("") in stems:
            yield path
        stems.add(path.with_suffix(""))


def _listed(path: Path) -> list[Path]:
    return list(folders.files_in(path)) if path.is_dir() else [path]


def _labelled(tables: list[Path], given: list[Path], options: ReadOptions) -> set[Path]:
    """The tables that are one side each after all, as their partners show."""
    try:
        pairs = [] if options.format else partners_among(tables, given, options).pairs
    except InputError:  # the names of whole documents need not pair
        return set()
    return {path for pair in pairs if are_sides(*pair, options) for path in pair}


def _alone(path: Path, sides: tuple[str, str], among_whole: bool) -> InputError:
    others = ", unlike other files" * among_whole
    if path.suffix.lower() in (".tsv", ".csv"):
        others += " (or its columns are not parted as its extension says)"
    like = f"{sides[0]} and {sides[1]}" if all(sides) else "ch1.en and ch1.de, or en/ and de/"
    return InputError(
        f"{path} holds only one side of a text{others}, and no file is named as its translation. "
        f"Give two text files, or name each pair alike but for the language, as with {like}. "
        "If it is no part of the corpus, leave it out."
    )


def _names(paths: Sequence[Path]) -> str:
    return first_of(list(dict.fromkeys(path.name or str(path) for path in paths)), 20)
