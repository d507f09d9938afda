"""The pages, in the order of the page list. Each is imported when it is first shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PageKind:
    title: str
    package: str  # under wordweft.ui.pages, with a module `page` that holds this class:
    class_name: str


# A page's key also names its icon and its help text.
PAGES = {
    "start": PageKind("Start", "start", "StartPage"),
    "import": PageKind("Corpus", "importing", "ImportPage"),
    "training": PageKind("Training", "training", "TrainingPage"),
    "alignments": PageKind("Alignments", "alignments", "AlignmentsPage"),
    "lexicon": PageKind("Lexicon", "lexicon", "LexiconPage"),
    "classes": PageKind("Classes", "classes", "ClassesPage"),
    "templates": PageKind("Templates", "templates", "TemplatesPage"),
    "compare": PageKind("Compare", "compare", "ComparePage"),
    "tables": PageKind("Model tables", "tables", "TablesPage"),
    "em-steps": PageKind("EM steps", "em_steps", "EmStepsPage"),
}
