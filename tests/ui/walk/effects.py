"""What a walk really brought about, so that a feature which it never reaches shows."""

import re
from collections import Counter

from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.history import History
from wordweft.core.search import cql
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.worker import Task

# By their titles. One that is not listed is counted all the same, but its absence would not show.
EDITS = """
link, check, uncheck, exclusion, inclusion, revert, note, retyping, merging pairs, splitting a pair,
inserting a pair, deleting a pair, joining tokens, joining tokens everywhere, splitting a token,
splitting a token everywhere, dismissing joins, splitting anew, adding a word list,
removing the word list, adding a dictionary, removing the dictionary, adding documents,
replacing a document, removing a document, swapping the sides, fixing a pair, unfixing a pair,
moving a boundary, marking an omission, pairing again, dismissing flags, importing gold,
naming a class, moving words, pinning words, unpinning words, merging two classes,
splitting a class, choosing how forms are grouped, naming a group, parting forms, moving forms,
joining groups, resetting a group, approving, rejecting, withdrawing from the glossary, the note,
adding to the glossary, reading a glossary, merging a colleague's work,
removing a colleague's work, settling, accepting their pairs
"""
JOBS = """
Aligning, Clustering, Comparing, Opening, Importing classes, Reading links, Reading gold,
Reading the test corpus, Replaying training, Writing the pairs
"""
OTHERS = "undo or redo, a sub-corpus, a CQL query, paired documents, a run with the encoder"


def _listed(text):
    return re.split(r",\s+", text.strip())


def unnumbered(text):
    return re.sub(r"\d[\d,]* (\w+?)s?\b", r"\1s", text)


class Effects(Counter):
    def __init__(self, window, monkeypatch):
        super().__init__()
        kinds = {"edit": _listed(EDITS), "job": _listed(JOBS), "page": PAGES, "export": EXPORTS}
        self.update({f"{kind}: {name}": 0 for kind, names in kinds.items() for name in names})
        self.update(dict.fromkeys(_listed(OTHERS), 0))
        self.stirs = 0  # tasks started and changes of the project, whatever they were for
        self._session, self._states = window.session, set()

        def after(owner, name, note):
            method = getattr(owner, name)
            monkeypatch.setattr(owner, name, lambda *given: (method(*given), note(*given))[0])

        after(History, "record", lambda _, step: self.add(f"edit: {unnumbered(step.title)}"))
        after(Task, "start", self._stir)
        monkeypatch.setattr(self._session.job, "conclude", self._conclude_job)
        after(cql._Parser, "query", lambda _: self.add("a CQL query"))
        window.pages.moved.connect(lambda: self.add(f"page: {window.pages.key}"))
        window.session.undone.connect(lambda _: self.add("undo or redo"))
        window.session.changed.connect(self._note_project)

    def add(self, effect):
        self[effect] += 1

    def add_file(self, title, name):
        exports = [key for key in EXPORTS if name.stem.endswith(f"-{key}")]
        is_export = exports and title.startswith(("Export:", "Name a new folder"))
        self.add(f"export: {max(exports, key=len)}" if is_export else f"file: {unnumbered(title)}")

    def _stir(self, *_):
        self.stirs += 1

    def _conclude_job(self, result, error):
        if error is None:
            self.add(f"job: {self._session.job_title}")
        Task.conclude(self._session.job, result, error)

    def _note_project(self):
        self._stir()
        if project := self._session.project:
            holds = {
                "a sub-corpus": project.subcorpus,
                "paired documents": any(each.options.documents for each in project.documents),
                "a run with the encoder": project.run and project.run.settings.encoder,
            }
            states = {name for name, held in holds.items() if held}
            self.update(states - self._states)
            self._states = states
