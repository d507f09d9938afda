"""Word alignment and bilingual word classes. docs/python.md shows how to use these names."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would widen the moment in which Ctrl-C is not caught
if TYPE_CHECKING:
    from typing import Any

    from wordweft.app import __version__
    from wordweft.app.api.calling import NoticeWarning
    from wordweft.app.api.changes import (
        accept_joins,
        add,
        correct,
        delete_pair,
        dismiss_flags,
        dismiss_joins,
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
        use_dictionary,
        use_word_list,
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
    from wordweft.app.api.colleagues import (
        agreement,
        disagreements,
        merge_work,
        remove_colleague,
        send_pairs,
        settle,
    )
    from wordweft.app.api.pairing import (
        doubtful_pairs,
        fix_pair,
        move_boundary,
        omit_sentence,
        pair_again,
        sentences_of,
    )
    from wordweft.app.api.sentences import pair_sentences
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
    from wordweft.app.api.streams import align_stream
    from wordweft.app.api.tables import (
        class_words,
        concordance,
        flagged,
        lexicon,
        linked_words,
        lookup,
        pairs,
        suggested_joins,
        templates,
        word_classes,
    )
    from wordweft.app.api.words import (
        approve,
        forms,
        glossary,
        group_forms_by,
        join_forms,
        lacking,
        move_form,
        name_forms,
        part_forms,
        reject,
        reset_forms,
        use_glossary,
        withdraw,
    )
    from wordweft.app.sample import SAMPLE

_HOMES = {"__version__": ["app"], "SAMPLE": ["app.sample"]}
_MODULES = (
    "calling",
    "steps",
    "tables",
    "changes",
    "sentences",
    "pairing",
    "classes",
    "colleagues",
    "words",
    "streams",
)
_CALLS = [f"app.api.{name}" for name in _MODULES]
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
    "accept_joins",
    "add",
    "agreement",
    "align",
    "align_stream",
    "approve",
    "class_kinds",
    "class_profiles",
    "class_words",
    "cluster",
    "compare",
    "compared",
    "concordance",
    "correct",
    "delete_pair",
    "disagreements",
    "dismiss_flags",
    "dismiss_joins",
    "doubtful_pairs",
    "export",
    "fix_pair",
    "flagged",
    "forms",
    "from_pairs",
    "glossary",
    "group_forms_by",
    "insert_pair",
    "join_forms",
    "join_tokens",
    "lacking",
    "lexicon",
    "linked_words",
    "lookup",
    "merge_classes",
    "merge_pairs",
    "merge_work",
    "move_boundary",
    "move_form",
    "name_forms",
    "omit_sentence",
    "open_project",
    "pair_again",
    "pair_sentences",
    "pairs",
    "part_forms",
    "read",
    "reject",
    "remove_colleague",
    "remove_document",
    "replace_document",
    "reset_forms",
    "retokenise",
    "save_project",
    "score",
    "score_classes",
    "score_tags",
    "send_pairs",
    "sentences_of",
    "set_text",
    "settle",
    "split_class",
    "split_pair",
    "split_token",
    "suggested_joins",
    "swap_sides",
    "templates",
    "use_dictionary",
    "use_glossary",
    "use_word_list",
    "withdraw",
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
