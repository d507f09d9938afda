"""The exports on offer. The dialog and `--help` are built from this; it is light to import."""

from dataclasses import dataclass
from typing import Literal

from wordweft.core.tables.registry import TABLE_FORMATS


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
    distinct_ids: bool = False  # whether it knows a pair by its id alone
    bilingual: bool = False  # whether it needs a translation, though it needs no links

    @property
    def needs_translation(self) -> bool:
        return self.needs == "links" or self.bilingual


TABLES = tuple(TABLE_FORMATS)
LANGUAGES = "source_language", "target_language"
LEXICON_OPTIONS = (
    "min_count",
    "min_confidence",
    "word",
    "group_forms",
    "punctuation",
    "only",
    "where",
)
EXPORTS = {
    "pharaoh": ExportFormat(
        "Links (Pharaoh)",
        "Links as 0-0 1-2, a pair a line, with the tokens that they count. Most tools read this.",
        "links.pharaoh",
        (".txt",),
        options=("confidences", "only", "where"),
        counts=False,
    ),
    "giza": ExportFormat(
        "Links (GIZA++ A3)",
        "Each word with the positions of its translations, one file for each direction.",
        "giza.a3",
        (".A3",),
        options=("only", "where"),
        counts=False,
    ),
    "wpt": ExportFormat(
        "Links (WPT-2003)",
        "Sure and possible links with their sentences, as gold standards are shared.",
        "links.wpt",
        (".wa",),
        options=("only", "where"),
        counts=False,
        distinct_ids=True,
    ),
    "lexicon": ExportFormat(
        "Lexicon",
        "Every pair of linked words, with its count, shares and confidence.",
        "lexicon.table",
        TABLES,
        options=LEXICON_OPTIONS,
    ),
    "tbx": ExportFormat(
        "Lexicon (TBX)",
        "The chosen word pairs as a termbase, for translation tools.",
        "lexicon.tbx",
        (".tbx",),
        options=(*LEXICON_OPTIONS, *LANGUAGES),
    ),
    "moses-lex": ExportFormat(
        "Lexicon (Moses)",
        "The whole lexicon as probabilities, one file for each direction, for Moses.",
        "lexicon.moses",
        (),
        options=("only", "where"),
    ),
    "glossary": ExportFormat(
        "Glossary",
        "Your approved and rejected renderings, with their notes and counts of pairs.",
        "glossary.table",
        TABLES,
        options=("where",),
    ),
    "glossary-tbx": ExportFormat(
        "Glossary (TBX)",
        "The glossary as a termbase, for translation tools. Rejected renderings are deprecated.",
        "glossary.tbx",
        (".tbx",),
        needs="text",
        options=LANGUAGES,
        bilingual=True,
        counts=False,
    ),
    "lift": ExportFormat(
        "Glossary (LIFT)",
        "The glossary as a dictionary, for FLEx and WeSay. Approved renderings are its glosses.",
        "glossary.lift",
        (".lift",),
        needs="text",
        options=LANGUAGES,
        bilingual=True,
        counts=False,
    ),
    "classes": ExportFormat(
        "Paired class table",
        "Each source class beside the target classes that it generates, for reading or a paper.",
        "classes.paired_table",
        TABLES,
        needs="classes",
        options=("where",),
    ),
    "class-words": ExportFormat(
        "Class members",
        "A row for every word: its class, count, firmness and next-best class.",
        "classes.word_table",
        TABLES,
        needs="classes",
        options=("where",),
    ),
    "mkcls": ExportFormat(
        "Class lists (mkcls)",
        "Every word with its class number, a file for each language, for GIZA++ and Moses.",
        "classes.mkcls",
        (),
        needs="classes",
    ),
    "class-profiles": ExportFormat(
        "Class profiles",
        "A row for every class: its uniformity, telling neighbours, endings and translations.",
        "class_reading.profiles",
        TABLES,
        needs="classes",
        options=("where",),
    ),
    "brown": ExportFormat(
        "Class tree (Brown paths)",
        "Every word with its class's path in the tree and its count, a file for each language.",
        "class_reading.brown",
        (),
        needs="classes",
    ),
    "comparison": ExportFormat(
        "Methods compared",
        "The table of the Compare page, as the project keeps it.",
        "class_reading.compared",
        TABLES,
        counts=False,
    ),
    "templates": ExportFormat(
        "Templates",
        "Recurring phrase pairs as classes, with their links, counts and an example.",
        "lexicon.templates",
        TABLES,
        needs="classes",
        options=("min_count", "word", "min_words", "max_words", "where"),
        usual_count=2,
        bilingual=True,
    ),
    "giza-tables": ExportFormat(
        "Model tables (GIZA++)",
        "Vocabularies, numbered sentences and, for a textbook model, its probabilities.",
        "giza.tables",
        (),
    ),
    "translation-table": ExportFormat(
        "Translation table",
        "The model's probability of each translation of each word, in both directions.",
        "model.translation_table",
        TABLES,
        options=("min_probability",),
        counts=False,
    ),
    "pairs": ExportFormat(
        "Corpus (table)",
        "The pairs as typed, with their ids, documents, checks, notes and metadata.",
        "corpus.table",
        TABLES,
        needs="text",
        options=("only", "where"),
        counts=False,
    ),
    "tmx": ExportFormat(
        "Corpus (TMX)",
        "The pairs as a translation memory, with their notes and metadata.",
        "corpus.tmx",
        (".tmx",),
        needs="text",
        options=(*LANGUAGES, "only", "where"),
        bilingual=True,
        counts=False,
    ),
    "examples": ExportFormat(
        "Interlinear examples",
        "Numbered examples for a paper, each word above its gloss: LaTeX, or HTML for Word.",
        "examples.choosing.export",
        (".tex", ".html"),
        needs="text",
        options=("pairs", "top", "layers", "with_links"),
        counts=False,
    ),
}
