"""What `benchmarks.features` times: each feature through each interface, and the files it needs.

A feature runs in a folder that `lay_out` has filled, and writes only under `out`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import wordweft as ww
from benchmarks.window import go, look_up, retype, wait_until
from tests.core.formats.saving import every_format, lines, put
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.project import Project
from wordweft.app.workflows import editing
from wordweft.core.align.registry import MODELS
from wordweft.core.cluster.settings import METHODS
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.core.tables.registry import TABLE_FORMATS
from wordweft.ui import files, worker
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages import colleagues
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.window.main_window import MainWindow

PROJECT, OUT, THEIRS = "out/project.weft", "out/result", "theirs.weft"
TEXT = "text/s.txt text/t.txt"
SAMPLES = {"spreadsheet": "xlsx", "xliff": "xliff 1"}  # where the tests have another name
QUERIES = {"word": "the", "pattern": "*ing", "CQL": '"the" []{0,3} "of"'}
CHECKED, PARAGRAPH = 50, 5
EXAMPLES = "1-100"  # a file of them is for a paper, and cannot hold a large corpus


class Feature(NamedTuple):
    name: str
    command: str | None
    api: Callable[[Project], object] | None
    window: Callable[[MainWindow], object] | None
    opened: bool = True  # whether the API and the window start with the project open
    page: str = ""  # that the window has ready before it is timed


def lay_out(pairs: list[tuple[str, str]]) -> None:
    """Fill the current folder: the pairs in every format, and a project with some work in it."""
    saved = every_format(pairs)
    groups = [pairs[n : n + PARAGRAPH] for n in range(0, len(pairs), PARAGRAPH)]
    saved[RUNNING_TEXT] = {
        f"{side}.html": lines(f"<p>{escape(' '.join(p[side] for p in own))}</p>" for own in groups)
        for side in (0, 1)
    }
    saved["more"] = {"more.tsv": lines(map("\t".join, pairs[::10]))}
    for name in *FORMATS, "more":
        Path(name).mkdir()
        put(Path(name), saved[SAMPLES.get(name, name)])
    project = ww.align(ww.read(*TEXT.split()))
    lengths = map(min, *(side.lengths for side in project.corpus.sides))
    put(Path(), {"gold.txt": lines(" ".join(f"{i}-{i}" for i in range(n)) for n in lengths)})
    for row in range(CHECKED):
        project = ww.correct(project, row, [link[:2] for link in project.links[row]])
    ww.export(project, "giza", "a3/")
    Path("a3/forward.A3").replace(*_files("giza"))  # the tests' has no links
    for entry in ww.lexicon(project)[:CHECKED]:
        project = ww.approve(project, entry["source"], entry["target"])
    ww.send_pairs(project, THEIRS, range(CHECKED), to="B")
    theirs = ww.open_project(THEIRS)
    for row in range(CHECKED):
        theirs = ww.correct(theirs, row, [(0, 0)])
    ww.save_project(theirs, THEIRS)
    project = ww.compare(ww.cluster(project), classes=2, effort=0.1)
    ww.save_project(project, "project.weft")


def features() -> Iterator[Feature]:
    """The formats, models, methods, exports and pages are those of the registries."""
    yield from map(_reading, FORMATS)
    yield from map(_aligning, MODELS)
    yield from (_clustering(method, 100) for method in METHODS)
    yield _clustering("annealed", 2000)
    yield from (_looking_up(*query) for query in QUERIES.items())
    yield from (_exporting(name, "".join(kind.suffixes[:1])) for name, kind in EXPORTS.items())
    yield from (_exporting("lexicon", suffix) for suffix in list(TABLE_FORMATS)[1:])
    yield from (Feature(f"page {key}", None, None, partial(go, key=key)) for key in PAGES)
    yield from (Feature(name, *ways) for name, ways in _OTHERS.items())
    yield Feature(
        "open",
        None,
        lambda _: ww.open_project(PROJECT),
        lambda w: files.open_project(w, w.session, Path(PROJECT)),
        opened=False,
    )


def _files(name: str) -> list[Path]:
    return sorted(Path(name).iterdir())


def _reading(name: str) -> Feature:
    return Feature(
        "pair sentences" if name == RUNNING_TEXT else f"read {name}",
        f"read {name}/*",
        lambda _: ww.read(*_files(name)),
        lambda w: files.open_paths(w, w.session, _files(name)),
        opened=False,
    )


def _aligning(model: str) -> Feature:
    def in_window(window: MainWindow) -> None:
        session = window.session
        session.align_settings = ww.AlignSettings(model=model)
        session.run()
        wait_until(lambda: len(session.current.runs) > 1 or not session.busy)
        session.job.cancel()  # the clustering that follows

    command = f"align {TEXT} --model {model}"
    return Feature(f"align {model}", command, lambda p: ww.align(p, model=model), in_window)


def _clustering(method: str, classes: int) -> Feature:
    settings = ww.ClusterSettings(method, classes, classes)

    def in_window(window: MainWindow) -> None:
        window.session.cluster_settings = settings
        window.session.cluster()

    command = f"cluster {PROJECT} --method {method} --classes {classes} --out {OUT}"
    name = f"cluster {method} {classes}"
    return Feature(name, command, lambda p: ww.cluster(p, settings), in_window)


def _looking_up(kind: str, query: str) -> Feature:
    return Feature(
        f"look up {kind}",
        f"lookup {PROJECT} '{query}'",
        lambda p: ww.lookup(p, query),
        lambda w: look_up(w.pages.page("lexicon"), query),
        page="lexicon",
    )


def _exporting(name: str, suffix: str) -> Feature:
    pairs = EXAMPLES * ("pairs" in EXPORTS[name].options)
    options = ww.ExportOptions(pairs=pairs)

    def in_window(window: MainWindow) -> None:
        dialog = ExportDialog(window, window.session, name, options)
        dialog.open()
        dialog.choices.file_type.show_value(suffix)
        wait_until(worker.idle)  # its preview
        dialog.confirm.click()

    command = f"export {PROJECT} --format {name} --out {OUT}{suffix}"
    command += f" --pairs {pairs}" * bool(pairs)
    title = f"export {name} {suffix}".strip()
    return Feature(title, command, lambda p: ww.export(p, name, OUT + suffix, options), in_window)


def _add(window: MainWindow) -> None:
    files.open_paths(window, window.session, _files("more"), "")
    wait_until(worker.idle)
    window.pages.page("import").confirm.click()


def _retokenise(window: MainWindow) -> None:
    change = partial(editing.retokenise, options=ww.ReadOptions(split_characters=True))
    window.session.edit_slowly("splitting anew", "Splitting into words", change)


def _group_forms(window: MainWindow) -> None:
    page = go(window, "lexicon")
    page.grouping.tick.click()
    look_up(page, "be")


def _merge(window: MainWindow) -> None:
    colleagues.merge_work(window, window.session)
    wait_until(worker.idle)
    window.findChildren(colleagues.MergeDialog)[0].confirm.click()


_OTHERS: dict[str, tuple[Any, Any, Any]] = {
    "save": (None, lambda p: ww.save_project(p, OUT), lambda w: files.save_as(w, w.session)),
    "compare": (f"compare {PROJECT}", ww.compare, lambda w: go(w, "compare").methods.start.click()),
    "align with a saved model": (
        f"align more/* --using {PROJECT}",
        lambda p: ww.align(ww.read(*_files("more")), using=p),
        None,
    ),
    "add": (f"add {PROJECT} more/*", lambda p: ww.add(p, *_files("more")), _add),
    "retype a pair": (
        None,
        lambda p: ww.set_text(p, CHECKED, "source", "Yes indeed"),
        lambda w: retype(go(w, "alignments"), CHECKED),
    ),
    "correct a pair": (None, lambda p: ww.correct(p, CHECKED, [(0, 0)]), None),
    "retokenise": (
        f"retokenise {PROJECT} --split-characters",
        lambda p: ww.retokenise(p, split_characters=True),
        _retokenise,
    ),
    "swap sides": (f"swap {PROJECT}", ww.swap_sides, lambda w: w.session.swap_sides()),
    "suggest joins": (f"joins {PROJECT}", ww.suggested_joins, None),
    "concordance": (
        f"lookup {PROJECT} the --out {OUT}.tsv",
        lambda p: ww.concordance(p, "the"),
        None,
    ),
    "group forms": (
        f"lookup {PROJECT} be --group-forms",
        lambda p: ww.lookup(p, "be", group_forms=True),
        _group_forms,
    ),
    "class tree": (f"classes {PROJECT}", ww.class_kinds, None),
    "split a class": (f"split-class {PROJECT} man", lambda p: ww.split_class(p, "man"), None),
    "send to a colleague": (
        f"send {PROJECT} --checked --out {OUT}.weft",
        lambda p: ww.send_pairs(p, f"{OUT}.weft", checked=True),
        lambda w: colleagues.SendDialog(w, w.session).confirm.click(),
    ),
    "merge their work": (f"merge {PROJECT} {THEIRS}", lambda p: ww.merge_work(p, THEIRS), _merge),
    "score": (f"score {PROJECT} --gold gold.txt", lambda p: ww.score(p, "gold.txt"), None),
}
