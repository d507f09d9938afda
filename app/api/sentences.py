"""Pair the sentences of running text, without making a project."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wordweft.app.api.calling import FilePath, paths_of, provide, warn, with_keywords
from wordweft.app.workflows.document_reader import pair_found
from wordweft.app.workflows.running_text import all_notices, pair_texts, require_some_pair
from wordweft.core.formats.corpora.bitexts import bitext_in_memory
from wordweft.core.formats.documents.finding import find_documents
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import finish

_FILE_NAME = re.compile(r"[^\n]*(\w\.[A-Za-z]\w{0,7}|/)|[\w.:~-]*[/\\][^\s]*")


def pair_sentences(
    *inputs: FilePath | Iterable[FilePath],
    options: ReadOptions | None = None,
    threads: int | None = None,
    **settings: Any,
) -> list[dict[str, Any]]:
    """A table of `document` (from 1), `source`, `target` and `confidence`, a row for each pair.

    Give a source and its target, and as many more as there are: all as paths, or each as a text or
    a list of its sentences. An omission has an empty side.
    """
    options = replace(with_keywords(options or ReadOptions(), settings), documents=True)
    given: list[Any] = [
        list(each) if isinstance(each, Iterable) and not isinstance(each, str) else each
        for each in inputs
    ]
    options = provide(options)
    are_paths = [_is_path(each) for each in given]
    notices: list[Notice] = []
    if given and all(are_paths):
        found, notices = finish(find_documents(paths_of(given), options))
        paired = finish(pair_found(found, threads))
    elif not given or len(given) % 2 or not all(map(_is_text, given)) or any(are_paths):
        raise InputError(
            "Give a source and its target, and so on: all as paths, or each as a text or a list "
            "of sentences."
        )
    else:
        texts = [
            finish(bitext_in_memory(n // 2 + 1, given[n], given[n + 1], options))
            for n in range(0, len(given), 2)
        ]
        paired = finish(pair_texts(texts, options, threads))
        require_some_pair(paired, options)
    warn([*notices, *all_notices(paired)])
    return [
        {"document": number, "source": source, "target": target, "confidence": confidence}
        for number, each in enumerate(paired, 1)
        for (source, target), confidence in zip(
            each.pairs(options.swap), each.pairing.confidences.tolist(), strict=True
        )
    ]


def _is_path(given: object) -> bool:
    """A string that only looks like one is too, so that a mistyped name is not paired as text."""
    if isinstance(given, list):
        return bool(given) and all(map(_is_path, given))
    if isinstance(given, str):
        return len(given) < 4096 and bool(os.path.exists(given) or _FILE_NAME.fullmatch(given))  # noqa: PTH110
    return isinstance(given, os.PathLike)


def _is_text(given: object) -> bool:
    return all(isinstance(each, str) for each in (given if isinstance(given, list) else [given]))
