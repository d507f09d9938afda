"""Step through EM on a corpus small enough to show every alignment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from wordweft.app.views import em_steps as classroom
from wordweft.app.views.em_steps import Board
from wordweft.core.align.ibm.steps import Steps
from wordweft.ui.pages.em_steps.board import BoardView
from wordweft.ui.pages.em_steps.corpus import CorpusEditor
from wordweft.ui.pages.page import Page
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.layouts import across
from wordweft.ui.worker import Task

LEAP = 10  # iterations
SHOWN_PERPLEXITIES = 4
START = "The model starts from a guess. It takes turns to weigh alignments (E) and learn (M)."
AFTER_E = "Iteration {}, E-step: the table has weighed each alignment, and the weights are counted."
AFTER_M = "Iteration {}, M-step: the counts have made a new table, for the next E-step to use."


class EmStepsPage(Page):
    key = "em-steps"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board: Board | None = None
        self._table_is_sound = True
        self._task = Task(self)
        self.reset, self.back = button("Reset"), button("Back", "previous")
        self.step = button("E-step", "next", primary=True)
        self.leap = button(f"{LEAP} iterations")
        self.story, self.perplexity = body(), muted(wrap=False)
        self.corpus = CorpusEditor()
        self.view = BoardView(self.corpus)
        self._arrange()
        self._task.failed.connect(self._refuse)
        self.corpus.edited.connect(self._start)
        self.view.table.typed.connect(self._start_from)
        self.reset.clicked.connect(self._reset)
        self.back.clicked.connect(self._back)
        self.step.clicked.connect(self._step)
        self.leap.clicked.connect(self._leap)
        for key, pressed in ("PgDown", self.step), ("PgUp", self.back):  # as a presenter's remote
            QShortcut(QKeySequence(key), self).activated.connect(pressed.click)
        self._start()

    def _start(self) -> None:
        self.board = None
        self._work(partial(classroom.start, self.corpus.text.toPlainText(), self.corpus.variant))

    def _start_from(self, table: list[list[str | float]]) -> None:
        if self.board:
            self._table_is_sound = False  # until it is found to be
            self._work(partial(self.board.steps.starting_from, table))

    def _reset(self) -> None:
        """To the start; and from there, to the even table."""
        if self.board and self.board.steps.previous:
            self._work(self.board.steps.reset)
        else:
            self._start()

    def _back(self) -> None:
        if self.board and (previous := self.board.steps.previous):
            self._work(lambda: previous)

    def _step(self) -> None:
        self._go_on(Steps.step)

    def _leap(self) -> None:
        self._go_on(partial(classroom.advanced, iterations=LEAP))

    def _go_on(self, move: Callable[[Steps], Steps]) -> None:
        """From all that has been typed, however lately."""
        self.view.table.finish_typing()
        self.corpus.finish_typing()
        self._task.wait()
        if self.board and self._table_is_sound:
            self._work(partial(move, self.board.steps))

    def _work(self, steps: Callable[[], Steps]) -> None:
        self._task.call(lambda: classroom.board_of(steps()), self._show)

    def _show(self, board: Board) -> None:
        self.board, self._table_is_sound = board, True
        self.banner.hide()
        self.view.show_board(board)
        self._show_state()

    def _refuse(self, message: str) -> None:
        """A faulty table stays as it was typed, to be mended."""
        self.banner.show_message(message, "notice")
        if self.board is None:
            self.view.show_board(None)
        self._show_state()

    def _show_state(self) -> None:
        board = self.board
        for forward in self.step, self.leap:
            forward.setEnabled(board is not None and self._table_is_sound)
        self.back.setEnabled(bool(board and board.steps.previous))
        self.step.setText(f"{board.steps.next_step if board else 'E'}-step")
        story = START
        if board and board.counts:
            story = (AFTER_M if board.new_tables else AFTER_E).format(board.iteration)
        self.story.setText(story)
        readings = [f"{p:.3f}" for p in board.perplexities[-SHOWN_PERPLEXITIES:]] if board else []
        self.perplexity.setText(f"Perplexity {' → '.join(readings)}" if readings else "")

    def _arrange(self) -> None:
        self.step.setMinimumWidth(110)
        self.step.setToolTip(tooltip("The next step (Page Down)"))
        self.back.setToolTip(tooltip("The step before (Page Up)"))
        self.reset.setToolTip(tooltip("Return to the start. Press it again for an even table."))
        self.tools.addStretch(1)
        for part in self.reset, self.back, self.step, self.leap:
            self.tools.addWidget(part)
        self.body.addLayout(across(self.story, self.perplexity, grow=self.story))
        self.body.addWidget(self.view, 1)
