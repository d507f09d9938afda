"""What a column's heading says of it."""

import re

from wordweft.core.corpus.corpus import SideName
from wordweft.core.words.languages import heading_words, language_in

# No word of one side may translate a word of the other, or a pair could pass for a header.
_ROLES: dict[SideName, str] = {
    "source": "source src original quelle quelltext ausgangstext origen originale vernacular "
    "primary transcription utterance baseline msgid input l1 lang1 text1 sentence1 "
    "оригинал 原文 源语言",
    "target": "target tgt trg translation translated gloss ziel zieltext übersetzung cible "
    "traduction traducción tradução traduzione vertaling destino output l2 lang2 text2 sentence2 "
    "msgstr перевод 译文 譯文 訳文 目标语言",
}
_FILLERS = {"text", "texte", "texto", "sentence", "sentences", "segment", "word", "term", "phrase"}
_QUALIFIERS = {"language", "lang", "langue", "side", "free", "tokens", "string", "content", "line"}
_ID_HEADING = re.compile(r"(\w+[ _-])?id|#|№|n[or°]\.?|num(ber)?|key|ref(erence)?|index|verse|line")
_METADATA = re.compile(
    r"(speaker|participant|consultant|informant|author|translator|annotator|note|comment|remark"
    r"|context|genre|domain|topic|category|status|date|licen[cs]e|credit|attribution|document"
    r"|pos)s?"
)
_ANALYSIS = re.compile(r"gloss(es|ed)?|morph(eme)?s?|analy[sz](is|ed)|segment(ed|ation)|literal")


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


def heads_metadata(heading: str) -> bool:
    """Whether the column is about its row, as a speaker or a note is."""
    return any(map(_METADATA.fullmatch, heading_words(heading)))


def heads_analysis(heading: str) -> bool:
    """Whether it is a line of interlinear text, between the sentence and its translation."""
    return any(map(_ANALYSIS.fullmatch, heading_words(heading)))
