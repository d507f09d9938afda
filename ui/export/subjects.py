"""The exports by what they hold, so that the dialog lists a few subjects and not every format."""

from wordweft.app.exports.registry import EXPORTS

_GROUPS = {
    "Links": ("pharaoh", "giza", "wpt"),
    "Lexicon": ("lexicon", "tbx", "moses-lex"),
    "Glossary": ("glossary", "glossary-tbx", "lift"),
    "Classes": ("classes", "class-words", "mkcls", "class-profiles", "brown", "comparison"),
    "Model tables": ("giza-tables", "translation-table"),
    "Corpus": ("pairs", "tmx"),
}


def subject_of(name: str) -> str:
    """An export that is in no group is a subject by itself."""
    return next((key for key, names in _GROUPS.items() if name in names), EXPORTS[name].title)


def formats_of(subject: str) -> dict[str, str]:
    """Their titles, by name."""
    return {name: kind.title for name, kind in EXPORTS.items() if subject_of(name) == subject}


SUBJECTS = list(dict.fromkeys(map(subject_of, EXPORTS)))
