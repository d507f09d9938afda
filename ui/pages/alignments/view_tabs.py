"""The views of a pair, one at a time: matrix, interlinear text, GIZA text, iterations, details."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.interlinear import Style, optional_layers
from wordweft.core.corpus.annotations import HIDDEN, LEMMA, PART_OF_SPEECH
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.links.links import Link
from wordweft.ui import preferences
from wordweft.ui.figures.interlinear_view import InterlinearView
from wordweft.ui.figures.matrix_view import MatrixView
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.pages.alignments.about_tab import AboutTab
from wordweft.ui.pages.alignments.details import Detail
from wordweft.ui.pages.alignments.giza_tab import GizaTab
from wordweft.ui.pages.alignments.iterations_tab import IterationsTab
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import action_button, menu_button
from wordweft.ui.widgets.labels import literal, muted
from wordweft.ui.widgets.layouts import across, holder, stacked

MATRIX, INTERLINEAR, GIZA, ITERATIONS, DETAILS = range(5)  # their tabs
LAYER_TITLES = {LEMMA: "Lemma", PART_OF_SPEECH: "Part of speech"}


class ViewTabs(QObject):
    """The panel places its three widgets: `tabs`, `tools` and `stage`."""

    changed = Signal()  # another tab, style, direction or iteration

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.matrix, self.interlinear = MatrixView(), InterlinearView()
        self.giza, self.iterations, self.about = GizaTab(), IterationsTab(session), AboutTab()
        self._parts: dict[str, tuple[QWidget, ...]] = {
            "Matrix": (self.matrix,),
            "Interlinear": (self.interlinear,),
            "GIZA text": (self.giza,),
            "Iterations": (self.matrix, self.iterations),
            "Details": (self.about,),
        }
        self._chosen = Style(
            "target" if preferences.recall("top") == "target" else "source",
            tuple(preferences.recall("layers", "").splitlines()),
        )
        self.swap = add_action(
            self.interlinear, "Put the other side on top", "swap", self._swap, "U"
        )
        self.tabs = QTabBar(expanding=False)
        self.remark, self.layers = muted(), menu_button("Lines")
        self._buttons = {
            action_button(action): view
            for view, actions in (
                (self.matrix, (self.matrix.zoom_out, self.matrix.zoom_in, self.matrix.fit)),
                (self.interlinear, (self.swap,)),
            )
            for action in actions
        }
        self._lay_out()
        self.tabs.setCurrentIndex(INTERLINEAR * (preferences.recall("view") == "interlinear"))
        self._show_tab()
        self.tabs.currentChanged.connect(self._change_tab)
        self.layers.menu().aboutToShow.connect(self._offer_layers)
        for signal in self.giza.turned, self.iterations.moved:
            signal.connect(self.changed)

    @property
    def view(self) -> MatrixView | InterlinearView:
        """Where links are corrected."""
        return self.interlinear if self.shows(self.interlinear) else self.matrix

    @property
    def style(self) -> Style:
        """A text in one language has no other side to put on top."""
        one_sided = self._session.current.is_one_sided
        return replace(self._chosen, top="source") if one_sided else self._chosen

    def shows(self, part: QWidget) -> bool:
        return part in self._shown

    def take_focus(self) -> None:
        (self.view if self.shows(self.view) else self.tabs).setFocus()

    def toggle(self) -> None:
        """Between the matrix and the interlinear text, at the same link or word."""
        cell, word = self.view.current_cell(), self.view.current_word()
        self.tabs.setCurrentIndex(MATRIX if self.shows(self.interlinear) else INTERLINEAR)
        self.view.setFocus()
        if cell:
            self.view.set_current_cell(*cell)
        elif word:
            self.view.point_at_word(*word)

    def show_pair(self, project: Project, row: int) -> None:
        layers = (layer for piece in project.text.pieces for layer in piece.batch.layers)
        has_details = project.fields or any(layer.name not in HIDDEN for layer in layers)
        for place, applies in (ITERATIONS, project.run), (DETAILS, has_details):
            self.tabs.setTabVisible(place, bool(applies) or place == self.tabs.currentIndex())
        if isinstance(tab := self._shown[-1], Detail):
            tab.show_pair(project, row)
        has_layers = bool(optional_layers(project.text, self.style.top))
        self.layers.setVisible(has_layers and self.shows(self.interlinear))

    def set_pair(self, pair: AlignedPair) -> None:
        self.matrix.set_pair(pair)
        if self.shows(self.interlinear):
            self.interlinear.set_pair(pair, self.style)

    def earlier_cells(self) -> list[Link] | None:
        """Those of an iteration that the user is looking back at."""
        return self.iterations.cells() if self.shows(self.iterations) else None

    @property
    def _shown(self) -> tuple[QWidget, ...]:
        return list(self._parts.values())[self.tabs.currentIndex()]

    def _change_tab(self, tab: int) -> None:
        if tab in (MATRIX, INTERLINEAR):
            preferences.remember("view", "interlinear" if tab == INTERLINEAR else "matrix")
        had_focus = self.matrix.hasFocus() or self.interlinear.hasFocus()
        self._show_tab()
        self.changed.emit()
        if had_focus:
            self.take_focus()

    def _show_tab(self) -> None:
        parts = self.matrix, self.interlinear, self.giza, self.iterations, self.about
        for part in sorted(parts, key=self.shows):  # two at once would stretch the window
            part.setVisible(self.shows(part))
        for tool, view in self._buttons.items():
            tool.setVisible(self.shows(view))

    def _swap(self) -> None:
        self._choose(replace(self._chosen, top=OTHER_SIDE[self._chosen.top]))

    def _choose(self, style: Style) -> None:
        self._chosen = style
        preferences.remember("top", style.top)
        preferences.remember("layers", "\n".join(style.layers))
        self.changed.emit()

    def _offer_layers(self) -> None:
        menu = self.layers.menu()
        menu.clear()
        for name in optional_layers(self._session.current.text, self.style.top):
            title = literal(LAYER_TITLES.get(name, name))
            action = menu.addAction(title, partial(self._toggle_layer, name))
            action.setCheckable(True)
            action.setChecked(name in self.style.layers)

    def _toggle_layer(self, name: str) -> None:
        names = self.style.layers
        names = tuple(each for each in names if each != name) if name in names else (*names, name)
        self._choose(replace(self._chosen, layers=names))

    def _lay_out(self) -> None:
        for title in self._parts:
            self.tabs.addTab(title)
        self.tabs.setAccessibleName("Views of the pair")
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        # Two lines at all times, so that a new remark never moves the view.
        self.remark.setFixedHeight(2 * self.remark.fontMetrics().lineSpacing() + 1)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for tool in self._buttons:
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the views have keys for these
        self.tool_row = across(self.remark, self.layers, *self._buttons, grow=self.remark, gap=0)
        self.tools = holder(self.tool_row)
        column = stacked(self.matrix, self.interlinear, self.giza, self.iterations, self.about)
        column.setStretchFactor(self.matrix, 1)
        self.stage = holder(column)
