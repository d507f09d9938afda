"""Pairing the sentences of documents, which all learn from each other and from a project."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.workflows.fitting import is_reversed, vocabularies
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.corpora.beads import PairedText, require_text
from wordweft.core.formats.corpora.bitexts import RawBitext
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.sentences.bitext import DOUBTFUL, Bitext, Pairing
from wordweft.core.text.revision import pair_in
from wordweft.core.work import Work

MOST_KNOWN = 3000  # pairs of a project that are learned from
TELLING_SENTENCES = 300  # enough to show which way round a document is
MOST_NAMED = 5  # documents in a message
SUMMARY = "The sentences make"  # opens a notice that the first mend outdates


class NotTranslations(InputError):
    """The texts seem unrelated. `pair_anyway` reads them all the same."""


def pair_texts(
    texts: Sequence[RawBitext],
    options: ReadOptions,
    threads: int | None,
    known: Sequence[tuple[str, str]] = (),
) -> Work[list[PairedText]]:
    """`known` pairs are learned from too."""
    whole, anyway = list(filter(_has_both_sides, texts)), options.pair_anyway
    found = yield from _pairings(whole, known, threads, options.encoder)
    pairings = dict(zip(whole, found, strict=True))
    if whole and not anyway and not any(each.is_translation for each in pairings.values()):
        titles = "; ".join(text.title for text in whole[:MOST_NAMED])
        raise NotTranslations(
            f"{titles}{' and others' * (len(whole) > MOST_NAMED)} do not seem to be translations "
            "of each other. Check that these are the right files, or pair them all the same "
            "(--pair-anyway)."
        )
    return [_told(text, pairings.get(text), anyway) for text in texts]


def require_some_pair(paired: Sequence[PairedText], options: ReadOptions) -> None:
    """Where no project is to be made, whose reading would refuse them."""
    if not any(_has_both_sides(each.text) for each in paired):
        require_text(paired[0].text, options)


def all_notices(paired: Sequence[PairedText]) -> Iterator[Notice]:
    """With their rows counted through all the documents. Of several, each says which it is of."""
    first = 0
    for each in paired:
        for notice in *each.text.notices, *each.notices:
            named = notice.about(each.text.title) if len(paired) > 1 else notice
            yield replace(named, rows=tuple(first + row for row in notice.rows))
        first += len(each)


def known_pairs(project: Project, but_document: int = -1) -> list[tuple[str, str]]:
    """From all over the project, less those that are excluded or doubtful."""
    text = project.text
    sound = text.two_sided & (text.documents != but_document) & ~(text.confidences < DOUBTFUL)
    sound[project.excluded_rows()] = False
    rows = np.flatnonzero(sound)
    batch = text.take(rows[:: len(rows) // MOST_KNOWN + 1])
    return [pair_in(batch, row) for row in range(len(batch))]


def _has_both_sides(text: RawBitext) -> bool:
    return all(side.sentences for side in text.sides)


def _pairings(
    texts: Sequence[RawBitext],
    known: Sequence[tuple[str, str]],
    threads: int | None,
    encoder: str | None,
) -> Work[list[Pairing]]:
    """The texts teach each other only if they are the same way round, so some are turned."""
    if not texts:
        return []
    from wordweft.core.sentences.pairing import pair

    bitexts = [text.bitext for text in texts] + [Bitext.of_pairs(known)] * bool(known)
    turned = _turned(bitexts) if len(bitexts) > 1 else [False]
    facing = [
        Bitext(each.target, each.source, each.fixed)  # known pairs are one to one
        if turn
        else each
        for each, turn in zip(bitexts, turned, strict=True)
    ]
    found = yield from pair(facing, threads, encoder)
    return [
        each._replace(source=each.target, target=each.source) if turn else each
        for each, turn in zip(found[: len(texts)], turned, strict=False)
    ]


def _turned(bitexts: Sequence[Bitext]) -> list[bool]:
    """Which have their languages the other way round from the longest."""

    def sample(bitext: Bitext) -> Corpus:
        source, target = (
            Side.of("", (each.text.split() for each in side[:TELLING_SENTENCES]))
            for side in (bitext.source, bitext.target)
        )
        return Corpus(source, target)

    longest = sample(max(bitexts, key=lambda each: len(each.source)))
    return [is_reversed(vocabularies(sample(each), 100), longest) for each in bitexts]


def _told(text: RawBitext, pairing: Pairing | None, anyway: bool) -> PairedText:
    """With a notice of what became of it."""
    if pairing is None:
        count = sum(len(side.sentences) for side in text.sides)
        notice = Notice(f"Split into {counted(count, 'sentence')}, with no translation.")
        return PairedText(text, _all_omitted(text), (notice,))
    if pairing.is_translation:
        return PairedText(text, pairing, (_summary(pairing),))
    doubt = f"{text.title} do not seem to be translations of each other"
    if anyway:
        return PairedText(text, pairing, (Notice(f"{doubt}."), _summary(pairing)))
    notice = Notice(f"{doubt}, so their sentences were left unpaired (see --pair-anyway).")
    return PairedText(text, _all_omitted(text), (notice,))


def _all_omitted(text: RawBitext) -> Pairing:
    source, target = (len(side.sentences) for side in text.sides)
    cuts = np.arange(source + target + 1)
    return Pairing(cuts.clip(max=source), (cuts - source).clip(0), np.zeros(source + target), False)


def _summary(pairing: Pairing) -> Notice:
    pairs = int(((np.diff(pairing.source) > 0) & (np.diff(pairing.target) > 0)).sum())
    rows = tuple(np.flatnonzero(pairing.confidences.round(2) < DOUBTFUL).tolist())
    text = (
        f"{SUMMARY} {counted(pairs, 'pair')} and "
        f"{counted(len(pairing.confidences) - pairs, 'omission')}, of which "
        f"{f'{len(rows):,}' if rows else 'none'} {'are' if len(rows) > 1 else 'is'} doubtful."
    )
    return Notice(text, rows)
