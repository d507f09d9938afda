"""Frozen values as JSON, with their arrays set aside.

Decoding follows the annotations in our own source. A file supplies only data, never a class.
A field with `compare=False` belongs to the running process, and is not stored.
"""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
SCALARS = (str, int, float, bool, NoneType)


def encode(value: Any, number_of: Callable[[Array], int]) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": number_of(value), "dtype": value.dtype.str, "shape": value.shape}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, SCALARS):
        return value
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.compare]
        fields = {name: encode(getattr(value, name), number_of) for name in names}
        return {"kind": type(value).__name__, "fields": fields}
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else encode(item, number_of) for item in value]
    raise TypeError(f"a project cannot hold a {type(value).__name__}")


@dataclasses.dataclass(frozen=True)
class Decoder:
    """Raises KeyError, TypeError or ValueError for a tree that does not fit its annotation."""

    array_of: Callable[[int, np.dtype[Any], tuple[int, ...]], Array]
    implementations: Mapping[type, Callable[[str], type]]  # of a protocol, by class name

    def decode(self, annotation: Any, tree: Any) -> Any:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            return self.decode(_member(arguments, tree), tree)
        if annotation in SCALARS or origin is Literal:
            return _scalar(annotation, tree)
        if origin is tuple:
            each = [arguments[0]] * len(tree) if arguments[-1] is ... else arguments
            if arguments[0] is str and set(map(type, tree)) == {str}:
                return tuple(tree)  # a vocabulary
            return tuple(self.decode(*item) for item in zip(each, tree, strict=True))
        if isinstance(tree, list):  # a named tuple
            kinds = _hints(annotation).values()
            return annotation(*(self.decode(*item) for item in zip(kinds, tree, strict=True)))
        if "array" in tree:
            return self.array_of(tree["array"], _numeric(tree["dtype"]), tuple(tree["shape"]))
        if annotation in self.implementations:
            annotation = self.implementations[annotation](tree["kind"])
        hints, fields = _hints(annotation), tree["fields"].items()
        return annotation(**{name: self.decode(hints[name], part) for name, part in fields})


_hints = cache(get_type_hints)


def _member(choices: tuple[Any, ...], tree: Any) -> Any:
    """Which member of a union a tree stands for."""
    name = tree.get("kind") if isinstance(tree, dict) else type(tree).__name__
    named = [choice for choice in choices if getattr(choice, "__name__", None) == name]
    return (named or [choice for choice in choices if choice is not NoneType])[0]


def _scalar(annotation: Any, tree: Any) -> Any:
    if get_origin(annotation) is Literal:
        fits = tree in get_args(annotation)
    else:
        fits = isinstance(tree, (int, float) if annotation is float else annotation)
    if not fits:
        raise TypeError(f"{tree!r} is not a {annotation}")
    return tree


def _numeric(name: str) -> np.dtype[Any]:
    dtype = np.dtype(name)
    if dtype.kind not in "biuf":
        raise TypeError(f"an array of {name} holds no numbers")
    return dtype
