"""What the calls share: settings as keywords, paths, and notices as warnings."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from wordweft.app.exports.export import ExportOptions
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError, Notice

FilePath = str | os.PathLike[str]
Settings = TypeVar("Settings", ReadOptions, AlignSettings, ClusterSettings, ExportOptions)


class NoticeWarning(UserWarning):
    """Something worth knowing that stopped nothing, such as a guessed encoding."""


def with_keywords(settings: Settings, keywords: dict[str, Any]) -> Settings:
    if not is_dataclass(settings):
        raise InputError(
            f"Give settings as keywords or as an object of settings, not {settings!r}."
        )
    names = [field.name for field in fields(settings)]
    if unknown := [name for name in keywords if name not in names]:
        raise InputError(f"There is no setting {unknown[0]!r}. Choose from: {', '.join(names)}.")
    given: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in keywords.items()
    }
    return replace(settings, **given)


def warn(notices: Iterable[Notice | str], depth: int = 0) -> None:
    """`depth` counts the calls between the user's and this one's caller."""
    for notice in filter(None, notices):
        warnings.warn(str(notice), NoticeWarning, stacklevel=3 + depth)
