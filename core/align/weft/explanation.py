"""What a link rests on: its words' counts, affixes, spelling, positions and neighbours."""

from collections.abc import Iterator, Sequence
from itertools import chain

from wordweft.core.align.model import Explanation, Factor
from wordweft.core.align.weft.confidence import LEAST_SHARE
from wordweft.core.align.weft.evidence import evidence_of
from wordweft.core.align.weft.expectation import settled_e_step
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.hmm import FEWEST_LEAPS, LEAP, REACH
from wordweft.core.align.weft.letters import Letters
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.priors import encoder_lifts
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.translation import lifts_of
from wordweft.core.align.weft.vocabulary import AFFIXES, KINDS, Affix, bare
from wordweft.core.arrays import Floats
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.core.messages import counted

NOTE = (
    "Weft weighs this evidence in both directions, so it is no single product. The counts are "
    "those of the whole corpus; while a pair is being aligned, its own links are left out of them. "
    "A stem is a word without the prefixes that were learned from the corpus. "
    "In Chinese, Japanese and Korean, two characters stand for five letters and one for three."
)


def explain(
    parameters: Parameters, pair: Corpus, shard: Shard, links: Sequence[Link], reverse: bool
) -> Explanation:
    if not links:
        return Explanation((), None, NOTE)
    layout = CellLayout.of(shard.source.sentences, shard.target.sentences)
    lifts = layout.matrix(lifts_of(parameters, shard, layout)[reverse], 0)
    cognates = shard.cognates(layout)
    similarity = dict(zip(cognates.cells.tolist(), cognates.similarity.tolist(), strict=True))
    positions = dict(_positions(parameters, shard, links, reverse))
    factors, attachments = [], _attachments(parameters, shard)
    matched = shard.matches and encoder_lifts(shard.matches.matches, layout, reverse)
    for i, j in sorted(positions):
        e, f = (side.words[side.word_ids[n]] for side, n in ((pair.source, i), (pair.target, j)))
        looks = similarity.get(i * layout.widths[0] + j, 0.0)
        given, explained = (f, e) if reverse else (e, f)
        overall = (
            f"in all, how many times likelier “{explained}” is beside “{given}” than by chance"
        )
        factors += [
            *_counts(parameters, shard, (i, j), e, f),
            Factor(f"likeness({e}, {f})", looks, "how alike they are spelt, from 0 to 1", (i, j)),
            *_encoder(shard, matched, (i, j), layout, f"encoder({explained} | {given})"),
            Factor(f"lift({explained} | {given})", float(lifts[i, j]), overall, (i, j)),
            positions[i, j],
        ]
        if (i, j) in attachments:
            meaning = "the chance that one of them shares the link of a word near it"
            factors.append(Factor(f"attachment({e}, {f})", attachments[i, j], meaning, (i, j)))
    return Explanation(tuple(factors), None, NOTE)


def _attachments(parameters: Parameters, shard: Shard) -> dict[tuple[int, int], float]:
    if not parameters.constants.offer_weights:
        return {}
    evidence = evidence_of(parameters, shard, settled_e_step(parameters, shard).cells)
    chances: dict[tuple[int, int], float] = {}
    for side in evidence.attachments:
        for i, j, share in zip(
            side.source.tolist(), side.target.tolist(), side.shares().tolist(), strict=True
        ):
            if share > LEAST_SHARE:
                chances[i, j] = 1 - (1 - chances.get((i, j), 0)) * (1 - share)
    return chances


def _encoder(
    shard: Shard, odds: Floats | None, cell: tuple[int, int], layout: CellLayout, label: str
) -> Iterator[Factor]:
    if shard.matches is None or odds is None:
        return
    if not shard.matches.matches.encoded[0]:
        yield Factor(label, 1.0, "the encoder has not read this pair, so it has no part", cell)
        return
    meaning = (
        "how many times likelier the encoder finds this partner than chance; "
        f"it is trusted {shard.matches.trust:.0%}"
    )
    yield Factor(label, float(layout.matrix(odds, 0)[cell]), meaning, cell)


def _counts(
    parameters: Parameters, shard: Shard, cell: tuple[int, int], e: str, f: str
) -> Iterator[Factor]:
    ours = map(Letters.texts, parameters.source.vocabulary.affixes(Letters.of(bare([e]))))
    theirs = map(Letters.texts, parameters.target.vocabulary.affixes(Letters.of(bare([f]))))
    names = [("these very words", e, f), *map(_named, AFFIXES, chain(*ours), chain(*theirs))]
    source_keys, target_keys = shard.source.keys(cell[0]), shard.target.keys(cell[1])
    for level, (what, e, f) in enumerate(names):
        count = parameters.tables.between(level, source_keys[level], target_keys[level])
        total = parameters.tables.totals[level, 2 * source_keys[level]]
        meaning = f"links between {what}, of the {total:,.1f} that “{e}” has"
        yield Factor(f"count({e}, {f})", count, meaning, cell)


def _named(part: Affix, e: str, f: str) -> tuple[str, str, str]:
    if part.is_ending:
        return f"words with the same last {part.letters} letters", f"-{e}", f"-{f}"
    return f"words whose stems have the same first {part.letters} letters", f"{e}-", f"{f}-"


def _positions(
    parameters: Parameters, shard: Shard, links: Sequence[Link], reverse: bool
) -> Iterator[tuple[tuple[int, int], Factor]]:
    """Each link's jump from the link before it, in the order of the explained words."""
    language = parameters.target if reverse else parameters.source
    kinds = (shard.target if reverse else shard.source).kinds
    last, kind, origin = -1, KINDS, "the start"
    for link in sorted(links, key=lambda link: link[:2] if reverse else link[1::-1]):
        position = link.target if reverse else link.source
        step, jumps = position - last, language.jumps[kind]
        chance = jumps[REACH + step] if abs(step) <= REACH else jumps[LEAP] / FEWEST_LEAPS
        if abs(step) <= REACH and last >= 0:
            chance *= language.arrivals[kinds[position], REACH + step]
        way = f"{counted(abs(step), 'word')} {'on' if step > 0 else 'back'}" if step else "no way"
        meaning = f"its position: the weight of moving {way} from {origin}"
        yield link[:2], Factor(f"jump({step:+})", float(chance), meaning, link[:2])
        last, kind, origin = position, kinds[position], "the link before"
