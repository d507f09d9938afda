"""The pair on view: its text, its views, and the means to correct it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QMenu, QWidget

from wordweft.app.views.pairs import reference
from wordweft.app.views.pairs.showing import why_left_out
from wordweft.app.workflows import flags
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.messages import counted
from wordweft.ui.icons import icon
from wordweft.ui.pages.alignments.corrector import Corrector
from wordweft.ui.pages.alignments.drawing import Look, drawn, drawn_in_training
from wordweft.ui.pages.alignments.edit_dialogs import Word
from wordweft.ui.pages.alignments.editor import Editor
from wordweft.ui.pages.alignments.original import Sentence
from wordweft.ui.pages.alignments.settle_bar import SettleBar
from wordweft.ui.pages.alignments.view_tabs import ViewTabs
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.session import Session
from wordweft.ui.text import shortened
from wordweft.ui.widgets.actions import add_action, add_separator, new_menu
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button, icon_button, menu_button
from wordweft.ui.widgets.labels import literal, subheading, tooltip
from wordweft.ui.widgets.layouts import across, holder, stacked

HOW = "Click a cell to change its link. F1 lists the keys."
HOW_IN_TEXT = "Click a word of each side to change their link."
TOO_TALL = "Fold the list away (F) to give the matrix the page."
EARLIER = "The matrix shows an earlier iteration."
NO_RUN = "The words are not aligned yet. You can mend the text first."
MOST_FLAGS = 2
NARROW = 640  # in less, the tabs leave the remark no room beside them
WIDE = 1000  # in less, a column beside the matrix would take more than it gives
Places = tuple[tuple[int, int, int, int], ...]
# Row, column and spans of the head, tabs, tools, texts, stage and foot.
STACKED = (0, 0, 1, 2), (1, 0, 1, 1), (1, 1, 1, 1), (3, 0, 1, 2), (4, 0, 1, 2), (5, 0, 1, 2)
SQUEEZED = STACKED[0], (1, 0, 1, 2), (2, 0, 1, 2), *STACKED[3:]
BESIDE = (0, 0, 1, 1), (1, 0, 1, 1), (2, 0, 1, 1), (3, 0, 1, 1), (0, 1, 6, 1), (5, 0, 1, 1)


class PairPanel(QWidget):
    finished = Signal()  # the user has checked this pair, and wants the next

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._look, self._has_pair = session, Look(), False
        self.corrector = Corrector(self, session)
        self.title = subheading()
        self.checked, self.excluded = QCheckBox("Checked"), QCheckBox("Excluded")
        self.editor = Editor(self, session, self._pointed_words)
        self.edit = menu_button("Edit text", "edit")
        self.texts = {side: Sentence(f"The {side}, as typed") for side in SIDES}
        self.notice, self.flags = Banner(), Banner()
        self.settling = SettleBar(self)
        self.views = ViewTabs(self, session)
        self.matrix, self.interlinear = self.views.matrix, self.views.interlinear
        self.fold = icon_button("fold", "Fold the list away, or bring it back (F)")
        self.previous = icon_button("up", "Previous pair (Page Up)")
        self.next = icon_button("down", "Next pair (Page Down)")
        self.note = QLineEdit(placeholderText="Note on this pair")
        self.note.setAccessibleName("Note")
        self.revert, self.done = button("Revert", "undo"), button("Check and next", "check", True)
        self._lay_out()
        self._explain_controls()
        self._connect()
        self._add_keys()

    def show_pair(self, row: int, look: Look) -> None:
        is_new = row != self.corrector.row
        self.corrector.row, self._look, self._has_pair = row, look, True
        project, review = self._session.current, self.corrector.review
        self.title.setText(shortened(f"Pair {project.text.label(row)}", 9))
        self.editor.turn_to(row)
        for field, wording in zip(self.texts.values(), project.text.wording(row), strict=True):
            field.set_text(wording.text)
        self._show_flags()
        self.corrector.overlay = look.overlay
        self.settling.show_pair(project, look.overlay, row)
        self.checked.setChecked(review.checked)
        self.excluded.setChecked(review.excluded)
        self.revert.setVisible(review.sets_links)
        if is_new or self.note.text() != review.note:
            self.note.setText(review.note)
        if project.run is None and self._session.busy:
            self.notice.show_message(f"{self._session.job_title}… You can go on meanwhile.")
        elif project.run is None:
            self.notice.show_message(NO_RUN, "info", "Run", self._session.run)
        else:
            self.notice.show_message(why_left_out(project, row))
        self._draw()

    def finish(self) -> None:
        self.corrector.set_checked(True)
        self.finished.emit()

    def end_typing(self) -> None:
        QGuiApplication.inputMethod().commit()  # a word may still be being composed
        for field in self.texts.values():
            field.commit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._placed is not self._places():
            self._arrange()

    def _show_flags(self) -> None:
        found = flags.of_pair(self._session.current, self.corrector.row)
        lines = [flags.sentence(item) for item in found[:MOST_FLAGS]]
        more = f" And {len(found) - MOST_FLAGS:,} more." * (len(found) > MOST_FLAGS)
        dismiss = partial(self._session.dismiss_flags, found)
        self.flags.show_message("\n".join(lines) + more, "notice", "Accept as it is", dismiss)

    def _pointed_words(self) -> list[Word]:
        if cell := self.views.view.current_cell():
            return list(zip(SIDES, cell, strict=True))
        return [word] if (word := self.views.view.current_word()) else []

    def _draw(self) -> None:
        if not self._has_pair:
            return
        project, row = self._session.current, self.corrector.row
        self.views.show_pair(project, row)
        if (cells := self.views.earlier_cells()) is None:
            pair = drawn(project, row, self._look)
        else:
            pair = drawn_in_training(project, row, self._look, cells)
        self.views.set_pair(pair)
        self.views.remark.setText(self._remark() if cells is None else EARLIER)

    def _remark(self) -> str:
        review = self.corrector.review
        if self._look.overlay:
            return reference.tally(self._session.current, self._look.overlay, self.corrector.row)
        if review.excluded:
            return "Excluded from training and from every count."
        if count := len(review.corrections):
            advice = "" if review.checked else ", not yet checked"
            return f"{counted(count, 'correction')}{advice}."
        if not self.views.shows(self.matrix):
            return HOW_IN_TEXT * self.views.shows(self.interlinear)
        scrolls = self.matrix.isVisible() and self.matrix.verticalScrollBar().maximum() > 0
        return TOO_TALL if scrolls and not self.fold.isChecked() else HOW

    def _cycle(self, source: int, target: int) -> None:
        if self._shows_result():
            self.corrector.cycle(source, target)

    def _at_cursor(self, change: Callable[[tuple[int, int]], None]) -> None:
        if (cell := self.views.view.current_cell()) and self._shows_result():
            self.interlinear.let_go()
            change(cell)

    def _remove(self) -> None:
        if (word := self.views.view.current_word()) and self._shows_result():
            self.corrector.unlink(*word)
        else:
            self._at_cursor(partial(self.corrector.judge, verdict="none"))

    def _shows_result(self) -> bool:
        """An earlier iteration cannot be corrected: trying to brings the result back."""
        earlier = self.views.earlier_cells() is not None
        self.views.iterations.go_to_end()
        return not earlier

    def _fill_word_menu(self, side: SideName, position: int, menu: QMenu) -> None:
        language = self._session.current.text.pair(self.corrector.row).side(side)
        word = language.words[language.words_in(0)[position]]
        in_a_cell = self.sender() is self.matrix and self.matrix.current_cell()  # two words
        menu = menu.addMenu(literal(f"“{word}”")) if in_a_cell else menu
        add_word_actions(menu, self._session, side, word)
        for text, icon_name, change in (
            ("Join with what follows…", "join", self.editor.join_tokens),
            ("Split it…", "split", self.editor.split_token),
        ):
            menu.addAction(icon(icon_name), text, partial(change, (side, position)))

    def _open_word_menu(self, side: SideName, position: int) -> None:
        menu = new_menu(self)
        self._fill_word_menu(side, position, menu)
        menu.addAction("Remove its links", partial(self.corrector.unlink, side, position))
        menu.popup(self.views.view.cursor_point())

    def _begin_typing(self, side: SideName) -> None:
        for field in self.texts.values():
            field.show()
        self.texts[side].begin()

    def _end_retyping(self) -> None:
        self.views.take_focus()
        self._arrange()

    def _connect(self) -> None:
        corrector = self.corrector
        for view in self.matrix, self.interlinear:
            view.cell_activated.connect(self._cycle)
            view.word_activated.connect(self._open_word_menu)
            view.word_menu_requested.connect(self._fill_word_menu)
        for side, field in self.texts.items():
            field.retyped.connect(partial(self.editor.retype, side))
            field.left.connect(self._end_retyping)
        self.editor.retyping_wanted.connect(self._begin_typing)
        self._session.typing_ends.connect(self.end_typing)
        self.views.changed.connect(self._rearrange)
        self.fold.toggled.connect(self._rearrange)
        self.settling.taken.connect(corrector.settle)
        self.settling.taken.connect(self.finished)
        self.checked.clicked.connect(corrector.set_checked)
        self.excluded.clicked.connect(corrector.set_excluded)
        self.revert.clicked.connect(self.views.take_focus)
        self.revert.clicked.connect(corrector.revert)
        self.done.clicked.connect(self.finish)
        self.note.textEdited.connect(corrector.set_note)
        self.note.returnPressed.connect(self.views.take_focus)

    def _add_keys(self) -> None:
        judge = self.corrector.judge
        for view in self.matrix, self.interlinear:
            add_separator(view)
            for text, key, change in (
                ("Sure link", "S", partial(judge, verdict="sure")),
                ("Possible link", "P", partial(judge, verdict="possible")),
                ("The only link of both words", "O", self.corrector.move_link),
            ):
                add_action(view, text, "check", partial(self._at_cursor, change), key)
            add_action(view, "No link", "close", self._remove, "X", "Del", "Backspace")
            add_separator(view)
            add_action(view, "Check and next", "check", self.finish, "C")
            add_action(view, "Write a note", "info", self.note.setFocus, "N")
            add_action(view, "Exclude or include the pair", "stop", self.excluded.click, "E")
            add_action(view, "Revert to the model's links", "undo", self.corrector.revert, "R")
            add_separator(view)
            add_action(view, "Matrix or interlinear text", "alignments", self.views.toggle, "V")
            add_action(view, "Fold or unfold the list", "fold", self.fold.click, "F")

    def _explain_controls(self) -> None:
        for control, text in (
            (self.checked, "These links are right. They stay, and the next run learns from them."),
            (self.excluded, "Leave this pair out of the next training. It keeps its row. (E)"),
            (self.revert, "Drop your corrections and return to the model's links. (R)"),
            (self.done, "Mark this pair as checked and go to the next. (C, or Ctrl+Enter)"),
        ):
            control.setToolTip(tooltip(text))

    def _rearrange(self) -> None:
        self._arrange()
        self._draw()

    def _places(self) -> Places:
        """With the list folded away, all else takes its place, and the matrix is full height."""
        if self.fold.isChecked() and self.views.shows(self.matrix) and self.width() >= WIDE:
            return BESIDE
        return SQUEEZED if self.width() < NARROW else STACKED

    def _arrange(self) -> None:
        self._placed = self._places()
        for field in self.texts.values():
            field.set_roomy(self._placed is BESIDE)
            field.setVisible(not self.views.shows(self.interlinear))  # which has both sentences
        for step in self.previous, self.next:
            step.setVisible(self.fold.isChecked())
        for part, place in zip(self._parts, self._placed, strict=True):
            self._grid.removeWidget(part)
            self._grid.addWidget(part, *place)
        self._grid.activate()

    def _lay_out(self) -> None:
        self.fold.setCheckable(True)
        for step in self.previous, self.next:
            self.views.tool_row.addWidget(step)
        head = across(self.fold, self.title, None, self.checked, self.excluded, self.edit)
        for banner in self.notice, self.flags:
            banner.close_button.hide()
        texts = stacked(*self.texts.values(), self.notice, self.flags, self.settling, gap=2)
        foot = across(
            self.note, self.revert, self.done, grow=self.note, gap=6, margins=(0, 2, 0, 0)
        )
        views = self.views
        self._parts = (
            holder(head),
            views.tabs,
            views.tools,
            holder(texts),
            views.stage,
            holder(foot),
        )
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(4, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(10)
        self._grid.setRowStretch(4, 1)
        self._grid.setColumnStretch(1, 1)
        self._arrange()
