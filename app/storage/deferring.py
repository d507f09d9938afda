"""Frozen records whose fields are read when they are first asked for."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np

from wordweft.core.arrays import freeze

T = TypeVar("T")


def can_defer(kind: type) -> bool:
    """Those that are compared by identity, as all are that hold arrays."""
    return is_dataclass(kind) and kind.__eq__ is object.__eq__


def deferred(
    kind: type,
    readers: Mapping[str, Callable[[], Any]],
    stretches: Mapping[str, Callable[[slice], Any]],
) -> Any:
    """A `kind` whose fields come from `readers`, or else have their defaults."""
    record: Any = object.__new__(_deferring(kind))
    vars(record).update(_readers=readers, _stretches=stretches)
    for field in fields(kind):
        if field.name not in readers:
            if field.default is MISSING and field.default_factory is MISSING:
                raise LookupError(f"a {kind.__name__} lacks its {field.name}")
            make = field.default_factory
            vars(record)[field.name] = field.default if make is MISSING else make()
    return record


def whole(value: T) -> T:
    """The same, with all that it holds read now."""
    if is_dataclass(value):
        for field in fields(value):
            whole(getattr(value, field.name))
        if "_readers" in vars(value):
            vars(value).update(_readers={}, _stretches={})  # they hold all else that was read
    elif isinstance(value, tuple) and not all(isinstance(item, str) for item in value):
        for item in value:
            whole(item)
    return value


def stretch_of(record: Any, field: str, span: slice) -> Any:
    """A part of a record's flat array, without reading the rest if it is still in the file."""
    read = vars(record).get("_stretches", {}).get(field)
    return read(span) if read else getattr(record, field)[span]


@cache
def _deferring(kind: type) -> type:
    """A subclass that passes for `kind`, by name too."""
    freezes = hasattr(kind, "__post_init__")  # which does no more than that, in these records
    unread = {field.name: _Unread(field.name, freezes) for field in fields(kind)}
    return type(kind.__name__, (kind,), unread | {"__module__": kind.__module__})


@dataclass(frozen=True)
class _Unread:
    """As `cached_property` is, it is passed over once the record has the value."""

    name: str
    freezes: bool

    def __get__(self, record: Any, _: type) -> Any:
        if record is None:
            return self
        value = record._readers[self.name]()
        if self.freezes and isinstance(value, np.ndarray):
            freeze(value)
        return vars(record).setdefault(self.name, value)  # another thread may have come first
