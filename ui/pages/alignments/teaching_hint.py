"""Under the list: the next step in teaching the model."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from wordweft.app.workflows.correcting import untaught
from wordweft.core.messages import counted
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, tooltip
from wordweft.ui.widgets.layouts import across, stacked


class TeachingHint(QFrame):
    """Hidden until the user has corrected or checked something."""

    suggestion_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._session = session
        self.label = muted()
        self.suggest, self.train = button("Suggest pairs"), button("Train again")
        self.suggest.setToolTip(tooltip("List the pairs that should teach the most."))
        self.train.setToolTip(tooltip("Make a new run. This one and your corrections stay."))
        self.suggest.clicked.connect(self.suggestion_wanted)
        self.train.clicked.connect(session.run)
        self.setLayout(whole := stacked(self.label, across(self.suggest, self.train)))
        whole.setContentsMargins(9, 9, 9, 9)

    def refresh(self, has_room: bool) -> None:
        project = self._session.current
        count = untaught(project)
        begun = count > 0 or any(r.sets_links for r in project.reviews.values())
        self.setVisible(has_room and begun)
        self.train.setVisible(count > 0)
        self.train.setEnabled(not self._session.busy)
        self.label.setText(
            f"Training again will learn from your work on {counted(count, 'pair')}."
            if count
            else "Each pair that you check teaches the next run. Some teach more than others."
        )
