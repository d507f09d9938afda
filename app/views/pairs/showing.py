"""What is shown of one pair, in time that does not grow with the corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordweft.app.project.alignments import Aligned
from wordweft.app.project.project import Project
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.pair_probability import pair_probabilities
from wordweft.core.arrays import Floats
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.formats.links.giza import a3_lines, unfitting
from wordweft.core.links.links import FORWARD, POSSIBLE, REVERSE, Link, Links
from wordweft.core.messages import counted

LIKELY = 0.5  # during training, a cell above this is drawn as a link
LONGEST_UNLINKED = 2000  # tokens a side; a longer pair is drawn only if it has links


def shades(pair: Corpus, cells: Sequence[Link]) -> Floats | None:
    """The cells' confidences, source by target."""
    if not cells:
        return None
    grid = np.zeros(_lengths(pair), np.float32)
    for i, j, confidence, _ in cells:
        grid[i, j] = confidence
    return grid


def likely(cells: Sequence[Link]) -> list[Link]:
    return [cell for cell in cells if cell.confidence > LIKELY]


def token_classes(project: Project, side: SideName, row: int) -> list[int]:
    """The class of each token, or of where the user has moved its word; -1 for a new word."""
    if (grouping := project.grouping) is None:
        return []
    pair, known = project.text.pair(row).side(side), grouping.id_of(side)
    edits = project.class_edits(grouping)
    classes, said = edits.after_merges(side, grouping.clustering.classes(side)), edits.placements
    moved = {known.get(p.word): p.number for p in said if p.side == side and p.word in known}
    words = pair.ids_in(known)[pair.word_ids].tolist()
    return [moved.get(word, int(classes[word]) if word >= 0 else -1) for word in words]


def too_long_to_draw(project: Project, row: int) -> bool:
    longest = max(_lengths(project.text.pair(row)))
    return longest > LONGEST_UNLINKED and not project.links_in(row)


def why_left_out(project: Project, row: int) -> str:
    """Why the run on view made no links for this pair, if it was not the model's choice."""
    run, excluded = project.require_run(), project.review(row).excluded
    lengths = _lengths(project.text.pair(row))
    if not all(lengths):
        side = "target side is" if lengths[0] else "source side is" if lengths[1] else "sides are"
        return f"No links: this pair's {side} empty. It keeps its row in every export."
    set_aside = run.rows_now(project.text, run.guidance.excluded_rows)
    if row in set_aside and np.isnan(project.own_links.pair_scores[row]):
        cure = "Untick Excluded and run again" if excluded else "Run again"
        return f"The model made no links: this pair was excluded from training. {cure} to align it."
    limit = run.settings.max_length
    if max(lengths) > limit and run.model is not None:
        return (
            f"The model made no links: one side has {counted(max(lengths), 'token')}, and the "
            f"limit is {limit:,}. Split the text into sentences, or raise the length limit under "
            "Advanced on the Training page."
        )
    if too_long_to_draw(project, row):
        return f"This pair has no links, and at {counted(max(lengths), 'token')} is not drawn."
    return ""


def ranked_links(project: Project, row: int) -> list[Link]:
    """The pair's links, marked so that the user's win where A3 has room for one.

    Those that the user drew come first, sure before possible, then others that the model lacks.
    """
    models = {link[:2]: link for link in project.model_links_in(row)}
    drawn = {correction[:2] for correction in project.review(row).corrections}

    def ranked(link: Link) -> Link:
        cell, sure = link[:2], not link.flags & POSSIBLE
        if cell in models and cell not in drawn:
            return models[cell]
        rank = 2 + 4 * (cell in drawn) + 2 * sure + (cell not in models)  # above any confidence
        return Link(*cell, rank, FORWARD | REVERSE)

    return [ranked(link) for link in project.links_in(row)]


def giza_text(project: Project, row: int, reverse: bool) -> tuple[str, int]:
    """The pair as an A3 file has it, and how many of its links that format cannot hold."""
    pair, links = project.text.pair(row), Links.of([ranked_links(project, row)])
    alignment = project.own_links.alignment if project.run else Alignment.empty(len(project.corpus))
    scores = pair_probabilities(project.corpus, alignment, links, reverse, row)
    if reverse:
        pair, links = pair.swapped(), links.swapped()
    text = b"".join(a3_lines(pair, links, scores)).decode().removesuffix("\n")
    return text.replace("(1)", f"({row + 1})", 1), unfitting(links)


def with_history(project: Project, run_key: str, replayed: Aligned) -> Project:
    """With the replay's iterations in that run, whatever else has changed meanwhile."""
    for run in (run for run in project.runs if run.key == run_key):
        first, *later = run.links.parts
        rows, snapshots = replayed.alignment.watched_rows, replayed.alignment.snapshots
        first = replace(
            first, alignment=replace(first.alignment, watched_rows=rows, snapshots=snapshots)
        )
        project = project.renewing(replace(run, links=replace(run.links, parts=(first, *later))))
    return project


def _lengths(pair: Corpus) -> tuple[int, int]:
    return len(pair.source.form_ids), len(pair.target.form_ids)
