"""What is worked out about the classes: their tree, their profiles, and the methods compared."""

from collections.abc import Iterator
from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, in_folder, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.classes import comparison
from wordweft.app.views.classes.profile import HEADINGS, MOST_EXAMPLES, Usage, usages
from wordweft.app.views.classes.survey import SideSurvey, survey
from wordweft.app.views.classes.view import unscored_view
from wordweft.core.formats.classes import FIRST_CLASS, brown_lines
from wordweft.core.formats.files.output import Chunks
from wordweft.core.messages import Notice
from wordweft.core.tables.registry import table_chunks
from wordweft.core.tables.table import Cell, Table
from wordweft.core.work import Work, portion

LISTED_WORDS = 15  # of each class


def brown(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    view = yield from portion(unscored_view(project), 0, 0.1)
    made = yield from portion(survey(project, view), 0.1, 1)
    return Export(in_folder(path, {f"{side}.paths": _paths(s) for side, s in made.sides.items()}))


def profiles(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    path = table_path(path, "class-profiles.tsv")
    return Export({path: table_chunks((yield from profiles_table(project)), path.suffix)})


def compared(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    yield from ()
    path = table_path(path, "comparison.tsv")
    table = comparison.kept_table(project)
    notices = tuple(map(Notice, filter(None, [comparison.staleness(project)])))
    return Export({path: table_chunks(table, path.suffix)}, notices)


def profiles_table(project: Project) -> Work[Table]:
    view = yield from portion(unscored_view(project), 0, 0.1)
    made = yield from portion(survey(project, view), 0.1, 0.6)
    used = yield from portion(usages(project, made), 0.6, 1)
    header = ["Side", "Class", "Name", "Path", "Size", "Tokens", "Uniformity", "Catch all", "Words"]
    header += [*HEADINGS, *(f"Example {n + 1}" for n in range(MOST_EXAMPLES))]
    rows = (row for side, each in made.sides.items() for row in _profile_rows(each, used[side]))
    title = f"Class profiles: {view.grouping.title}" + " (out of date)" * view.out_of_date
    return Table(title, header, rows)


def _profile_rows(surveyed: SideSurvey, usage: Usage) -> Iterator[list[Cell]]:
    classes = surveyed.classes
    for number in classes.numbers:
        traits, examples = usage.profile(surveyed, number)
        yield [
            *(classes.side, number + FIRST_CLASS, classes.name(number), surveyed.path(number)),
            *(int(classes.sizes[number]), int(classes.tokens[number])),
            round(float(surveyed.uniformity[number]), 4),
            "yes" if surveyed.catch_all[number] else "",
            " ".join(classes.words(number, LISTED_WORDS)),
            *("; ".join(map(str, items)) for items in traits.values()),
            *(example.text for example in examples),
            *[""] * (MOST_EXAMPLES - len(examples)),
        ]


def _paths(surveyed: SideSurvey) -> Chunks:
    classes, tree = surveyed.classes, surveyed.tree
    for number in tree.leaves(tree.root):
        counts = classes.counts[classes.members(number)].tolist()
        yield brown_lines(surveyed.path(number), classes.words(number), counts)
