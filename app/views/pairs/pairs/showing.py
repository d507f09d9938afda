"""What is shown of one pair, in time that does not grow with the corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordweft.app.exports.giza import ranked_links
from wordweft.app.project.project import Project
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.pair_probability import pair_probabilities
from wordweft.core.arrays import Floats
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.formats.links.giza import a3_lines, unfitting
from wordweft.core.links.links import Link, Links
from wordweft.core.messages import counted

LIKELY = 0.5  # during training, a cell above this is drawn as a link
LONGEST_UNLINKED = 2000  # tokens a side; a longer pair is drawn only if it has links


def shades(corpus: Corpus, row: int, cells: Sequence[Link]) -> Floats | None:
    """The cells' confidences, source by target."""
    if not cells:
        return None
    grid = np.zeros(_lengths(corpus, row), np.float32)
    for i, j, confidence, _ in cells:
        grid[i, j] = confidence
    return grid


def likely(cells: Sequence[Link]) -> list[Link]:
    return [cell for cell in cells if cell.confidence > LIKELY]


def token_classes(project: Project, side: SideName, row: int) -> list[int]:
    """The class of each token, or of where the user has moved its word."""
    if (grouping := project.grouping) is None:
        return []
    language, classes = project.corpus.side(side), grouping.clustering.classes(side)
    moved = {p.word: p.number for p in project.class_edits(grouping).placements if p.side == side}
    words = language.words_in(row).tolist()
    return [moved.get(language.words[word], int(classes[word])) for word in words]


def too_long_to_draw(project: Project, row: int) -> bool:
    longest = max(_lengths(project.corpus, row))
    return longest > LONGEST_UNLINKED and not project.links_in(row)


def why_left_out(project: Project, row: int) -> str:
    """Why the run on view made no links for this pair, if it was not the model's choice."""
    run, corpus, excluded = (
        project.require_run(),
        project.corpus,
        project.edits.review(row).excluded,
    )
    lengths = _lengths(corpus, row)
    if not all(lengths):
        side = "target side is" if lengths[0] else "source side is" if lengths[1] else "sides are"
        return f"No links: this pair's {side} empty. It keeps its row in every export."
    if row in run.guidance.excluded_rows:
        cure = "Untick Excluded and run again" if excluded else "Run again"
        return f"The model made no links: this pair was excluded from training. {cure} to align it."
    limit = run.alignment.settings.max_length
    if max(lengths) > limit and run.alignment.model is not None:
        return (
            f"The model made no links: one side has {counted(max(lengths), 'token')}, and the "
            f"limit is {limit:,}. Split the text into sentences, or raise the length limit under "
            "Advanced on the Training page."
        )
    if too_long_to_draw(project, row):
        return f"This pair has no links, and at {counted(max(lengths), 'token')} is not drawn."
    return ""


def giza_text(project: Project, row: int, reverse: bool) -> tuple[str, int]:
    """The pair as an A3 file has it, and how many of its links that format cannot hold."""
    pair, links = project.corpus.single(row), Links.of([ranked_links(project, row)])
    alignment = project.run.alignment if project.run else Alignment.empty(len(project.corpus))
    scores = pair_probabilities(project.corpus, alignment, links, reverse, row)
    if reverse:
        pair, links = pair.swapped(), links.swapped()
    text = b"".join(a3_lines(pair, links, scores)).decode().removesuffix("\n")
    return text.replace("(1)", f"({row + 1})", 1), unfitting(links)


def with_history(project: Project, run_key: str, replayed: Alignment) -> Project:
    """With the replay's iterations in that run, whatever else has changed meanwhile."""

    def watching(alignment: Alignment) -> Alignment:
        return replace(alignment, watched_rows=replayed.watched_rows, snapshots=replayed.snapshots)

    runs = (
        replace(run, alignment=watching(run.alignment)) if run.key == run_key else run
        for run in project.runs
    )
    return replace(project, runs=tuple(runs))


def _lengths(corpus: Corpus, row: int) -> tuple[int, int]:
    return len(corpus.source.words_in(row)), len(corpus.target.words_in(row))
