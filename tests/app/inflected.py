"""A small corpus whose target inflects, with its links."""

from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links

# Model-written. Words are linked in order, as far as both sides have them.
PAIRS = [
    ("the house .", "se talo ."),
    ("the house .", "sen talon ."),
    ("the houses .", "ne talot ."),
    ("a house .", "yksi talossa ."),
    ("the house .", "se maja ."),
    ("the house", "tuo"),
    ("the book .", "se kirja ."),
    ("the book .", "sen kirjan ."),
    ("the books .", "ne kirjat ."),
    ("a book .", "yksi kirjassa ."),
    ("the house", "se kirja talo"),
]


def linked(pairs=PAIRS):

    return with_links_in_order(Project.of(Corpus.of(pairs)))


def with_links_in_order(project):
    lengths = map(min, *(side.lengths for side in project.corpus.sides))
    links = Links.of([(at, at) for at in range(length)] for length in lengths)
    return project.with_run(Run.of(project.text, Alignment.given(links), "links from a file"))
