"""Under the list: the next step in teaching the model."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from wordweft.app.workflows.correcting import untaught
from wordweft.app.workflows.flags import flag_notice
from wordweft.core.messages import counted
from wordweft.ui.place import FLAGGED
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, tooltip
from wordweft.ui.widgets.layouts import across, stacked

ADVICE = "Each pair that you check teaches the next run. Some teach more than others."
SENT = "{:,} of {:,} checked. Your work is saved as you go. When you are done, send this file back."


class TeachingHint(QFrame):
    """Hidden until the user has corrected, checked or retyped something."""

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
        self.flags, self.list_flags = muted(), button("List", "warning")
        self.list_flags.setAccessibleName("List the flagged work")
        self.list_flags.clicked.connect(partial(session.go, FLAGGED))
        flagged = across(self.flags, self.list_flags, grow=self.flags)
        buttons = across(self.suggest, self.train)
        self.setLayout(stacked(self.label, buttons, flagged, margins=(9, 9, 9, 9)))

    def refresh(self, has_room: bool) -> None:
        project = self._session.current
        count = untaught(project) if project.run else 0
        begun = count > 0 or any(project.run and r.sets_links for r in project.reviews.values())
        behind, flagged = project.behind(project.run) if project.run else "", flag_notice(project)
        if is_parcel := project.team.parcel is not None:  # too few pairs to train on
            count, begun, behind = 0, False, ""
        self.setVisible(has_room and bool(begun or behind or flagged or is_parcel))
        self.suggest.setVisible(begun)
        self.train.setVisible(bool(count or behind))
        self.train.setEnabled(not self._session.busy)
        lesson = f"Training again will learn from your work on {counted(count, 'pair')}."
        self.label.setText(behind or (lesson if count else ADVICE))
        if is_parcel:
            checked = sum(review.checked for review in project.reviews.values())
            self.label.setText(SENT.format(checked, len(project.text)))
        self.flags.setText(flagged)
        for part in self.flags, self.list_flags:
            part.setVisible(bool(flagged))
