"""The four models as stages of training, each of which starts from the tables before it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wordweft.core.align.ibm import hmm, model1, model2, model3
from wordweft.core.align.ibm.batches import Batch
from wordweft.core.align.ibm.fertility import Fertility
from wordweft.core.align.ibm.positions import Lengths, PositionTable
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.arrays import Doubles, Ids

EStep = Callable[[Tables, Batch, Doubles], Expectation]


@dataclass(frozen=True)
class Stage:
    start: Callable[[Tables, Lengths], Tables]  # adds its own tables, uniform
    expect: EStep
    decode: Callable[[Tables, Batch, Doubles], tuple[Expectation, Ids]]
    cost: float  # of an iteration, against Model 1's
    transfer: EStep | None = None  # an E-step of the stage before, which fills the new tables


def _start_model2(tables: Tables, lengths: Lengths) -> Tables:
    return replace(tables, alignment=PositionTable.uniform(False, lengths))


def _start_hmm(tables: Tables, lengths: Lengths) -> Tables:
    return Tables(tables.translation, jumps=hmm.uniform_jumps())


def _start_model3(tables: Tables, lengths: Lengths) -> Tables:
    fertility = Fertility.uniform(len(tables.translation.base))
    return replace(tables, fertility=fertility, distortion=PositionTable.uniform(True, lengths))


STAGES = {
    "Model 1": Stage(lambda tables, _: tables, model1.expect, model1.decode, 1),
    "Model 2": Stage(_start_model2, model2.expect, model2.decode, 2),
    "HMM": Stage(_start_hmm, hmm.expect, hmm.decode, 5),
    "Model 3": Stage(_start_model3, model3.expect, model3.decode, 5, model3.transfer),
}
