"""Under the list: the next step in teaching the model."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from wordweft.app.pairs.correcting import untaught
from wordweft.core.messages import counted
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, tooltip


class TeachingHint(QFrame):
    """Hidden until the user has corrected or checked something."""

    suggestion_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._session = session
        self.label, self.suggest, self.train = (
            muted(),
            button("Suggest pairs"),
            button("Train again"),
        )
        self.suggest.setToolTip(tooltip("List the pairs that should teach the most."))
        self.train.setToolTip(tooltip("Make a new run. This one and your corrections stay."))
        self.suggest.clicked.connect(self.suggestion_wanted)
        self.train.clicked.connect(session.run)
        buttons = QHBoxLayout()
        buttons.addWidget(self.suggest)
        buttons.addWidget(self.train)
        column = QVBoxLayout(self)
        column.addWidget(self.label)
        column.addLayout(buttons)

    def refresh(self, has_room: bool) -> None:
        project = self._session.current
        count = untaught(project)
        begun = count > 0 or any(r.sets_links for r in project.edits.reviews.values())
        self.setVisible(has_room and begun)
        self.train.setVisible(count > 0)
        self.train.setEnabled(not self._session.busy)
        self.label.setText(
            f"Training again will learn from your work on {counted(count, 'pair')}."
            if count
            else "Each pair that you check teaches the next run. Some teach more than others."
        )
