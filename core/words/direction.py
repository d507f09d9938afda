"""Which way a text runs."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import bidirectional


def runs_leftward(words: Iterable[str]) -> bool:
    """Right to left if a third of the words are: Arabic and Hebrew often hold Latin names."""
    leads = [_lead(word) for word in words]
    leftward = leads.count("R") + leads.count("AL")
    return leftward > 0 and 2 * leftward >= leads.count("L")


@lru_cache(maxsize=20_000)
def _lead(word: str) -> str:
    """The direction of a word's first letter."""
    return next((kind for kind in map(bidirectional, word) if kind in ("L", "R", "AL")), "")
