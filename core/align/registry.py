"""The alignment models on offer. Light to import: a model is loaded when it is used."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ModelKind:
    title: str
    purpose: str
    module: str  # under wordweft.core.align
    stages: tuple[str, ...]
    schedule: tuple[int, ...]  # default iterations of each stage
    symmetrise: str = "grow-diag-final-and"
    takes_encoder: bool = False


MODELS = {
    "weft": ModelKind(
        "Weft",
        "The most accurate and the fastest. It also learns from word beginnings and spelling.",
        "weft.training",
        ("Diagonal", "Word order"),
        (2, 3),
        symmetrise="posterior",
        takes_encoder=True,
    ),
    "ibm1": ModelKind(
        "IBM Model 1",
        "Word-for-word translation alone, blind to word order. For teaching, and as a baseline.",
        "ibm.training",
        ("Model 1",),
        (5,),
    ),
    "ibm2": ModelKind(
        "IBM Model 2",
        "Model 1, and where in the sentence a word's translation tends to stand.",
        "ibm.training",
        ("Model 1", "Model 2"),
        (5, 5),
    ),
    "ibm3": ModelKind(
        "IBM Model 3",
        "Model 2, and how many words each word becomes. It has GIZA's t, n and d tables.",
        "ibm.training",
        ("Model 1", "Model 2", "Model 3"),
        (5, 5, 5),
    ),
    "hmm": ModelKind(
        "HMM",
        "Neighbouring words tend to link to neighbours. The most accurate textbook model.",
        "ibm.training",
        ("Model 1", "HMM"),
        (5, 5),
    ),
}
