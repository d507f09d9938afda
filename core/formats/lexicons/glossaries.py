"""Read a glossary: TBX, LIFT, or a table of two columns, with perhaps a status and a note."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path
from xml.etree.ElementTree import Element

from wordweft.core.corpus.corpus import SIDES, Corpus, Side
from wordweft.core.formats.corpora import tbx
from wordweft.core.formats.corpora.inline import plain_text
from wordweft.core.formats.corpora.markup import attribute, elements
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.lexicons import lift
from wordweft.core.formats.lexicons.dictionary import column_of, read_entries, statuses_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status, Term
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work

Wording = tuple[str, Status, str]  # with its note
Concept = dict[str, list[Wording]]  # by language
MOST_SYNONYMS = MOST_LANGUAGES = 200


def read_glossary(path: Path, corpus: Corpus) -> Work[tuple[list[Term], list[Notice]]]:
    """Of the file's languages, the two that fit the corpus best, in the corpus's order."""
    with InputFile(path) as file:
        opening = "" if file.head.startswith(b"PK") else file.opening[:2000]  # a workbook has none
        is_lift = file.extension == ".lift" or "<lift" in opening
        is_tbx = file.extension == ".tbx" or any(f"<{root}" in opening for root in tbx.ROOTS)
        if is_lift or is_tbx:
            concepts, notices = (yield from _of_xml(file, is_lift)), file.notices()
        else:
            concepts, notices = yield from _of_table(path)
    (source, target), doubts = _languages(path.name, concepts, corpus)
    notices += doubts
    terms = [
        Term(
            word, rendering, REJECTED if REJECTED in (own, other) else APPROVED, note or other_note
        )
        for concept in concepts
        for (word, own, note), (rendering, other, other_note) in product(
            concept.get(source, [])[:MOST_SYNONYMS], concept.get(target, [])[:MOST_SYNONYMS]
        )
    ]
    if halves := sum(not (c.get(source) and c.get(target)) for c in concepts):
        text = f"{path.name}: left out {counted(halves, 'record')} with one side, or no status."
        notices.append(Notice(text))
    return terms, notices


def _of_table(path: Path) -> Work[tuple[list[Concept], list[Notice]]]:
    _, rows, notices = yield from read_entries(path, ReadOptions())
    statuses, notes = statuses_of(rows, path.name), column_of(rows, "note", "notes", "comment")
    # In a table with no status, a semicolon parts synonyms. Ours has a row for each.
    gap = "\n" if column_of(rows, "status") else ";"

    def wordings(cell: str, status: Status | None, note: str) -> list[Wording]:
        return [(text, status, note) for text in cell.split(gap) if _is_term(text) and status]

    cells = zip(rows.source, rows.target, statuses, notes or [""] * len(rows), strict=True)
    concepts = [
        {"1": wordings(first, APPROVED, ""), "2": wordings(second, status, note)}
        for first, second, status, note in cells
        if first or second
    ]
    return concepts, notices


def _of_xml(file: InputFile, is_lift: bool) -> Work[list[Concept]]:
    roots, wanted = (("lift",), ("entry",)) if is_lift else (tbx.ROOTS, tbx.ENTRIES)
    concepts: list[Concept] = []
    for element in elements(file, roots, wanted):
        if element is None:
            yield file.progress
        elif element.tag in wanted:
            for found in _of_lift(element) if is_lift else [_of_tbx(element)]:
                concepts.append({})
                for language, wording in found:
                    if _is_term(wording[0]):
                        concepts[-1].setdefault(language.lower(), []).append(wording)
    return concepts


def _of_tbx(entry: Element) -> list[tuple[str, Wording]]:
    return [
        (language, (text, REJECTED if tbx.is_deprecated(section) else APPROVED, _note(section)))
        for language, terms in tbx.terms_of(entry)
        for text, section in terms
    ]


def _of_lift(entry: Element) -> Iterator[list[tuple[str, Wording]]]:
    """A concept for each sense. An entry that has a date of deletion is no longer there."""
    heads = entry.findall("citation/form") or entry.findall("lexical-unit/form")
    senses = [sense for sense in entry.iter() if sense.tag in ("sense", "subsense")]
    for sense in () if attribute(entry, "datedeleted") else senses or [entry]:
        rejected = sense.findall(f"field[@type='{lift.REJECTED_FIELD}']/form")
        disproved = sense.find("trait[@name='status'][@value='Disproved']") is not None
        status: Status = REJECTED if rejected or disproved else APPROVED
        words = [_wording(form, APPROVED, "") for form in heads]
        forms = rejected or sense.findall("gloss")
        yield [*words, *(_wording(form, status, _note(sense)) for form in forms)]


def _wording(form: Element, status: Status, note: str) -> tuple[str, Wording]:
    return attribute(form, "lang"), (plain_text(form.find("text")), status, note)


def _note(holder: Element) -> str:
    return " ".join(word for note in holder.findall("note") for word in plain_text(note).split())


def _is_term(text: str) -> bool:
    return bool(text.replace("...", "").replace("…", "").strip())


def _languages(
    name: str, concepts: list[Concept], corpus: Corpus
) -> tuple[tuple[str, str], list[Notice]]:
    """Those in which most terms are of the corpus's words. A tie keeps the file's order."""

    def fit(side: Side) -> Counter[str]:
        texts = ((code, text) for c in concepts for code, own in c.items() for text, *_ in own)
        return Counter(code for code, text in texts if text.split()[0] in side.id_of)

    present = Counter(code for concept in concepts for code, own in concept.items() if own)
    source, target = fit(corpus.source), fit(corpus.target)
    pairs = list(permutations(list(present)[:MOST_LANGUAGES], 2))
    if not pairs:
        raise InputError(f"{name} has no entry with both a word and its rendering.")
    best = max(pairs, key=lambda pair: source[pair[0]] + target[pair[1]])
    fits = source[best[0]], target[best[1]]
    if not (all(fits) if len(present) > 2 else any(fits)):
        raise InputError(f"The entries of {name} do not fit the languages of this corpus.")
    foreign = [side for side, count in zip(SIDES, fits, strict=True) if not count]
    return best, [Notice(f"{name}: the {side} has none of its terms.") for side in foreign]
