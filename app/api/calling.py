"""What the calls share: settings as keywords, paths, and notices as warnings."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import is_dataclass, replace
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from wordweft.app.exports.export import ExportOptions
from wordweft.app.workflows.encoder import obtain
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import finish

FilePath = str | os.PathLike[str]
Settings = TypeVar("Settings", ReadOptions, AlignSettings, ClusterSettings, ExportOptions)
Encoding = TypeVar("Encoding", ReadOptions, AlignSettings)


class NoticeWarning(UserWarning):
    """Something worth knowing that stopped nothing, such as a guessed encoding."""


def with_keywords(settings: Settings, keywords: dict[str, Any]) -> Settings:
    if not is_dataclass(settings):
        raise InputError(f"Give settings as keywords or as an object of them, not {settings!r}.")
    kinds = get_type_hints(type(settings))
    if unknown := [name for name in keywords if name not in kinds]:
        raise InputError(f"There is no setting {unknown[0]!r}. Choose from: {', '.join(kinds)}.")
    return replace(settings, **{n: _typed(n, value, kinds[n]) for n, value in keywords.items()})


def paths_of(given: Iterable[FilePath | Iterable[FilePath]]) -> list[Path]:
    """A list of paths, such as a glob gives, stands for its members."""
    try:
        groups = ([each] if isinstance(each, str | os.PathLike) else each for each in given)
        return [Path(path) for group in groups for path in group]
    except TypeError:
        raise InputError("Give paths of files. For pairs in memory, use from_pairs.") from None


def _typed(name: str, value: Any, annotation: Any) -> Any:
    if get_origin(annotation) is tuple and isinstance(value, list | tuple):
        return tuple(_typed(name, item, int) for item in value)
    kinds = get_args(annotation) if get_origin(annotation) is UnionType else (annotation,)
    value = value.item() if isinstance(value, np.generic) else value
    if type(value) in kinds or (type(value) is int and float in kinds):
        return value
    if kinds == (str, NoneType) and (type(value) is int or isinstance(value, os.PathLike)):
        return str(value)  # a column's number, or a file
    raise InputError(f"The setting {name} must be of type {kinds[0].__name__}, not {value!r}.")


def provide(settings: Encoding, download: bool = True) -> Encoding:
    """With its encoder by name. One that is not here is downloaded, after a warning."""
    say = (lambda terms: warn([terms], depth=4)) if download else None
    return replace(settings, encoder=finish(obtain(settings.encoder, say)))


def warn(notices: Iterable[Notice | str], depth: int = 0) -> None:
    """`depth` counts the calls between the user's and this one's caller."""
    for notice in filter(None, notices):
        warnings.warn(str(notice), NoticeWarning, stacklevel=3 + depth)
