"""GIZA++'s files: A3 links with the user's corrections, and the model behind them."""

from functools import partial
from pathlib import Path

import numpy as np

from wordweft.app.exports.export import Export, ExportOptions, in_folder, placed
from wordweft.app.exports.links import GATHERING
from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import staleness, unscored_view
from wordweft.app.views.pairs.showing import ranked_links
from wordweft.core.align.pair_probability import pair_probabilities
from wordweft.core.formats.links.giza import a3_lines, unfitting
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Progress, Work, waiting

NO_TABLES = Notice(
    "Only the textbook models (ibm1, ibm2, hmm, ibm3) have GIZA's tables, "
    "so for this run there are just the vocabularies and the numbered sentences."
)
NO_CLASSES = Notice(
    "This run has no word classes, so the class files put all words in one. "
    "For GIZA++'s HMM and Model 4 to use classes, cluster first and export again."
)


def a3(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    yield GATHERING
    alignment, files, notices = project.own_links.alignment, {}, []
    rows = [row for row, review in project.reviews.items() if review.sets_links]
    corpus, links = (
        project.corpus,
        alignment.links.replaced({r: ranked_links(project, r) for r in rows}),
    )
    for direction, side in ("forward", "target"), ("reverse", "source"):
        reverse = direction == "reverse"
        scoring = partial(pair_probabilities, project.corpus, alignment, links, reverse)
        scores = yield from waiting(GATHERING.stage, 0, scoring)
        if reverse:
            corpus, links = corpus.swapped(), links.swapped()
        files[f"{direction}.A3"] = a3_lines(corpus, links, scores)
        if left_out := unfitting(links):
            reason = f"where a {side} word can have only one"
            text = f"{counted(left_out, 'link')} did not fit in the {direction} file, {reason}."
            notices.append(Notice(text))
    return Export(placed(path, files), tuple(notices))


def tables(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    from wordweft.core.align.ibm.model import IbmModel
    from wordweft.core.formats.lexicons import giza_tables  # loads the textbook models

    yield Progress("Gathering tables", 0)
    model, fits = project.require_run().model, giza_tables.fits_giza(project.corpus)
    if isinstance(model, IbmModel) and project.own_links.turned:
        model = model.swapped()
    kept = project.counted & fits
    too_long = (
        f"over {giza_tables.LONGEST} tokens a side, or one side over {giza_tables.MOST_FERTILE} "
        "times as long as the other"
    )
    if not kept.any():
        raise InputError(
            f"GIZA++ can take no pair: each is excluded, not aligned, or has {too_long}. "
            "Split the text into sentences."
        )
    view = (yield from unscored_view(project)) if project.grouping else None
    classes = (view.source.of_word, view.target.of_word) if view else None
    files = dict(giza_tables.giza_files(project.corpus, model, kept, classes))
    notices = [] if any(name.endswith(".final") for name in files) else [NO_TABLES]
    if view is None:
        notices.append(NO_CLASSES)
    elif stale := (yield from staleness(project)):
        notices.append(Notice(stale))
    if rows := tuple(np.flatnonzero(project.counted & ~fits).tolist()):
        text = (
            f"GIZA++ would cut {counted(len(rows), 'pair')} with {too_long}. The .snt files leave "
            "such pairs out, and pairs.txt lists those that they hold."
        )
        notices.append(Notice(text, rows))
    return Export(in_folder(path, files), tuple(notices))
