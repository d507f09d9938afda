"""A project's alignment templates, over the classes as the user has moved and named them."""

from dataclasses import dataclass

from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import ClassView, unscored_view
from wordweft.app.views.searching import index_of
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.lexicon.tables import templates_table
from wordweft.core.lexicon.templates import Templates, find_templates
from wordweft.core.messages import InputError
from wordweft.core.search.index import CorpusIndex
from wordweft.core.tables.table import Table
from wordweft.core.work import Work, portion

SKETCHED_WORDS = 3


@dataclass(frozen=True)
class TemplateQuery:
    min_count: int = 2
    min_words: int = 2  # of the longer side
    max_words: int = 4
    word: str = ""  # or a pattern, in either language
    with_class: tuple[SideName, int] | None = None
    punctuation: bool = True  # keep the templates that have a class of it


@dataclass(frozen=True, eq=False)
class FoundTemplates:
    templates: Templates
    classes: ClassView
    query: TemplateQuery

    def classes_of(self, number: int) -> list[tuple[SideName, int]]:
        """A template's classes, each once."""
        template = self.templates.template(number)
        own = zip(SIDES, (template.source_classes, template.target_classes), strict=True)
        return [(side, each) for side, numbers in own for each in dict.fromkeys(numbers)]

    def table(self) -> Table:
        def sketch(side: SideName, number: int) -> str:
            return self.classes.side(side).sketch(number, SKETCHED_WORDS)

        return templates_table(self.templates, sketch)


def template_state(project: Project) -> object:
    """Equal for two projects if their templates are, and the names of their classes."""
    grouping = project.require_grouping()
    return project.link_state(), grouping, project.class_edits(grouping)


class TemplateFinder:
    """Keeps its last count, so that narrowing the list does not count again."""

    def __init__(self) -> None:
        self._index: CorpusIndex | None = None
        self._counted: tuple[object, FoundTemplates] | None = None

    def find(self, project: Project, query: TemplateQuery) -> Work[FoundTemplates]:
        if query.min_words > query.max_words:
            raise InputError(
                f"No template has at least {query.min_words} words and at most {query.max_words}. "
                "Raise the most words (--max-words)."
            )
        counted = yield from portion(self._count(project, query), 0, 0.8 if query.word else 1)
        templates = counted.templates.filtered(query.min_count, query.min_words)
        if not query.punctuation:
            templates = templates.without_punctuation()
        if query.with_class:
            templates = templates.with_class(*query.with_class)
        if query.word.strip():
            index = self._index = yield from portion(index_of(project), 0.8, 0.85)
            templates = yield from portion(templates.with_word(index, query.word), 0.85, 1)
        return FoundTemplates(templates, counted.classes, query)

    def _count(self, project: Project, query: TemplateQuery) -> Work[FoundTemplates]:
        state = template_state(project), query.max_words
        kept = self._counted  # a cancelled search may still be running, and replace it
        if kept and kept[0] == state and kept[1].query.min_count <= query.min_count:
            return kept[1]
        view = yield from portion(unscored_view(project), 0, 0.1)
        classes, limits = (
            (view.source.of_word, view.target.of_word),
            (query.max_words, query.min_count),
        )
        links = project.links.within(project.counted_in_view)
        work = find_templates(project.corpus, links, *classes, *limits)
        found = FoundTemplates((yield from portion(work, 0.1, 1)), view, query)
        self._counted = state, found
        return found
