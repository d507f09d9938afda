"""Links, with the user's corrections, and the model behind them."""

from pathlib import Path

from wordweft.app.exports.export import Chunks, Export, ExportOptions, in_folder, placed
from wordweft.app.project import Project
from wordweft.core.formats.giza import a3_lines, unfitting
from wordweft.core.formats.pharaoh import link_lines
from wordweft.core.formats.tokens import token_lines
from wordweft.core.formats.wpt import sentence_lines, wa_lines
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Progress, Work

GATHERING = Progress("Gathering links", 0)


def pharaoh(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    yield GATHERING
    return Export(placed(path, pharaoh_files(project, options)))


def pharaoh_files(project: Project, options: ExportOptions) -> dict[str, Chunks]:
    corpus = project.corpus
    files: dict[str, Chunks] = {
        "links.txt": link_lines(project.links, options.confidences),
        "source.tok": token_lines(corpus.source),
        "target.tok": token_lines(corpus.target),
    }
    if corpus.ids is not None:
        files["ids.txt"] = (f"{corpus.label(row)}\n" for row in range(len(corpus)))
    return files


def giza(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    files, notices = {}, []
    for direction, side in ("forward", "target"), ("reverse", "source"):
        yield GATHERING
        corpus, links = project.corpus, project.links
        if direction == "reverse":
            corpus, links = corpus.swapped(), links.swapped()
        files[f"{direction}.A3"] = a3_lines(corpus, links)
        if left_out := unfitting(links):
            reason = f"where a {side} word can have only one"
            text = f"{counted(left_out, 'link')} did not fit in the {direction} file, {reason}."
            notices.append(Notice(text))
    return Export(placed(path, files), tuple(notices))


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


def giza_tables(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    from wordweft.core.formats.lexicons.giza_tables import giza_files  # loads the textbook models

    yield Progress("Gathering tables", 0)
    files = dict(giza_files(project.corpus, project.require_run().alignment.model))
    only_text = Notice(
        "Only the textbook models (ibm1, ibm2, hmm, ibm3) have GIZA's tables, "
        "so for this run there are just the vocabularies and the numbered sentences."
    )
    has_tables = any(name.endswith(".final") for name in files)
    return Export(in_folder(path, files), () if has_tables else (only_text,))
