"""What a project has to tell of its documents, its runs and the pairs that count."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.runs import Run
from wordweft.app.project.subcorpus import Subcorpus
from wordweft.core.arrays import Longs, Mask
from wordweft.core.messages import Notice, counted
from wordweft.core.text.text import Text


def notices_of(text: Text, made: Document | Run) -> list[Notice]:
    if isinstance(made, Document):
        told = [(notice, np.array(notice.rows, np.int32)) for notice in made.notices]
    else:
        parts = made.links.parts
        told = [(n, part.ids[list(n.rows)]) for part in parts for n in part.alignment.notices]
    found = ((notice, text.rows_of(ids)) for notice, ids in told)
    return [
        replace(notice, rows=tuple(rows[rows >= 0].tolist()))
        for notice, rows in found
        if (rows >= 0).any() or not notice.rows
    ]


def reading_notices(text: Text, documents: Iterable[Document], named: bool) -> list[Notice]:
    return [
        notice.about(document.name) if named else notice
        for document in documents
        for notice in notices_of(text, document)
    ]


def narrowing(subcorpus: Subcorpus, in_view: Mask) -> str:
    size = f"{np.count_nonzero(in_view):,} of {counted(len(in_view), 'pair')}"
    return f"Sub-corpus of {size}: {subcorpus}."


def behind(text: Text, run: Run) -> str:
    view = run.links.on(text)
    gone = 0 if view.is_as_trained else int((text.rows_of(run.links.parts[0].ids) < 0).sum())
    changes = [
        f"{counted(view.unseen, 'pair')} changed or added" * bool(view.unseen),
        f"{counted(gone, 'pair')} removed" * bool(gone),
        "words folded otherwise" * (run.folding != text.splitting.folding),
    ]
    if not any(changes):
        return ""
    cure = "Train again to learn from it" if run.model else "Its links followed their words"
    return f"This run is behind the text: {', '.join(filter(None, changes))}. {cure}."


def left_out(text: Text, in_view: Mask, counting: Mask, excluded: Longs) -> str:
    others = in_view & ~counting
    if not (total := int(others.sum())):
        return ""
    others[excluded] = False
    reasons = {
        "excluded": in_view[excluded].sum(),
        "with an empty side": (others & ~text.two_sided).sum(),
        "not aligned": (others & text.two_sided).sum(),
    }
    told = ", ".join(f"{number:,} {why}" for why, number in reasons.items() if number)
    return f"Left out: {total:,} of {counted(int(in_view.sum()), 'pair')} ({told})."
