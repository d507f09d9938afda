"""Word alignment and bilingual word classes. docs/python.md shows how to use these names."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would widen the moment in which Ctrl-C is not caught
if TYPE_CHECKING:
    from typing import Any

    from wordweft.app import __version__
    from wordweft.app.api import (
        AlignSettings,
        ClusterSettings,
        ExportOptions,
        InputError,
        NoticeWarning,
        Project,
        ReadOptions,
        align,
        cluster,
        correct,
        export,
        linked_words,
        open_project,
        read,
        save_project,
        score,
        score_classes,
        word_classes,
    )
    from wordweft.app.sample import SAMPLE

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
    "align",
    "cluster",
    "correct",
    "export",
    "linked_words",
    "open_project",
    "read",
    "save_project",
    "score",
    "score_classes",
    "word_classes",
]


def __getattr__(name: str) -> "Any":
    """Load the API on first use: every command imports this package, and `--help` must be quick."""
    if name not in __all__:
        raise AttributeError(f"module 'wordweft' has no attribute {name!r}")
    home = {"__version__": "app", "SAMPLE": "app.sample"}.get(name, "app.api")
    return getattr(import_module(f"wordweft.{home}"), name)


def __dir__() -> list[str]:
    return __all__
