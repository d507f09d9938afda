"""GIZA++'s files: A3 links with the user's corrections, and the model behind them."""

from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, in_folder, placed
from wordweft.app.exports.links import GATHERING
from wordweft.app.project import Project
from wordweft.core.formats.giza import a3_lines, unfitting
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Progress, Work


def a3(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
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


def tables(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    from wordweft.core.formats.lexicons.giza_tables import giza_files  # loads the textbook models

    yield Progress("Gathering tables", 0)
    files = dict(giza_files(project.corpus, project.require_run().alignment.model))
    only_text = Notice(
        "Only the textbook models (ibm1, ibm2, hmm, ibm3) have GIZA's tables, "
        "so for this run there are just the vocabularies and the numbered sentences."
    )
    has_tables = any(name.endswith(".final") for name in files)
    return Export(in_folder(path, files), () if has_tables else (only_text,))
