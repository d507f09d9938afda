"""Word alignment and bilingual word classes. docs/python.md shows how to use these names."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would widen the moment in which Ctrl-C is not caught
if TYPE_CHECKING:
    from typing import Any

    from wordweft.app import __version__
    from wordweft.app.api.calling import NoticeWarning
    from wordweft.app.api.changes import (
        add,
        correct,
        delete_pair,
        dismiss_flags,
        insert_pair,
        join_tokens,
        merge_pairs,
        remove_document,
        replace_document,
        retokenise,
        set_text,
        split_pair,
        split_token,
        swap_sides,
    )
    from wordweft.app.api.classes import (
        class_kinds,
        class_profiles,
        compare,
        compared,
        merge_classes,
        score_tags,
        split_class,
    )
    from wordweft.app.api.steps import (
        AlignSettings,
        ClusterSettings,
        ExportOptions,
        InputError,
        Project,
        ReadOptions,
        align,
        cluster,
        export,
        from_pairs,
        open_project,
        read,
        save_project,
        score,
        score_classes,
    )
    from wordweft.app.api.tables import (
        class_words,
        concordance,
        flagged,
        lexicon,
        linked_words,
        lookup,
        pairs,
        templates,
        word_classes,
    )
    from wordweft.app.sample import SAMPLE

_HOMES = {"__version__": ["app"], "SAMPLE": ["app.sample"]}
_CALLS = [f"app.api.{name}" for name in ("calling", "steps", "tables", "changes", "classes")]
__all__ = [
    "SAMPLE",
    "AlignSettings",
    "ClusterSettings",
    "ExportOptions",
    "InputError",
    "NoticeWarning",
    "Project",
    "ReadOptions",
    "__version__",
    "add",
    "align",
    "class_kinds",
    "class_profiles",
    "class_words",
    "cluster",
    "compare",
    "compared",
    "concordance",
    "correct",
    "delete_pair",
    "dismiss_flags",
    "export",
    "flagged",
    "from_pairs",
    "insert_pair",
    "join_tokens",
    "lexicon",
    "linked_words",
    "lookup",
    "merge_classes",
    "merge_pairs",
    "open_project",
    "pairs",
    "read",
    "remove_document",
    "replace_document",
    "retokenise",
    "save_project",
    "score",
    "score_classes",
    "score_tags",
    "set_text",
    "split_class",
    "split_pair",
    "split_token",
    "swap_sides",
    "templates",
    "word_classes",
]


def __getattr__(name: str) -> "Any":
    """Load the API on first use: every command imports this package, and `--help` must be quick."""
    if name not in __all__:
        raise AttributeError(f"module 'wordweft' has no attribute {name!r}")
    modules = (import_module(f"wordweft.{home}") for home in _HOMES.get(name, _CALLS))
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
