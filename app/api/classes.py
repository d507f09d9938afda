"""Read and edit word classes, and compare the methods that make them.

A class is given by its number as class files have it, by its name, or by one of its words.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wordweft.app.api.calling import warn, with_keywords
from wordweft.app.api.tables import Rows, rows_of, warn_of_classes
from wordweft.app.exports.class_reading import profiles_table
from wordweft.app.project.project import Project
from wordweft.app.views.classes import comparison, regrouping
from wordweft.app.views.classes.regrouping import Which
from wordweft.app.views.classes.survey import BROAD_KINDS, survey
from wordweft.app.views.classes.view import unscored_view
from wordweft.app.workflows.narrowing import Where, narrowed
from wordweft.core.cluster.settings import COMPARED_CLASSES, MOST_SEEDS, ClusterSettings
from wordweft.core.cluster.tags import TagScore, taggings
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def class_profiles(project: Project, *, where: Where = None) -> Rows:
    """Every class with its path, uniformity, telling traits and examples."""
    project = narrowed(project, where)
    rows = rows_of(finish(profiles_table(project)))
    warn_of_classes(project)
    return rows


def class_kinds(
    project: Project, side: SideName = "source", kinds: int = BROAD_KINDS
) -> dict[str, list[int]]:
    """The tree cut into that many kinds: the numbers of each one's classes, under its path."""
    if not isinstance(kinds, int) or kinds < 1:
        raise InputError(f"The number of kinds must be at least 1, not {kinds!r}.")
    surveyed = finish(survey(project, finish(unscored_view(project)))).sides.get(require_side(side))
    warn_of_classes(project)
    if surveyed is None:
        return {}
    tree = surveyed.tree
    return {surveyed.path(k): [n + FIRST_CLASS for n in tree.leaves(k)] for k in tree.cut(kinds)}


def merge_classes(
    project: Project, first: Which, second: Which, side: SideName | None = None
) -> Project:
    """The project with the second class joined to the first."""
    return finish(regrouping.merge_classes(project, first, second, side))


def split_class(
    project: Project,
    which: Which,
    words: Iterable[str] | None = None,
    side: SideName | None = None,
) -> Project:
    """The project with those words of a class as a new one. By default, its best half."""
    words = words.split() if isinstance(words, str) else words
    return finish(regrouping.split_class(project, which, words, side))


def score_tags(project: Project, side: SideName = "source") -> TagScore:
    """The classes, with the user's edits, against the corpus's parts of speech."""
    classes = finish(unscored_view(project)).side(require_side(side))
    tagging = taggings(project.corpus, project.text.whole.layers, project.counted).get(side)
    if tagging is None:
        raise InputError(f"The {side} side has no parts of speech. CoNLL-U files have them.")
    warn_of_classes(project)
    return tagging.score(classes.of_word)


def compare(
    project: Project,
    settings: ClusterSettings | None = None,
    *,
    classes: Iterable[int | tuple[int, int]] | int = COMPARED_CLASSES,
    seeds: int = 1,
    threads: int | None = None,
    **keywords: Any,
) -> Project:
    """The project with every method compared at those numbers of classes."""
    if not isinstance(seeds, int) or not 1 <= seeds <= MOST_SEEDS:
        raise InputError(f"The number of seeds must be from 1 to {MOST_SEEDS}.")
    each = classes if isinstance(classes, Iterable) and not isinstance(classes, str) else [classes]
    written = (":".join(map(str, k)) if isinstance(k, tuple) else str(k) for k in each)
    sizes = comparison.read_sizes(",".join(written))
    settings = with_keywords(settings or ClusterSettings(), keywords)
    kept = finish(comparison.compare_methods(project, settings, sizes, seeds, threads))
    warn([*comparison.notices(kept.comparison), project.left_out])
    return replace(project, comparison=kept)


def compared(project: Project) -> Rows:
    """The project's latest comparison: a row for each method and number of classes."""
    rows = rows_of(comparison.kept_table(project))
    warn([comparison.staleness(project)])
    return rows
