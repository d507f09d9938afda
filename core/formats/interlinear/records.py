"""From the records of a glossed text to pairs, with their layers and what is to be told of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordweft.core.corpus.annotations import ANALYSIS, LEMMA, NO_VALUE
from wordweft.core.formats.interlinear.tiers import Selection
from wordweft.core.formats.interlinear.words import laid_on, punctuated
from wordweft.core.formats.metadata import Columns, SparseColumns
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import Notice, counted
from wordweft.core.text.glossing import Word, laid_out
from wordweft.core.words.lines import Lines
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Progress, Work

_RECORDS_PER_REPORT = 50
UNMATCHED = (
    "In {}, the morphemes or glosses do not line up with the words. Those in doubt were left out "
    "of the layers, and the record's lines are kept as metadata."
)
RESPELT = (
    "In {}, the analysed words are too unlike the text to be laid on it. They are used in its "
    "place, and the text is kept as metadata."
)


class Record(NamedTuple):
    label: str
    words: Sequence[Word]
    translation: str
    metadata: Sequence[tuple[str, str]] = ()
    problem: str = ""  # a notice, with a place for the number of records


def with_analysis(text: str, analysed: Sequence[Word]) -> tuple[Sequence[Word], str]:
    """The words of a sentence whose analysis stands apart from it, and any problem."""
    if not text.strip():
        return analysed, ""
    words, lost = laid_on(text, analysed)
    unspaced = UNSPACED.search(text) and len(text.split()) < len(analysed)
    if unspaced or 2 * lost > len(analysed):
        return analysed, RESPELT
    return words, UNMATCHED * bool(lost)


def clock(milliseconds: float) -> str:
    """Such as 00:01:08.840, which sorts as text."""
    seconds, rest = divmod(round(milliseconds), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{rest:03}"


def pairs_of(
    records: Iterable[Record], expected: int, selection: Selection, options: ReadOptions
) -> Work[RawPairs]:
    """A text with no analysis at all is left to be split as any other."""
    rows, tokens = RawPairs(selection.names, notices=selection.notices), Lines()
    layers: Columns = defaultdict(Lines)
    labels, metadata, filled, analysed = list[str](), SparseColumns(), set[str](), False
    problems: dict[str, list[int]] = defaultdict(list)
    empty = 0
    for label, given, translation, fields, problem in records:
        words = [word for word in given if word.form]
        if not options.tokenised:
            words = [each for word in words for each in punctuated(word, options.word_characters)]
        if not (words or translation.strip()):
            empty += 1
            continue
        text, own, values = laid_out(words, options.morphemes)
        for name, row in values.items():
            layers[name].append(" ".join(value or NO_VALUE for value in row))
            filled.update([name] * any(row))
        analysed = analysed or any(word.is_analysed for word in words)
        metadata.add(len(rows), ((name, " ".join(v.split())) for name, v in fields if v.strip()))
        problems[problem].append(len(rows))
        labels.append(label)
        tokens.append(" ".join(own))
        rows.add(text, " ".join(translation.split()))
        if len(rows) % _RECORDS_PER_REPORT == 0:
            yield Progress("Reading", min(len(rows) / max(expected, 1), 1))
    rows.label(labels)
    rows.metadata, rows.choices = metadata.columns, selection.choices
    rows.notices += metadata.notices
    if empty:
        told = f"Left out {counted(empty, 'record')} with neither text nor translation."
        rows.notices.append(Notice(told))
    for problem, concerned in problems.items():
        if problem:
            told = problem.format(counted(len(concerned), "record"))
            rows.notices.append(Notice(told, tuple(concerned)))
    if analysed:
        rows.source_tokens = tokens
        rows.layers[0].update({name: lines for name, lines in layers.items() if name in filled})
        has = {"has_lemmas": LEMMA in filled, "has_morphemes": ANALYSIS in filled}
        rows.choices = replace(rows.choices, **has)  # type: ignore[arg-type]
    return rows
