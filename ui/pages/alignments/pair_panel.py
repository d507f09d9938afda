"""The pair on view: its text, its matrix, the tabs below, and the means to correct it."""

from collections.abc import Callable
from functools import partial, reduce

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QWidget,
)

from wordweft.app.views.pairs import reference
from wordweft.app.views.pairs.showing import why_left_out
from wordweft.app.workflows import flags
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.messages import counted
from wordweft.ui.icons import icon
from wordweft.ui.pages.alignments.corrector import Corrector
from wordweft.ui.pages.alignments.drawer import Drawer
from wordweft.ui.pages.alignments.drawing import Look, drawn, drawn_in_training
from wordweft.ui.pages.alignments.edit_dialogs import Word
from wordweft.ui.pages.alignments.editor import Editor
from wordweft.ui.pages.alignments.original import Sentence
from wordweft.ui.pages.alignments.views import Matrix, Sentences
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.session import Session
from wordweft.ui.text import shortened
from wordweft.ui.widgets.actions import add_action, new_menu
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import action_button, button, menu_button
from wordweft.ui.widgets.labels import literal, subheading, tooltip
from wordweft.ui.widgets.layouts import across, stacked

HOW = "Click a cell to change its link. F1 lists the keys."
EARLIER = "The matrix shows an earlier iteration."
NO_RUN = "The words are not aligned yet. You can mend the text first."
MOST_FLAGS = 2
UNTANGLE = "The two arrows untangle the lines."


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
        self.matrix, self.drawer = Matrix(), Drawer(session)
        self.sentences = self.drawer.sentences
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
        self.checked.setChecked(review.checked)
        self.excluded.setChecked(review.excluded)
        self.revert.setEnabled(review.sets_links)
        if is_new or self.note.text() != review.note:
            self.note.setText(review.note)
        if project.run is None and self._session.busy:
            self.notice.show_message(f"{self._session.job_title}… You can go on meanwhile.")
        elif project.run is None:
            self.notice.show_message(NO_RUN, "info", "Run", self._session.run)
        elif reason := why_left_out(project, row):
            self.notice.show_message(reason)
        else:
            self.notice.hide()
        self._draw()

    def finish(self) -> None:
        self.corrector.set_checked(True)
        self.finished.emit()

    def end_typing(self) -> None:
        QGuiApplication.inputMethod().commit()  # a word may still be being composed
        for field in self.texts.values():
            field.commit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drawer.share(self.height())

    def _show_flags(self) -> None:
        session = self._session
        if not (found := flags.of_pair(session.current, self.corrector.row)):
            self.flags.hide()
            return

        def dismiss() -> None:
            session.edit("dismissing flags", reduce(flags.dismiss, found, session.current))

        lines = [flags.sentence(item) for item in found[:MOST_FLAGS]]
        more = f" And {len(found) - MOST_FLAGS:,} more." * (len(found) > MOST_FLAGS)
        self.flags.show_message("\n".join(lines) + more, "notice", "Accept as it is", dismiss)

    def _pointed_words(self) -> list[Word]:
        if self.sentences.hasFocus() and (word := self.sentences.current_word()):
            return [word]
        if cell := self.matrix.current_cell():
            return list(zip(SIDES, cell, strict=True))
        return [word] if (word := self.matrix.current_word()) else []

    def _draw(self) -> None:
        if not self._has_pair:
            return
        project, row = self._session.current, self.corrector.row
        self.drawer.show_pair(project, row)
        if (cells := self.drawer.earlier_cells()) is None:
            pair = drawn(project, row, self._look)
        else:
            pair = drawn_in_training(project, row, self._look, cells)
        self.matrix.set_pair(pair)
        self.drawer.set_pair(pair)
        self.drawer.remark.setText(self._remark() if cells is None else EARLIER)

    def _remark(self) -> str:
        review = self.corrector.review
        if self._look.overlay:
            return reference.tally(self._session.current, self._look.overlay, self.corrector.row)
        if review.excluded:
            return "Excluded from training and from every count."
        if count := len(review.corrections):
            advice = "" if review.checked else ", not yet checked"
            return f"{counted(count, 'correction')}{advice}."
        return UNTANGLE if self.drawer.tangled else HOW

    def _cycle(self, source: int, target: int) -> None:
        if self._shows_result():
            self.corrector.cycle(source, target)

    def _at_cursor(self, change: Callable[[tuple[int, int]], None]) -> None:
        if (cell := self.matrix.current_cell()) and self._shows_result():
            change(cell)

    def _remove(self, view: Matrix | Sentences) -> None:
        if (word := view.current_word()) and self._shows_result():
            self.corrector.unlink(*word)
        elif view is self.matrix:
            self._at_cursor(partial(self.corrector.judge, verdict="none"))

    def _shows_result(self) -> bool:
        """An earlier iteration cannot be corrected: trying to brings the result back."""
        earlier = self.drawer.earlier_cells() is not None
        self.drawer.iterations.go_to_end()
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
        view = self.matrix if self.sender() is self.matrix else self.sentences
        menu = new_menu(self)
        self._fill_word_menu(side, position, menu)
        menu.addAction("Remove its links", partial(self.corrector.unlink, side, position))
        menu.popup(view.cursor_point())

    def _begin_typing(self, side: SideName) -> None:
        self.texts[side].begin()

    def _follow_cursor(self) -> None:
        if cell := self.matrix.current_cell():
            self.sentences.bring_into_view("source", cell[0])

    def _connect(self) -> None:
        corrector = self.corrector
        for view in self.matrix, self.sentences:
            view.cell_activated.connect(self._cycle)
            view.word_activated.connect(self._open_word_menu)
            view.word_menu_requested.connect(self._fill_word_menu)
        for side, field in self.texts.items():
            field.retyped.connect(partial(self.editor.retype, side))
            field.left.connect(self.matrix.setFocus)
        self.editor.retyping_wanted.connect(self._begin_typing)
        self._session.typing_ends.connect(self.end_typing)
        self.matrix.cursor_moved.connect(self._follow_cursor)
        self.drawer.changed.connect(self._draw)
        self.checked.clicked.connect(corrector.set_checked)
        self.excluded.clicked.connect(corrector.set_excluded)
        self.revert.clicked.connect(corrector.revert)
        self.done.clicked.connect(self.finish)
        self.note.textEdited.connect(corrector.set_note)
        self.note.returnPressed.connect(self.matrix.setFocus)

    def _add_keys(self) -> None:
        judge = self.corrector.judge
        for text, key, change in (
            ("Sure link", "S", partial(judge, verdict="sure")),
            ("Possible link", "P", partial(judge, verdict="possible")),
            ("The only link of both words", "O", self.corrector.move_link),
        ):
            add_action(self.matrix, text, "check", partial(self._at_cursor, change), key)
        for view in self.matrix, self.sentences:
            add_action(
                view, "No link", "close", partial(self._remove, view), "X", "Del", "Backspace"
            )
            add_action(view, "Check and next", "check", self.finish, "C")
            add_action(view, "Write a note", "info", self.note.setFocus, "N")
            add_action(view, "Exclude or include the pair", "stop", self.excluded.click, "E")
            add_action(view, "Revert to the model's links", "undo", self.corrector.revert, "R")
        add_action(self.matrix, "Fold or unfold the sentences", "down", self.drawer.toggle, "F")

    def _explain_controls(self) -> None:
        for control, text in (
            (self.checked, "These links are right. They stay, and the next run learns from them."),
            (self.excluded, "Leave this pair out of the next training. It keeps its row. (E)"),
            (self.revert, "Drop your corrections and return to the model's links. (R)"),
            (self.done, "Mark this pair as checked and go to the next. (C, or Ctrl+Enter)"),
        ):
            control.setToolTip(tooltip(text))

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.setSpacing(0)
        for part in self.title, self.checked, self.excluded:
            top.addWidget(part)
            top.addSpacing(12)
        top.insertStretch(2, 1)
        top.addWidget(self.edit)
        top.addSpacing(6)
        for action in self.matrix.zoom_out, self.matrix.zoom_in, self.matrix.fit:
            top.addWidget(tool := action_button(action))
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the matrix has keys for these
        for banner in self.notice, self.flags:
            banner.close_button.hide()
        texts = stacked(*self.texts.values())
        texts.setSpacing(0)
        bottom = across(self.note, self.revert, self.done, grow=self.note)
        bottom.setSpacing(6)
        bottom.setContentsMargins(0, 2, 0, 0)
        parts = top, texts, self.notice, self.flags, self.matrix, self.drawer, bottom
        self.setLayout(whole := stacked(*parts, grow=self.matrix))
        whole.setContentsMargins(4, 0, 0, 0)
        whole.setSpacing(4)
