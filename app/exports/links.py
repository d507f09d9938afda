"""Links, with the user's corrections."""

from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, placed
from wordweft.app.project.project import Project
from wordweft.core.arrays import Floats
from wordweft.core.formats.files.output import Chunks
from wordweft.core.formats.links.ids import IDS, LINKS
from wordweft.core.formats.links.pharaoh import link_lines
from wordweft.core.formats.links.tokens import token_lines
from wordweft.core.formats.links.wpt import sentence_lines, wa_lines
from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work

GATHERING = Progress("Gathering links", 0)


def pharaoh(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    yield GATHERING
    return Export(placed(path, pharaoh_files(project, options)))


def pharaoh_files(
    project: Project, options: ExportOptions, scores: Floats | None = None
) -> dict[str, Chunks]:
    corpus = project.corpus
    files: dict[str, Chunks] = {
        LINKS: link_lines(project.links_by_runs, options.confidences, scores),
        "source.tok": token_lines(corpus.source),
        "target.tok": token_lines(corpus.target),
    }
    if corpus.ids is not None:
        files[IDS] = (f"{corpus.label(row)}\n" for row in range(len(corpus)))
    return files


def scores_of(project: Project) -> Floats:
    if project.require_run().model is None and project.own_links.has_links.any():
        raise InputError("Only a model gives pairs a score, and these links come without one.")
    return project.own_links.pair_scores


def wpt(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    yield GATHERING
    corpus = project.corpus
    links = path / "corpus.wa" if path.is_dir() or not path.suffix else path
    if links.suffix.lower() in (".e", ".f"):
        links = links.with_suffix(".wa")
    return Export(
        {
            links: wa_lines(corpus, project.links),
            links.with_suffix(".e"): sentence_lines(corpus, "source"),
            links.with_suffix(".f"): sentence_lines(corpus, "target"),
        }
    )
