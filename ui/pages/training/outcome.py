"""A few lines on how things stand, and the way onward."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QSizePolicy

from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.core.encoder.evidence import TRUST_NOTICE
from wordweft.core.messages import Notice, counted
from wordweft.ui.pages.training import wording
from wordweft.ui.place import Place
from wordweft.ui.session import ALIGNING, CLUSTERING, Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, muted, subheading
from wordweft.ui.widgets.layouts import across, stacked

READY = "Press Run to link the words and group them into classes. The settings suit most corpora."
ONE_LANGUAGE = "Words that stand among the same neighbours are grouped into classes."
NO_CLASSES = "It has no classes yet."
WAITING = {
    ALIGNING: "The model reads the corpus several times, and guesses better each time.",
    CLUSTERING: "The links are ready, and you can look at them while the classes are made.",
}


class Outcome(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._notices: tuple[Notice, ...] = ()
        self.banners: list[Banner] = []
        self.setProperty("card", True)
        self.title, self.facts, self.remarks = subheading(), body(), muted()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.alignments = button("See alignments", "alignments")
        self.classes = button("See classes", "classes")
        self.alignments.clicked.connect(partial(session.go, Place("alignments")))
        self.classes.clicked.connect(self._see_classes)
        self.behind = Banner()
        self.behind.close_button.hide()
        self._lay_out()

    def refresh(self) -> None:
        session, project = self._session, self._session.current
        job = session.job_title if session.busy and session.job_title in WAITING else ""
        run = None if job == ALIGNING else project.run
        grouping = None if job else project.grouping
        lines = [wording.alignment_facts(run)] if run else []
        if job:
            title, last = f"{job}…", WAITING[job]
        elif run:
            title = f"{run.title} is ready"
            last = wording.clustering_facts(project, grouping) if grouping else NO_CLASSES
        else:
            title, last = f"{counted(len(project.text), 'pair')} ready to align", READY
        if alone := project.is_one_sided:
            title = f"{job}…" if job else f"{counted(len(project.text), 'line')} in one language"
            lines, last = [], last if grouping else ONE_LANGUAGE
        self.title.setText(title)
        self.facts.setText("\n".join([*lines, last]))
        self.alignments.setVisible(run is not None and not alone)
        self.classes.setVisible(run is not None)
        self.classes.setText("See classes" if grouping or job else "Make classes")
        self.classes.setEnabled(grouping is not None or not session.busy)
        notices = tuple(project.notices_of(run)) if run else ()
        self._show_notices(notices)
        behind = project.behind(run) if run and not (job or alone) else ""
        self.behind.show_message(behind, "notice", "Train again", session.run)
        self.remarks.setText(" ".join(map(str, grouping.clustering.notices if grouping else ())))
        self.remarks.setVisible(bool(self.remarks.text()))

    def _show_notices(self, notices: tuple[Notice, ...]) -> None:
        if notices == self._notices:
            return
        for banner in self.banners:
            banner.hide()
            banner.deleteLater()
        self._notices, self.banners = notices, [Banner() for _ in notices]
        for banner, notice in zip(self.banners, notices, strict=True):
            self._column.addWidget(banner)
            chosen = ChosenPairs(notice.text.partition(":")[0], np.array(notice.rows, np.int64))
            place = Place("alignments", chosen=chosen)
            go = partial(self._session.go, place) if notice.rows else None
            is_news = notice.text.startswith(TRUST_NOTICE)
            banner.show_message(notice.text, "info" if is_news else "notice", "Show the pairs", go)

    def _see_classes(self) -> None:
        if self._session.current.grouping:
            self._session.go(Place("classes"))
        else:
            self._session.cluster()

    def _lay_out(self) -> None:
        self.title.setMinimumHeight(self.classes.sizeHint().height())
        top = across(self.title, self.alignments, self.classes, grow=self.title)
        parts = top, self.facts, self.remarks, self.behind
        self._column = stacked(*parts, gap=4, margins=(14, 10, 12, 12))
        self.setLayout(self._column)
