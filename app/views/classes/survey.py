"""What is known of all a side's classes at once: their tree, and how uniform each is."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import ClassView, SideClasses
from wordweft.core.arrays import Doubles, Ids, Longs, Mask
from wordweft.core.cluster.clustering import ClusterTask
from wordweft.core.cluster.events import Events, count
from wordweft.core.cluster.partition import tally
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.cluster.tags import Tagging, taggings
from wordweft.core.cluster.traits import features_of
from wordweft.core.cluster.tree import Tree, grow_tree
from wordweft.core.cluster.uniformity import catch_alls, uniformity
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.work import Work, portion, waiting

STAGE = "Surveying classes"
BROAD_KINDS = 12


@dataclass(frozen=True, eq=False)
class SideSurvey:
    classes: SideClasses
    tree: Tree
    uniformity: Doubles  # by class, from 0 to 1; NaN for a class of one word
    catch_all: Mask
    tags: tuple[str, ...]  # the side's parts of speech, if it has any
    tagged: tuple[Longs, Longs]  # [class, tag]: spellings, and tokens

    def path(self, node: int) -> str:
        """The root too has a bit, so that a file of one class has no empty field."""
        return self.tree.paths[node] or "0"

    def commonest_tag(self, numbers: list[int]) -> str:
        """With its share of those classes' words."""
        words = self.tagged[0][numbers].sum(axis=0)
        return f"{self.tags[words.argmax()]} {words.max() / words.sum():.0%}" if words.any() else ""


@dataclass(frozen=True, eq=False)
class Survey:
    basis: object  # all that the bigrams and taggings depend on
    bigrams: dict[SideName, Events]  # by word id; the id after the last is the sentence's edge
    taggings: dict[SideName, Tagging]
    sides: dict[SideName, SideSurvey]  # those that have words


def survey(project: Project, view: ClassView, earlier: Survey | None = None) -> Work[Survey]:
    """From all the pairs that count, on view or not. What holds of `earlier` is not made again."""
    basis, sides = project.link_state(), {}
    if earlier is None or earlier.basis != basis:
        bigrams = yield from portion(bigrams_in(project, project.counted), 0, 0.4)
        tagged = partial(taggings, project.corpus, project.text.whole.layers, project.counted)
        earlier = Survey(basis, bigrams, (yield from waiting(STAGE, 0.4, tagged)), {})
    for place, classes in enumerate(view.sides):
        side, known = classes.side, earlier.sides.get(classes.side)
        if known and np.array_equal(_placed(known.classes), _placed(classes)):
            sides[side] = replace(known, classes=classes)
        else:
            work = _of_side(
                classes, project.counted, earlier.bigrams[side], earlier.taggings.get(side)
            )
            sides[side] = yield from portion(work, 0.4 + 0.3 * place, 0.7 + 0.3 * place)
    return replace(earlier, sides=sides)


def bigrams_in(project: Project, rows: Mask) -> Work[dict[SideName, Events]]:
    every_pair = ClusterSettings(monolingual=True, held_out=0)
    counts = yield from count(ClusterTask(project.corpus, None, every_pair, rows))
    found = {}
    for side, nodes in zip(SIDES, counts.nodes, strict=True):
        words = np.full(len(counts.sides), len(nodes), np.int32)
        words[nodes] = np.arange(len(nodes))
        given, predicted, times = counts.training[side]
        found[side] = Events(words[given], words[predicted], times)
    return found


def _placed(classes: SideClasses) -> Ids:
    """By word id. Words with no place yet, and the sentence's edge, are in two classes more."""
    width = len(classes.sizes)
    return np.append(np.where(classes.shown, classes.of_word, width), width + 1).astype(np.int32)


def _of_side(
    classes: SideClasses, rows: Mask, bigrams: Events, tagging: Tagging | None
) -> Work[SideSurvey]:
    width, of_word = len(classes.sizes), _placed(classes)
    table = np.zeros((width + 2, width + 2), np.uint32)
    tally(bigrams, of_word, table)
    tree = yield from portion(grow_tree(table, classes.numbers), 0, 0.5)
    features = yield from waiting(
        STAGE, 0.5, partial(features_of, classes.language, rows, classes.used)
    )
    judged = yield from portion(uniformity(features, bigrams, of_word, tree), 0.5, 1)
    figures = judged[:width]
    untagged = np.zeros((width, 0), np.int64)
    tables = tagging.tables(of_word, width + 1) if tagging else (untagged, untagged)
    names = tagging.names if tagging else ()
    marked = catch_alls(figures, classes.sizes)
    return SideSurvey(classes, tree, figures, marked, names, tables)
