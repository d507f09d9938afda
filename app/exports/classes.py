"""Word classes, with the user's moves and names."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, in_folder, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.classes.fit import measure_fit
from wordweft.app.views.classes.view import MOST_PARTNERS, ClassView, SideClasses, unscored_view
from wordweft.core.cluster.browse import Standing
from wordweft.core.formats.classes import FIRST_CLASS, mkcls_lines
from wordweft.core.formats.files.output import Chunks
from wordweft.core.tables.registry import table_chunks, table_format
from wordweft.core.tables.table import Cell, Table
from wordweft.core.work import Work

PRINTED_FORMATS = "html", "latex"
PRINTED_WORDS = 15  # of each class
Row = list[Cell]


def mkcls(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    view = yield from unscored_view(project)
    return Export(in_folder(path, class_files(view)))


def paired_table(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    path = table_path(path, "classes.tsv")
    view = yield from unscored_view(project)
    return Export({path: table(view, path.suffix)})


def word_table(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    path = table_path(path, "class-words.tsv")
    return Export({path: table_chunks((yield from members_table(project)), path.suffix)})


def members_table(project: Project) -> Work[Table]:
    view = yield from unscored_view(project)
    fit = yield from measure_fit(project, view)
    header = ["Side", "Class", "Name", "Word", "Count", "Firmness", "Next best class"]
    rows = chain(*(_word_rows(classes, fit.standing[classes.side]) for classes in view.sides))
    return Table(_title(view), header, rows)


def class_files(view: ClassView) -> dict[str, Chunks]:
    return {
        f"{classes.side}.classes": mkcls_lines(*_spellings(classes))
        for classes in (view.source, view.target)
    }


def _spellings(classes: SideClasses) -> tuple[list[str], list[int]]:
    """Every word, and every token as typed and in small letters, each with its class."""
    side = classes.language
    typed = [(f, w) for f, w in zip(side.forms, side.word_of_form.tolist(), strict=True) if w >= 0]
    typed.sort(key=lambda entry: entry[1])  # a form of two lemmas goes with the commoner
    lowered = [] if side.id_of.keeps_case else [(form.lower(), word) for form, word in typed]
    words: dict[str, int] = {}
    for spelling, word in (*zip(side.words, range(len(side.words)), strict=True), *typed, *lowered):
        words.setdefault(spelling, word)
    spellings = sorted(words, key=words.__getitem__)
    return spellings, classes.of_word[[words[spelling] for spelling in spellings]].tolist()


def table(view: ClassView, suffix: str) -> Chunks:
    """Every word for a spreadsheet or a script; the commonest for a page that is to be read."""
    printed = table_format(suffix).module in PRINTED_FORMATS
    if not view.paired:
        made = _unpaired(view, printed)
    else:
        made = _for_print(view) if printed else _in_full(view)
    return table_chunks(made, suffix)


def _word_rows(classes: SideClasses, standing: Standing) -> Iterator[Row]:
    words, counts = classes.language.words, classes.counts
    for number in classes.numbers:
        left: Row = [classes.side, number + FIRST_CLASS, classes.name(number)]
        for word in classes.members(number).tolist():
            firmness, rival = (
                round(float(standing.firmness[word]), 4),
                int(standing.next_best[word]),
            )
            next_best: Cell = rival + FIRST_CLASS if rival >= 0 else ""
            yield [*left, words[word], int(counts[word]), firmness, next_best]


def _in_full(view: ClassView) -> Table:
    header = ["Source class", "Source name", "Size", "Tokens", "Source words"]
    for rank in range(1, MOST_PARTNERS + 1):
        header += [f"{title} {rank}" for title in ("Target class", "p(F|E)", "Target name")]
        header.append(f"Target words {rank}")
    source, target = view.source, view.target

    def beside(number: int, share: Cell) -> Row:
        return [number + FIRST_CLASS, share, target.name(number), " ".join(target.words(number))]

    def rows() -> Iterator[Row]:
        for number in source.numbers:
            partners = (beside(other, round(p, 4)) for other, p in source.partners(number))
            yield [*_facts(source, number), " ".join(source.words(number)), *chain(*partners)]
        for number in _nobodys_partners(view):
            yield ["", "", "", "", "", *beside(number, "")]

    return Table(_title(view), header, (row + [""] * (len(header) - len(row)) for row in rows()))


def _for_print(view: ClassView) -> Table:
    """A class's second and third partners stand on lines of their own, below the first."""
    source, target = view.source, view.target

    def rows() -> Iterator[Row]:
        for number in source.numbers:
            left: Row = [source.label(number), _commonest(source, number)]
            partners = source.partners(number)
            for other, share in partners:
                yield [*left, f"{share:.2f}", target.label(other), _commonest(target, other)]
                left = ["", ""]
            if not partners:
                yield [*left, "", "", ""]
        for number in _nobodys_partners(view):
            yield ["", "(no source class)", "", target.label(number), _commonest(target, number)]

    names = source.language.name, target.language.name
    header = [
        "Class E",
        f"Source words ({names[0]})",
        "p(F|E)",
        "Class F",
        f"Target words ({names[1]})",
    ]
    return Table(_title(view), header, rows())


def _unpaired(view: ClassView, printed: bool) -> Table:
    def words(classes: SideClasses, number: int) -> str:
        return _commonest(classes, number) if printed else " ".join(classes.words(number))

    rows = (
        [classes.side, *_facts(classes, number), words(classes, number)]
        for classes in view.sides
        for number in classes.numbers
    )
    return Table(_title(view), ["Side", "Class", "Name", "Size", "Tokens", "Words"], rows)


def _nobodys_partners(view: ClassView) -> list[int]:
    """The target classes that stand beside no source class, and would else be missing."""
    source = view.source
    shown = {partner.number for number in source.numbers for partner in source.partners(number)}
    return [number for number in view.target.numbers if number not in shown]


def _facts(classes: SideClasses, number: int) -> Row:
    size, tokens = int(classes.sizes[number]), int(classes.tokens[number])
    return [number + FIRST_CLASS, classes.name(number), size, tokens]


def _commonest(classes: SideClasses, number: int) -> str:
    words, more = classes.words(number, PRINTED_WORDS), classes.sizes[number] - PRINTED_WORDS
    return " ".join(words) + (f" … ({more:,} more)" if more > 0 else "")


def _title(view: ClassView) -> str:
    return f"Word classes: {view.grouping.title}" + " (out of date)" * view.out_of_date
