"""What a table's headings say, and whether a row consists of headings at all."""

import re
from collections.abc import Sequence
from statistics import median

from wordweft.core.corpus.corpus import SideName
from wordweft.core.formats.intake.languages import heading_words, is_code, language_in

Cells = Sequence[str]

# No word of one side may translate a word of the other, or a pair could pass for a header.
_ROLES: dict[SideName, str] = {
    "source": "source src original quelle quelltext ausgangstext origen originale vernacular "
    "input l1 lang1 text1 sentence1 оригинал 原文 源语言",
    "target": "target tgt trg translation translated gloss ziel zieltext übersetzung cible "
    "traduction traducción tradução traduzione vertaling destino output l2 lang2 text2 sentence2 "
    "перевод 译文 譯文 訳文 目标语言",
}
_FILLERS = {"text", "texte", "texto", "sentence", "sentences", "segment", "word", "term", "phrase"}
_QUALIFIERS = {"language", "lang", "langue", "side", "free", "tokens", "string", "content", "line"}
_ID_HEADING = re.compile(r"(\w+[ _-])?id|#|№|n[or°]\.?|num(ber)?|key|ref(erence)?|index|verse|line")


def role_in(heading: str) -> SideName | None:
    """The side that a heading names: `Source`, `targetText`, `Translation (de)`, `src_en`."""
    words = [word for word in heading_words(heading) if word not in _QUALIFIERS]
    rest = [word for word in words if word not in _FILLERS]
    if not rest:
        return "source" if words else None
    for side, names in _ROLES.items():
        others = [word for word in rest if word not in names.split()]
        if len(others) < len(rest) and (not others or language_in("-".join(others))):
            return None if heads_ids(heading) else side
    return None


def heads_ids(heading: str) -> bool:
    return bool(_ID_HEADING.fullmatch(heading.casefold()))


def names_sides(cells: Cells, columns: Sequence[Cells]) -> bool:
    """Whether a row names two languages or sides. `columns` hold the filled cells below it."""
    labels = [(cell, below) for cell, below in zip(cells, columns, strict=True) if cell]
    labels = [(cell, below) for cell, below in labels if not is_repeated(cell, below)]
    languages = [(cell, below) for cell, below in labels if language_in(cell)]
    if len(languages) > 1 and all(_is_word_of(cell, below) for cell, below in languages):
        return False  # `it` and `es`, over English and German
    # `English` and `anglais` are a pair, but `en-US` and `en-GB` are two varieties.
    varieties = {cell.casefold() if is_code(cell) else language_in(cell) for cell, _ in languages}
    roles = {role_in(cell) for cell, _ in labels} - {None}
    spoken_for = sum(bool(language_in(cell) or role_in(cell)) for cell, _ in labels)
    return len(varieties) + len(roles) > 1 and spoken_for > 1


def vouches(cells: Cells, columns: Sequence[Cells]) -> bool:
    """Whether a row names one language that we know, over sentences, as in `English | Kuot`."""
    named = [column for column, cell in enumerate(cells) if language_in(cell)]
    if len(named) != 1 or is_repeated(cells[named[0]], columns[named[0]]):
        return False
    return _is_unmistakable(cells[named[0]]) and are_sentences(columns[named[0]])


def are_labels(cells: Cells) -> bool:
    """Whether a row's cells are all as short as headings, and end as no sentence does."""
    return not any(
        len(cell.split()) > 3 or re.search(r"...[.!?]$|[。？！]", cell) for cell in cells
    )


def are_sentences(cells: Cells, words: int = 2) -> bool:
    return bool(cells) and median(len(cell.split()) for cell in cells) > words - 1


def is_repeated(cell: str, below: Cells) -> bool:
    """Whether it stands in most rows, as a language's code may beside each sentence."""
    return 2 * below.count(cell) > len(below)


def _is_word_of(cell: str, below: Cells) -> bool:
    """Whether a short code is also a common word in the text below it."""
    word = re.compile(rf"\b{re.escape(cell)}\b", re.IGNORECASE)
    uses = sum(text != cell and bool(word.search(text)) for text in below)
    return not _is_unmistakable(cell) and uses > 0.03 * len(below)


def _is_unmistakable(language: str) -> bool:
    """Most short codes are words too: no, so, he, it."""
    return len(language) > 3 or language.casefold() in ("en", "eng", "zh", "fr")
