"""Where a step of Undo or Redo can be seen, so that nothing is undone out of sight."""

from dataclasses import replace

from wordweft.app.project.history import Step
from wordweft.app.project.project import Project
from wordweft.ui.place import ANNOTATORS, DOCUMENTS, FLAGGED, GLOSSARY, JOINS, REVIEW, SCORES, Place
from wordweft.ui.session import DISMISSING_FLAGS, PAIRING_AGAIN


def place_of(step: Step, project: Project, here: Place) -> Place | None:
    """None if it shows `here`. It goes by what changed, but for two steps that change anything."""
    before, after = step.before, step.after
    if before.dictionary != after.dictionary:
        return Place("training")
    if step.swaps or before.splitting != after.splitting:  # every page shows these
        return None
    if step.title == PAIRING_AGAIN:
        return REVIEW
    if not step.keeps_documents:
        return DOCUMENTS
    if (row := step.row_in(project)) is not None:
        reviewing = before.pieces and here.tab == REVIEW.tab
        return replace(REVIEW, row=row) if reviewing else Place("alignments", row)
    if before.lexicon_edits != after.lexicon_edits:
        terms = before.lexicon_edits.glossary != after.lexicon_edits.glossary
        return None if here.page == "lexicon" else GLOSSARY if terms else Place("lexicon")
    places = (
        (step.title == DISMISSING_FLAGS, FLAGGED),
        (before.dismissed_joins != after.dismissed_joins, JOINS),
        (before.edits.classes or after.edits.classes, Place("classes")),
        (before.team != after.team, ANNOTATORS),
        (before.gold != after.gold, SCORES),
    )
    return next((place for changed, place in places if changed), FLAGGED)  # its pair is gone
