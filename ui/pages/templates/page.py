"""Which patterns recur?"""

from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtWidgets import QMenu

from wordweft.app.views.classes.view import OUT_OF_DATE
from wordweft.app.views.lexicon.templates import (
    FoundTemplates,
    TemplateFinder,
    TemplateQuery,
    template_state,
)
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.core.messages import counted
from wordweft.core.search.query import literal as literal_query
from wordweft.core.work import Progress
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.icons import icon
from wordweft.ui.pages.page import Page
from wordweft.ui.pages.templates.examples import ExamplesPanel
from wordweft.ui.pages.templates.filters import TemplateFilters
from wordweft.ui.pages.templates.template_table import TemplateTable
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button, menu_button
from wordweft.ui.widgets.labels import literal, muted
from wordweft.ui.widgets.layouts import across, holder, one_above_another, stacked

MEANING = "Each is a pattern of word classes that recurs with the same links."


@dataclass(frozen=True)
class Filtered(Place):
    """Its side and class are the filter's. Back returns to the other filters too."""

    query: TemplateQuery = field(default_factory=TemplateQuery)


class TemplatesPage(Page):
    key = "templates"
    needs = "classes"
    needs_translation = "Templates"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.found: FoundTemplates | None = None
        self._asked: object = None
        self._finder, self._finding = TemplateFinder(), self.task()
        self.filters, self.export = TemplateFilters(), button("Export…", "export")
        self.table, self.count, self.links = TemplateTable(), muted(), menu_button("Go to")
        self.examples = ExamplesPanel(session, self.task())
        self._arrange()
        self.filters.changed.connect(self.catch_up)
        self.filters.word.results_wanted.connect(self.table.setFocus)
        self._finding.progressed.connect(self._show_progress)
        self._finding.ended.connect(self._show_count)
        self.table.row_changed.connect(self._show_examples)
        self.table.row_activated.connect(self._enter_examples)
        self.table.menu_requested.connect(self._offer_links)
        self.links.menu().aboutToShow.connect(self._fill_links)
        self.export.clicked.connect(self._export)

    def refresh(self) -> None:
        project = self.session.current
        if self.found and self.found.classes.grouping is not project.grouping:
            self.filters.forget_class()
        query = self.filters.query()
        if (asked := (template_state(project), query)) != self._asked:
            self._asked = asked
            self.banner.hide()
            self._finding.start(partial(self._finder.find, project, query), self._show)

    def visit(self, place: Place) -> None:
        wanted = None if place.class_number is None else (place.side, place.class_number)
        query = (
            place.query
            if isinstance(place, Filtered)
            else TemplateQuery(word=literal_query(place.word))
        )
        self.filters.show_query(replace(query, with_class=wanted))
        self.refresh()

    def place(self) -> Place:
        query = self.filters.query()
        side, number = query.with_class or ("source", None)
        return Filtered(self.key, side=side, class_number=number, query=query)

    def _show(self, found: FoundTemplates) -> None:
        earlier, row = self.found, self.table.current_row()
        self.found = found
        self.filters.offer_classes(found.classes)
        self.table.show_found(found)
        self.examples.clear()
        if found.classes.out_of_date:
            self.banner.show_message(
                OUT_OF_DATE, "notice", "Make classes again", self.session.cluster
            )
        if earlier and row is not None and earlier.query == found.query:
            self.table.select_row(found.templates.number_of(earlier.templates, row))
        else:
            self.table.select_row(0)

    def _show_progress(self, progress: Progress) -> None:
        self.count.setText(f"Finding templates… {progress.fraction:.0%}")

    def _show_count(self) -> None:
        listed = len(self.found.templates) if self.found else 0
        facts = []
        if view := self.found and self.found.classes:
            facts = [f"{counted(listed, 'template')}. {MEANING}", view.left_out]
        self.count.setText(" ".join(filter(None, facts)))
        self.export.setEnabled(listed > 0)
        self.links.setEnabled(listed > 0)

    def _show_examples(self, number: int) -> None:
        assert self.found is not None
        templates = self.found.templates
        self.examples.show_template(templates, number)

    def _enter_examples(self) -> None:
        self.examples.phrases.setFocus()

    def _fill_links(self) -> None:
        self.links.menu().clear()
        if (number := self.table.current_row()) is not None:
            self._offer_links(number, 0, self.links.menu())

    def _offer_links(self, number: int, _: int, menu: QMenu) -> None:
        assert self.found is not None
        action = menu.addAction(
            icon("alignments"), "All the pairs with this template", self._open_pairs
        )
        action.setEnabled(self.examples.examples is not None)
        menu.addSeparator()
        for side, chosen in self.found.classes_of(number):
            text = f"{side.capitalize()} class {self.found.classes.side(side).sketch(chosen)}"
            place = Place("classes", side=side, class_number=chosen)
            menu.addAction(icon("classes"), literal(text), partial(self.session.go, place))

    def _open_pairs(self) -> None:
        if (examples := self.examples.examples) is not None:
            title = f"Like “{' '.join(examples.phrase_pair(0).source)}”"
            self.session.go(Place("alignments", chosen=ChosenPairs(title, examples.pairs())))

    def _export(self) -> None:
        assert self.found is not None
        save_table(
            self, self.session, self.found.table(), counted(len(self.found.templates), "template")
        )

    def _arrange(self) -> None:
        self.tools.addWidget(self.filters.word, 1)
        self.tools.addWidget(self.export)
        status = across(self.count, self.links, grow=self.count)
        upper = holder(stacked(self.table, status, grow=self.table))
        self.body.addWidget(self.filters)
        self.body.addWidget(one_above_another(upper, self.examples, 60), 1)
        self._show_count()
