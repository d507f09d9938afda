"""The exports on offer. The dialog and `--help` are built from this; it is light to import."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from wordweft.core.tables.registry import TABLE_FORMATS
from wordweft.core.work import Work

if TYPE_CHECKING:
    from wordweft.app.exports.export import Export, ExportOptions
    from wordweft.app.project.project import Project


@dataclass(frozen=True)
class ExportFormat:
    title: str
    purpose: str
    function: str  # "module.function" in this package: (project, path, options) -> Work[Export]
    suffixes: tuple[str, ...]  # the first is the usual one; none if the export is a folder
    needs: Literal["text", "links", "classes"] = "links"
    options: tuple[str, ...] = ()  # the fields of ExportOptions that it heeds
    usual_count: int = 1  # its `min_count`, unless another is asked for
    counts: bool = True  # whether it holds figures, for which some pairs are left out

    def prepare(self, project: "Project", path: Path, options: "ExportOptions") -> "Work[Export]":
        module, function = self.function.split(".")
        make = getattr(import_module(f"{__package__}.{module}"), function)
        return import_module(f"{__package__}.preparing").prepare(self, make, project, path, options)


TABLES = tuple(TABLE_FORMATS)
EXPORTS = {
    "pharaoh": ExportFormat(
        "Links (Pharaoh)",
        "Links as 0-0 1-2, a pair a line, with the tokens that they count. Most tools read this.",
        "links.pharaoh",
        (".txt",),
        options=("confidences", "only"),
        counts=False,
    ),
    "giza": ExportFormat(
        "Links (GIZA++ A3)",
        "Each word with the positions of its translations, one file for each direction.",
        "giza.a3",
        (".A3",),
        options=("only",),
        counts=False,
    ),
    "wpt": ExportFormat(
        "Links (WPT-2003)",
        "Sure and possible links with their sentences, as gold standards are shared.",
        "links.wpt",
        (".wa",),
        options=("only",),
        counts=False,
    ),
    "lexicon": ExportFormat(
        "Lexicon",
        "Every pair of linked words, with its count, shares and confidence.",
        "lexicon.table",
        TABLES,
        options=("min_count", "min_confidence", "word", "only"),
    ),
    "tbx": ExportFormat(
        "Lexicon (TBX)",
        "The chosen word pairs as a termbase, for translation tools.",
        "lexicon.tbx",
        (".tbx",),
        options=(
            "min_count",
            "min_confidence",
            "word",
            "source_language",
            "target_language",
            "only",
        ),
    ),
    "moses-lex": ExportFormat(
        "Lexicon (Moses)",
        "The whole lexicon as probabilities, one file for each direction, for Moses.",
        "lexicon.moses",
        (),
        options=("only",),
    ),
    "classes": ExportFormat(
        "Paired class table",
        "Each source class beside the target classes that it generates, for reading or a paper.",
        "classes.paired_table",
        TABLES,
        needs="classes",
    ),
    "class-words": ExportFormat(
        "Class members",
        "A row for every word: its class, count, firmness and next-best class.",
        "classes.word_table",
        TABLES,
        needs="classes",
    ),
    "mkcls": ExportFormat(
        "Class lists (mkcls)",
        "Every word with its class number, a file for each language, for GIZA++ and Moses.",
        "classes.mkcls",
        (),
        needs="classes",
    ),
    "templates": ExportFormat(
        "Templates",
        "Recurring phrase pairs as classes, with their links, counts and an example.",
        "templates.table",
        TABLES,
        needs="classes",
        options=("min_count", "word", "min_words", "max_words"),
        usual_count=2,
    ),
    "giza-tables": ExportFormat(
        "Model tables (GIZA++)",
        "Vocabularies, numbered sentences and, for a textbook model, its probabilities.",
        "giza.tables",
        (),
    ),
}
