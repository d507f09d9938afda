"""Frozen values as JSON, by the schema, with their arrays and shared parts set aside.

Decoding builds only the schema's records and numeric arrays. A file supplies data, never a class.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from wordweft.app.storage.schema import RECORDS, name_of, resolved
from wordweft.core.align.model import Model
from wordweft.core.messages import InputError

Array = NDArray[Any]
SCALARS = (str, int, float, bool, NoneType)


@dataclass(frozen=True)
class Encoder:
    number_of: Callable[[Array], int]
    part_for: Callable[[Any], str]  # the name under which a shared value is stored

    def encode(self, value: Any, is_root: bool = False) -> Any:
        if isinstance(value, np.ndarray):
            return {"array": self.number_of(value), "dtype": value.dtype.str, "shape": value.shape}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, SCALARS):
            return value
        if type(value) is tuple:
            return [item if isinstance(item, str) else self.encode(item) for item in value]
        record = RECORDS[name := name_of(type(value))]
        if record.is_part and not is_root:
            return {"part": self.part_for(value)}
        tree = {key: self.encode(getattr(value, field)) for key, field in record.fields.items()}
        if record.constants:
            tree |= {"model": name, "constants": resolved(record.constants)}
        return list(tree.values()) if isinstance(value, tuple) else tree


def decode(annotation: Any, tree: Any, part: Callable[[str, Any], Any] | None = None) -> Any:
    """`tree` holds its arrays already, and `part` decodes a shared part by its name.

    Raises LookupError, TypeError or ValueError for a tree that does not fit its annotation.
    """
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        fitting = [a for a in arguments if a is type(tree)] or [
            a for a in arguments if a is not NoneType
        ]
        return decode(fitting[0], tree, part)
    if annotation in SCALARS or origin is Literal:
        return _scalar(annotation, tree)
    if origin is tuple:
        each = [arguments[0]] * len(tree) if arguments[-1] is ... else arguments
        if set(each) <= {str, int} and list(map(type, tree)) == list(each):
            return tuple(tree)  # a vocabulary, or a span
        return tuple(decode(*item, part) for item in zip(each, tree, strict=True))
    if isinstance(tree, np.ndarray):
        return tree
    if part and isinstance(tree, dict) and "part" in tree:
        return part(tree["part"], annotation)
    if annotation is Model:
        annotation, tree = _model(tree)
    record, hints = RECORDS[name_of(annotation)], _hints(annotation)
    fields = record.fields
    given = zip(fields, tree, strict=True) if isinstance(tree, list) else tree.items()
    given = (dict(record.if_absent) | dict(given)).items()
    return annotation(**{fields[key]: decode(hints[fields[key]], own, part) for key, own in given})


_hints = cache(get_type_hints)


def _model(tree: dict[str, Any]) -> tuple[type, dict[str, Any]]:
    tree = dict(tree)
    record, constants = RECORDS[tree.pop("model")], tree.pop("constants")
    if constants != resolved(record.constants):
        raise InputError(
            "A model in this project was made by a version of Wordweft that lays out its tables "
            "otherwise. Open it with that version."
        )
    return resolved(record.code), tree


def _scalar(annotation: Any, tree: Any) -> Any:
    if get_origin(annotation) is Literal:
        fits = tree in get_args(annotation)
    else:
        fits = isinstance(tree, (int, float) if annotation is float else annotation)
    if not fits:
        raise TypeError(f"{tree!r} is not a {annotation}")
    return tree
