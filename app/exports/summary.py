"""summary.json: what was done, to what, with what result."""

import json
from dataclasses import asdict
from typing import Any

from wordweft.app.project.project import Project
from wordweft.app.versions import versions
from wordweft.app.workflows.folders import corpus_digest
from wordweft.core.cluster.clustering import Clustering


def summary(
    project: Project, clustering: Clustering | None, whole: dict[str, int] | None = None
) -> str:
    """`whole` has the counts of a corpus of which the project is just a sample."""
    corpus, first, run = project.corpus, project.documents[0], project.require_run()
    reading = asdict(first.options) | {"format": first.format, "tokenised": first.tokenised}
    settings: dict[str, Any] = {"reading": reading}
    counts = {"pairs": len(corpus), "links": project.links_by_runs.total}
    counts["pairs_left_out"] = len(corpus) - int(project.counted.sum())
    for name, side in ("source", corpus.source), ("target", corpus.target):
        counts |= {f"{name}_tokens": len(side.form_ids), f"{name}_words": len(side.words)}
    notices = [*project.reading_notices(), *project.notices_of(run)]
    seconds = {"read": sum(document.seconds for document in project.documents)}
    perplexities = {}
    if run.model is not None:
        settings["alignment"] = asdict(run.settings)
        seconds["align"] = run.seconds
    if clustering is not None:
        settings["clustering"] = asdict(clustering.settings)
        notices += clustering.notices
        seconds["cluster"] = clustering.seconds
        seconds |= {f"cluster: {stage.lower()}": time for stage, time in clustering.stages}
        perplexities = {f"{k}_perplexity": v for k, v in clustering.perplexity._asdict().items()}
    document = {
        "inputs": [name for document in project.documents for name in document.files],
        "corpus": corpus_digest(corpus),
        "links": run.description,
        "settings": settings,
        "versions": versions(),
        "counts": whole or counts,
        "notices": [{"text": n.text, "pairs": [row + 1 for row in n.rows]} for n in notices],
        "seconds": {stage: round(time, 3) for stage, time in seconds.items()},
        **perplexities,
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
