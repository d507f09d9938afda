"""Count templates as their occurrences stream past, and keep each one's commonest phrase pair."""

from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, placed
from wordweft.core.lexicon.phrases import COLUMNS
from wordweft.core.lexicon.tally import Tally


class Sighting(NamedTuple):
    """The phrase pairs of a run of rows."""

    table: Ids
    templates: Longs  # fingerprints of their classes
    words: Longs  # and of their words
    rivals: Longs  # the lines of the table that may be met more often than their template's first


class Census:
    def __init__(self) -> None:
        self.templates, self._phrase_pairs = Tally(), Tally()
        self.commonest = np.zeros((0, COLUMNS), np.int32)  # by template, then spare room
        self._leads = np.zeros(0, np.int64)  # how often that phrase pair has been met

    def add(self, seen: Sighting) -> None:
        known = len(self.templates)
        templates, firsts = self.templates.add(seen.templates)
        self.commonest = placed(self.commonest, known, seen.table[firsts])
        self._leads = placed(self._leads, known, np.ones(len(firsts), np.int64))
        numbers, _ = self._phrase_pairs.add(seen.words[seen.rivals])
        counts, templates = self._phrase_pairs.counts[numbers], templates[seen.rivals]
        ahead = np.flatnonzero(counts > self._leads[templates])
        np.maximum.at(self._leads, templates[ahead], counts[ahead])
        leading = ahead[counts[ahead] == self._leads[templates[ahead]]]
        changed, places = np.unique(templates[leading], return_index=True)
        self.commonest[changed] = seen.table[seen.rivals[leading[places]]]
