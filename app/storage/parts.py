"""A project as named parts, each saved on its own, so that one correction is one small write."""

from dataclasses import dataclass
from typing import Any

from wordweft.app.project.documents import Origin
from wordweft.app.project.edits import ClassEdits, Edits, Review
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Gold, Project
from wordweft.app.project.runs import Run
from wordweft.core.align.registry import MODELS
from wordweft.core.corpus.corpus import Corpus


@dataclass(frozen=True)
class View:
    run_key: str
    grouping_key: str


# The annotation of a part, by the start of its name.
KINDS: dict[str, Any] = {
    "corpus": Corpus,
    "origin": Origin,
    "gold": Gold | None,
    "dictionary": tuple[tuple[str, str], ...],
    "dictionary_inputs": tuple[Input, ...],
    "view": View,
    "run": Run,
    "review": Review,
    "classes": ClassEdits,
}


def parts_of(project: Project) -> dict[str, Any]:
    return {
        "corpus": project.corpus,
        "origin": project.origin.without_folders,
        "gold": project.gold,
        "dictionary": project.dictionary,
        **({"dictionary_inputs": project.dictionary_inputs} if project.dictionary_inputs else {}),
        "view": View(project.run_key, project.grouping_key),
        **{f"run/{run.key}": run for run in project.runs},
        **{f"review/{row}": review for row, review in project.edits.reviews.items()},
        **{f"classes/{key}": edits for key, edits in project.edits.classes.items()},
    }


def project_of(parts: dict[str, Any]) -> Project:
    def under(kind: str) -> dict[str, Any]:
        start = f"{kind}/"
        return {n.removeprefix(start): part for n, part in parts.items() if n.startswith(start)}

    reviews = {int(row): review for row, review in under("review").items()}
    return Project(
        parts["corpus"],
        parts["origin"],
        tuple(sorted(under("run").values(), key=lambda run: run.number)),
        Edits(reviews, under("classes")),
        parts["gold"],
        parts["dictionary"],
        parts["view"].run_key,
        parts["view"].grouping_key,
        parts.get("dictionary_inputs", ()),
    )


def model_class(name: str) -> type:
    """The registered model class of this name. Stops at the first, to import no more."""
    for kind in MODELS.values():
        if (found := kind.trainer().MODEL).__name__ == name:
            return found
    raise KeyError(name)
