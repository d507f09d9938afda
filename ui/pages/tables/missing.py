"""In place of a table that the run on view lacks: which model has it, and a way to get one."""

from wordweft.app.project.runs import Run
from wordweft.app.views.model_tables import OWNERS, has_table
from wordweft.core.align.registry import MODELS
from wordweft.ui.session import Session
from wordweft.ui.widgets.empty import EmptyState

WHAT = {
    "translations": "A trained model knows how likely each translation of a word is.",
    "fertility": "Fertility is how many words a word becomes. Only IBM Model 3 has that table.",
    "positions": "Only IBM Models 2 and 3 have a table of where translations stand.",
    "jumps": "Only Weft and the HMM have a table of the jumps from one link to the next.",
}


class Missing(EmptyState):
    def __init__(self, session: Session) -> None:
        super().__init__("", "", "tables")
        self._session, self._table = session, "translations"
        self.clicked.connect(self._get_one)

    def explain(self, table: str) -> None:
        self._table, run = table, self._session.current.require_run()
        if run.model is None:
            cause = "These links were imported, so there is no model to look into."
        else:
            cause = f"This run uses {MODELS[run.settings.model].title}."
        if other := self._other_run():
            cure = f"Switch to {other.title}"
        else:
            cure = "" if self._session.busy else f"Train {MODELS[OWNERS[table][0]].title}"
        self.set_text(f"{WHAT[table]} {cause}", cure)

    def _other_run(self) -> Run | None:
        runs = reversed(self._session.current.runs)
        return next((run for run in runs if has_table(run, self._table)), None)

    def _get_one(self) -> None:
        session = self._session
        if other := self._other_run():
            session.update(session.current.with_run(other))
        else:
            session.choose_model(OWNERS[self._table][0])
            session.run()
