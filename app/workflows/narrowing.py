"""Choosing a sub-corpus, or a field to group by, in the words of commands and API."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from unicodedata import normalize

from wordweft.app.project.project import Project
from wordweft.app.project.subcorpus import DOCUMENT, ID, NO_VALUE, Condition, Subcorpus
from wordweft.core.messages import InputError, first_of

Where = str | Iterable[str] | Subcorpus | None
LISTED = 12  # choices in a message
_CONDITION = re.compile(r"(.*?)(!?=)(.*)", re.DOTALL)


def narrowed(project: Project, where: Where) -> Project:
    """Each condition is `FIELD=VALUE`, `FIELD!=VALUE`, or an id's beginning.

    Several values of one field are alternatives, and several fields must all fit.
    """
    project = project.narrowed(where if isinstance(where, Subcorpus) else _read(project, where))
    if project.subcorpus and not project.in_view.any():
        raise InputError(f"There is no pair whose {project.subcorpus}.")
    return project


def find_field(project: Project, name: str) -> str:
    fields = project.fields
    # A table that was exported and read again is one document, and lists the earlier ones.
    for wanted in str(name), f"{name} (metadata)":
        if found := _alike(wanted, fields):
            return found[0]
    if _plain(str(name)) == DOCUMENT:
        return DOCUMENT
    lacking = "ids" if _plain(str(name)) == ID else f"field {name!r}"
    choices = first_of(list(dict.fromkeys([DOCUMENT, *fields])), LISTED, "; ")
    raise InputError(f"This corpus has no {lacking}. It has: {choices}.")


def _read(project: Project, where: str | Iterable[str] | None) -> Subcorpus:
    given = list(where) if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    wanted: dict[str, list[str]] = {}
    unwanted: dict[str, set[str]] = {}
    for text in (each for each in given if each is not None):
        if isinstance(where, dict) or not isinstance(text, str):
            raise InputError(f"Give a sub-corpus as text, such as 'document=a.tmx', not {where!r}.")
        parts = _CONDITION.fullmatch(text)
        name, sign, value = parts.groups() if parts else (ID, "=", text)
        field, value = find_field(project, name), value.strip()
        if field == ID and (sign != "=" or not value):
            raise InputError(f"Give the beginning of some ids, such as 'MRK 1', not {text!r}.")
        values = [normalize("NFC", value)] if field == ID else _values(project, field, value)
        if sign == "=":
            wanted.setdefault(field, []).extend(values)
        else:
            unwanted.setdefault(field, set()).update(values)
    for field, others in unwanted.items():
        every = wanted.get(field) or project.labelling(field).values
        wanted[field] = [value for value in every if value not in others]
        if not wanted[field]:
            raise InputError(f"The conditions on {field} leave no pair.")
    return Subcorpus(tuple(Condition(f, tuple(dict.fromkeys(v))) for f, v in wanted.items()))


def _values(project: Project, field: str, value: str) -> list[str]:
    values = project.labelling(field).values
    found = _alike(value, values) or [v for v in values if not v and value == NO_VALUE]
    if field == DOCUMENT:
        found = found or [name for name in values if _plain(PurePath(name).stem) == _plain(value)]
    if not found:
        choices = first_of([each or NO_VALUE for each in values], LISTED, "; ")
        raise InputError(f"No pair has the {field} {value!r}. There are: {choices}.")
    return found


def _alike(text: str, choices: Sequence[str]) -> list[str]:
    """The very text; or else, those that differ only in case."""
    return [text] if text in choices else [c for c in choices if _plain(c) == _plain(text)]


def _plain(text: str) -> str:
    return normalize("NFC", text).strip().casefold()
