"""Frozen values as JSON, by the schema, with their arrays and shared parts set aside.

Decoding builds only the schema's records and numeric arrays. A file supplies data, never a class.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from wordweft.app.storage.chunks import Array, StoredArray
from wordweft.app.storage.deferring import can_defer, deferred
from wordweft.app.storage.schema import RECORDS, name_of, resolved
from wordweft.core.align.model import Model
from wordweft.core.messages import InputError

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


@dataclass(frozen=True)
class Decoder:
    array: Callable[[StoredArray], Array]
    part: Callable[[str, Any], Any] | None = None  # a shared part, by its name and annotation
    later: Callable[[Callable[[], Any]], Any] | None = None  # runs what is put off, if any may be
    stretch: Callable[[StoredArray, slice], Array] | None = None  # reads a part of an array

    def decode(self, annotation: Any, tree: Any) -> Any:
        """Raises LookupError, TypeError or ValueError for a tree that does not fit."""
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            fitting = [a for a in arguments if a is type(tree)] or [
                a for a in arguments if a is not NoneType
            ]
            return self.decode(fitting[0], tree)
        if annotation in SCALARS or origin is Literal:
            return _scalar(annotation, tree)
        if origin is tuple:
            each = [arguments[0]] * len(tree) if arguments[-1] is ... else arguments
            if set(each) <= {str, int} and list(map(type, tree)) == list(each):
                return tuple(tree)  # a vocabulary, or a span
            return tuple(self.decode(*item) for item in zip(each, tree, strict=True))
        if isinstance(tree, StoredArray):
            return self.array(tree)
        if isinstance(tree, np.ndarray):  # made by a migration
            return tree
        if self.part and isinstance(tree, dict) and "part" in tree:
            return self.part(tree["part"], annotation)
        return (
            self._record(*_model(tree)) if annotation is Model else self._record(annotation, tree)
        )

    def _record(self, kind: Any, tree: Any) -> Any:
        record, hints = RECORDS[name_of(kind)], _hints(kind)
        fields = record.fields
        given = zip(fields, tree, strict=True) if isinstance(tree, list) else tree.items()
        trees = {fields[key]: own for key, own in (dict(record.if_absent) | dict(given)).items()}
        readers = {name: partial(self.decode, hints[name], own) for name, own in trees.items()}
        if self.later and self.stretch and can_defer(kind):
            later = {name: partial(self.later, read) for name, read in readers.items()}
            arrays = {name: own for name, own in trees.items() if isinstance(own, StoredArray)}
            return deferred(kind, later, {n: partial(self.stretch, a) for n, a in arrays.items()})
        return kind(**{name: read() for name, read in readers.items()})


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
