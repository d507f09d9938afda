"""Small projects, and a way to tell that two are the same."""

import dataclasses
from collections.abc import Mapping

import numpy as np

import wordweft
from wordweft.app.project.edits import ClassEdits, Placement
from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.project.runs import Run
from wordweft.app.workflows import pipeline
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.work import finish

# Model-written.
PAIRS = [
    ("the house is small", "das Haus ist klein"),
    ("the house is big", "das Haus ist groß"),
    ("the book is small", "das Buch ist klein"),
    ("", "nichts"),
    ("a book", "ein Buch"),
    ("a house", "ein Haus"),
    ("the child reads a book", "das Kind liest ein Buch"),
    ("the child is small", "das Kind ist klein"),
    ("a child reads", "ein Kind liest"),
    ("the book is big", "das Buch ist groß"),
    ("a big child", "ein großes Kind"),
]


def trained(model="weft", project=None):
    project = project or Project.of(Corpus.of(PAIRS))
    return project.with_run(finish(pipeline.train(project, AlignSettings(model))))


def clustered(project, **settings):
    settings = ClusterSettings(source_classes=3, target_classes=3, **settings)
    return project.with_grouping(project.run.key, finish(pipeline.group(project, settings)))


def with_links(project, alignment):
    return project.with_run(Run.of(project.text, alignment))


def with_every_kind_of_work(project):
    project = project.with_run(dataclasses.replace(project.run, name="Zoë's 语料"))
    review = Review(note="=1+1 <b>").corrected(0, 1, "possible").corrected(0, 0, "none")
    project = project.with_review(0, review.approving(project.model_links_in(0)))
    project = project.with_review(5, Review(excluded=True))
    pin = Placement("source", "book", 1, True)
    classes = ClassEdits(placements=(pin,)).named("source", 1, "nouns")
    return dataclasses.replace(
        project.with_gold(Gold("gold.txt", np.array([4]), Links.of([[(0, 0), (1, 1)]]))),
        edits=project.edits.with_classes(project.grouping.key, classes),
        dictionary=(("child", "kind"),),
    )


def plain(value):
    """Any value of a project, in a form that == compares to the last bit."""
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if dataclasses.is_dataclass(value):
        fields = [field for field in dataclasses.fields(value) if field.compare and field.init]
        return type(value).__name__, {f.name: plain(getattr(value, f.name)) for f in fields}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return type(value), [plain(item) for item in value]
    return value if value == value else "NaN"


def texts(project):
    return [tuple(side.text for side in project.text.wording(n)) for n in range(len(project.text))]


def linked(project, row):
    return " ".join(f"{s}-{t}" for s, t, _ in wordweft.linked_words(project, row))


def flags(project):
    return [tuple(item.values())[:4] for item in wordweft.flagged(project)]
