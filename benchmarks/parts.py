"""What is each part of the default aligner worth? The AER that is lost without it.

python -m benchmarks.parts DATA_FOLDER [CORPUS...]

A part is taken out by patching the code as it runs. All else is left as it is, and not tuned again.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.gold import OTHERS, UNLIKE, XLWA, with_gold
from benchmarks.measuring import corpora_folder, print_heading, print_row
from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft import translation
from wordweft.core.align.weft.constants import TUNED
from wordweft.core.align.weft.expectation import FLOOR, LEAST_COUNT, Posteriors
from wordweft.core.align.weft.training import train
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.links.reading import GoldFile
from wordweft.core.links.links import Links
from wordweft.core.links.scoring import score
from wordweft.core.work import finish

Patches = Mapping[str, object]  # by name under core.align.weft
ENDLESS = 1e12  # a prior that no count outweighs


def _refining(tables: Callable[[Any], Any], pairs: Callable[[Any], Any]) -> Patches:
    refine = translation._refine

    def changed(*given: Any) -> None:
        refine(*given[:3], tables(given[3]), pairs(given[4]), *given[5:])

    return {"translation._refine": changed}


def _mean_counted(posteriors: Posteriors, tentative: bool) -> Links:
    links = posteriors.mean()
    return links.where(links.confidence > LEAST_COUNT[posteriors.distortion])


def _constants(**changes: Any) -> Patches:
    return {"maximisation.TUNED": replace(TUNED, **changes)}


def _offers(weight: float, *terms: str) -> Patches:
    weights = dict(TUNED.offer_weights) | dict.fromkeys(terms, weight)
    return _constants(offer_weights=tuple(weights.items()))


WITHOUT: dict[str, Patches] = {
    "Affix back-off": _refining(lambda own: own._replace(blocks=own.blocks[:1]), lambda own: own),
    "Learned prefixes": {"vocabulary.learn_prefixes": lambda words: ()},
    "Leave-one-out": _refining(
        lambda own: own, lambda own: own._replace(link_offsets=np.zeros_like(own.link_offsets))
    ),
    "Cognates": {"priors.COGNATE_BONUS": 0.0},
    "Jumps by the word left": {"maximisation.JUMP_PRIOR": ENDLESS},
    "Jumps by the word reached": {"maximisation.ARRIVAL_PRIOR": ENDLESS},
    "Agreement (the mean is counted)": {
        "expectation.Posteriors.agreed": _mean_counted,
        "expectation.AGREED_FLOOR": FLOOR,
    },
    "Fertility and null odds": {
        f"maximisation.{name}_PRIOR": ENDLESS for name in ("FERTILITY", "NULL", "KIND")
    },
    "Their back-off to kinds": {"maximisation.KIND_PRIOR": ENDLESS},
    "Second-link penalty": _constants(penalty=0.0, persistence=0.0),
    "A cell's terms but its posterior": _constants(cell_weights=(("posterior", 1.0),)),
    "Attachment": {"confidence.LEAST_SHARE": 1.0},
    "Its clues in the host's affixes": _offers(
        0, "host_ending", "host_short_ending", "host_beginning"
    ),
    "Its clause edges": _offers(0, "faces_head", "head_ends_phrase"),
    "Its heads beyond the next word": _offers(-20, "distance"),
}


def error_rate(corpus: Corpus, gold: GoldFile, patches: Patches) -> float:
    with ExitStack() as stack:
        for name, value in patches.items():
            stack.enter_context(patch(f"wordweft.core.align.weft.{name}", value))
        cells = finish(train(TrainingData(corpus))).decoded.candidates
    return score(cells.where(cells.confidence > 0.5), gold.rows, gold.links).aer


def main(data: Path, names: Sequence[str]) -> None:
    columns: dict[str, Sequence[str]] = {} if names else {"xlwa mean": XLWA}
    columns |= {name: [name] for name in names or (*OTHERS, *UNLIKE)}
    cases = [[with_gold(data / name) for name in column] for column in columns.values()]

    def rates(patches: Patches) -> np.ndarray:
        return np.array([np.mean([error_rate(*case, patches) for case in own]) for own in cases])

    whole = rates({})
    print_heading("Without", *columns)
    print_row("Nothing: the AER", *(f"{rate:.1f}" for rate in whole))
    for part, patches in WITHOUT.items():
        print_row(part, *(f"{loss:z.1f}".replace("-", "−") for loss in rates(patches) - whole))


if __name__ == "__main__":
    main(corpora_folder(sys.argv[1]), sys.argv[2:]) if sys.argv[1:] else sys.exit(__doc__)
