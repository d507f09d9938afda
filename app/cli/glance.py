"""A first look at a project's results, in the terminal."""

import numpy as np
from rich.cells import cell_len, set_cell_size

from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import ClassView, SideClasses, open_classes
from wordweft.core.work import finish

CLASSES = 12
COLUMN = 34  # terminal cells; a Chinese character takes two
FEWEST_WORDS = 4  # smaller classes are mostly punctuation, or one function word
PLEASANT_LENGTH = 7
PAIRS_CONSIDERED = 200


def glance(project: Project) -> str:
    """A dozen paired classes, and one aligned pair."""
    view = finish(open_classes(project))
    return "\n".join([*_classes(view), "", *_pair(project)])


def _classes(view: ClassView) -> list[str]:
    source, target = view.source, view.target
    paired = [(number, *best) for number in source.numbers for best in source.partners(number)[:1]]
    mutual = source.shares * target.shares.T  # high where two classes keep to each other
    paired.sort(key=lambda row: (source.sizes[row[0]] < FEWEST_WORDS, -mutual[row[:2]]))
    lines = ["Some classes, the share of their links that go to one class, and that class:", ""]
    for own, other, share in paired[:CLASSES]:
        left = set_cell_size(_fitted(source, own), COLUMN)
        lines.append(f"  {left} {share:4.0%}  {_fitted(target, other)}")
    return lines


def _fitted(classes: SideClasses, number: int) -> str:
    words = classes.words(number, COLUMN)
    while len(words) > 1 and cell_len(" ".join(words)) > COLUMN:
        words.pop()
    return " ".join(words)


def _pair(project: Project) -> list[str]:
    """A well-linked pair of middling length, from near the start."""
    corpus = project.corpus
    lengths, linked = corpus.target.lengths, project.links.lengths
    badness = abs(lengths - PLEASANT_LENGTH) + 2 * abs(lengths - linked)
    row = int(np.argmin(badness[:PAIRS_CONSIDERED]))
    source, target = corpus.source.tokens(row), corpus.target.tokens(row)
    links = project.links_in(row)
    width = max(map(cell_len, source), default=0)
    lines = [f"Pair {corpus.label(row)}, aligned:", ""]
    lines += [f"  {corpus.source.text(row)}", f"  {corpus.target.text(row)}", ""]
    for position, token in enumerate(source):
        translation = " ".join(target[link.target] for link in links if link.source == position)
        lines.append(f"  {set_cell_size(token, width)}  -> {translation or '(no link)'}")
    return lines
