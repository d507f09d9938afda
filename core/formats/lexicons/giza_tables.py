"""A corpus and a textbook model's tables, in the layouts of GIZA++.

| File | A line |
|---|---|
| source.vcb, target.vcb | id word count; ids run from 2, and 0 is NULL |
| source.vcb.classes, target.vcb.classes | word, a tab, its class |
| forward.snt | three to a pair: its weight, its source ids, its target ids |
| pairs.txt | for each pair of the .snt files, its id or number in the corpus |
| forward.t3.final (or t1, t2, thmm) | source_id target_id p |
| forward.n3.final | source_id p0 ... p9 |
| forward.d3.final | j i l m p |
| forward.p0_3.final | p0 |
| forward.a-table.final | i j l m p (GIZA's name, a3, differs from its A3 only by case) |

The reverse files have the sides exchanged.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, compress, pairwise, repeat

import numpy as np

from wordweft.core.align.ibm.inspection import Inspection, inspect
from wordweft.core.align.ibm.model import ModelVocabulary
from wordweft.core.align.model import Model
from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.ragged import shards
from wordweft.core.words.identity import WordIds

File = tuple[str, Iterator[str]]  # a name, and its text in chunks

FIRST_ID = 2
LONGEST, MOST_FERTILE = 100, 9  # GIZA++'s limits: tokens a side, and words that one word makes
CHUNK = 20_000  # numbers
T_NAMES = {"Model 1": "t1", "Model 2": "t2", "HMM": "thmm", "Model 3": "t3"}


def fits_giza(corpus: Corpus) -> Mask:
    """GIZA++ crashes on an empty side, and cuts words off pairs that are long or lopsided."""
    lengths = corpus.source.lengths, corpus.target.lengths
    longer, shorter = np.maximum(*lengths), np.minimum(*lengths)
    return corpus.two_sided & (longer <= LONGEST) & (longer <= MOST_FERTILE * shorter)


def giza_files(
    corpus: Corpus, model: Model | None, kept: Mask, classes: tuple[Ids, Ids] | None = None
) -> list[File]:
    """The kept pairs, the class of each side's words, and the tables if it is a textbook model."""
    forward, reverse = inspect(model), inspect(model, reverse=True)
    given = _spelt_as(corpus.source, forward.given) if forward else []
    made = _spelt_as(corpus.target, forward.made) if forward else []
    source, target = _numbered(corpus.source, given), _numbered(corpus.target, made)
    source_classes, target_classes = classes or ((), ())
    files = [
        ("source.vcb", _vocabulary(corpus.source, source, kept)),
        ("target.vcb", _vocabulary(corpus.target, target, kept)),
        ("source.vcb.classes", _classes(source, source_classes)),
        ("target.vcb.classes", _classes(target, target_classes)),
        ("forward.snt", _sentences(corpus, kept)),
        ("reverse.snt", _sentences(corpus.swapped(), kept)),
        ("pairs.txt", (f"{corpus.label(row)}\n" for row in np.flatnonzero(kept).tolist())),
    ]
    if forward and reverse:
        source_ids = np.array([source[word] for word in given])
        target_ids = np.array([target[word] for word in made])
        files += _tables("forward", forward, source_ids, target_ids)
        files += _tables("reverse", reverse, target_ids, source_ids)
    return files


def _spelt_as(side: Side, vocabulary: ModelVocabulary) -> list[str]:
    """The model's words, in the corpus's spelling where it has them."""
    words = list(vocabulary.words)
    for word, number in zip(side.words, side.ids_in(WordIds(vocabulary.words)), strict=True):
        if number >= 0:
            words[number] = word
    return words


def _numbered(side: Side, model_words: list[str]) -> dict[str, int]:
    """The corpus's words, then any more that the model learned from other text."""
    words = dict.fromkeys(chain(side.words, model_words))
    return {word: number for number, word in enumerate(words, FIRST_ID)}


def _vocabulary(side: Side, numbered: dict[str, int], kept: Mask) -> Iterator[str]:
    counts = side.counts_in(kept).tolist() + [0] * (len(numbered) - len(side.words))
    for (word, number), count in zip(numbered.items(), counts, strict=True):
        yield f"{number} {word} {count}\n"


def _classes(numbered: dict[str, int], classes: Iterable[int]) -> Iterator[str]:
    """The words without a class share class 1, which mkcls keeps for itself."""
    numbers = chain((number + FIRST_CLASS for number in classes), repeat(1))
    for word, number in zip(numbered, numbers, strict=False):
        yield f"{word}\t{number}\n"


def _sentences(corpus: Corpus, kept: Mask) -> Iterator[str]:
    for start, stop in shards(corpus.source.lengths + corpus.target.lengths + 1, CHUNK):
        sides = (_id_lines(side, start, stop) for side in (corpus.source, corpus.target))
        pairs = compress(zip(*sides, strict=True), kept[start:stop].tolist())
        yield "".join(f"1\n{source}\n{target}\n" for source, target in pairs)


def _id_lines(side: Side, start: int, stop: int) -> list[str]:
    offsets = side.offsets[start : stop + 1]
    ids = list(map(str, (side.word_ids[offsets[0] : offsets[-1]] + FIRST_ID).tolist()))
    return [" ".join(ids[a:b]) for a, b in pairwise((offsets - offsets[0]).tolist())]


def _tables(direction: str, model: Inspection, given: Longs, made: Longs) -> Iterator[File]:
    yield f"{direction}.{T_NAMES[model.model.stage]}.final", _translations(model, given, made)
    if "fertility" in model.names:
        yield f"{direction}.n3.final", _fertilities(model, given)
        yield f"{direction}.d3.final", _distortions(model)
        yield f"{direction}.p0_3.final", iter([f"{1 - model.p1:.6g}\n"])
    elif "alignment" in model.names:
        yield f"{direction}.a-table.final", _alignments(model)


def _translations(model: Inspection, given: Longs, made: Longs) -> Iterator[str]:
    """Each row is scaled to sum to 1: the layout has no place for what smoothing sets aside."""
    for row, word in enumerate([0, *given.tolist()]):
        targets, t = model.tables.translation.row(row)
        entries = zip(made[targets].tolist(), (t / t.sum()).tolist(), strict=True)
        yield "".join(f"{word} {target} {p:.6g}\n" for target, p in entries)


def _fertilities(model: Inspection, given: Longs) -> Iterator[str]:
    for word, number in zip(model.given.words, given.tolist(), strict=True):
        n = model.fertility(word).values.tolist()
        yield f"{number} {' '.join(f'{p:.6g}' for p in n)}\n"


def _distortions(model: Inspection) -> Iterator[str]:
    for l, m, _ in sorted(model.lengths()):
        for i, row in enumerate(model.distortion(l, m).values, 1):
            yield "".join(f"{j} {i} {l} {m} {p:.6g}\n" for j, p in enumerate(row.tolist(), 1))


def _alignments(model: Inspection) -> Iterator[str]:
    for l, m, _ in sorted(model.lengths()):
        for j, column in enumerate(model.alignment(l, m).values.T, 1):
            yield "".join(f"{i} {j} {l} {m} {p:.6g}\n" for i, p in enumerate(column.tolist()))
