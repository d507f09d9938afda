"""Each save gives a project's file a new revision, which also tells when that was."""

import secrets
import time
from collections.abc import Iterable


def new_revision() -> str:
    return f"{secrets.token_hex(8)}@{time.time_ns()}"


def last_saved(revisions: Iterable[str]) -> int:
    """In nanoseconds; 0 if none says, as those of older files do not."""
    times = (revision.partition("@")[2] for revision in revisions)
    return max((int(each) for each in times if each.isdecimal()), default=0)
