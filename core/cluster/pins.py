"""A pin means "with these words", so it is applied to classes that were made without it.

The pinned words go to the class that has most of their company, and the other words settle round
them. A word that is held from the start would instead found a class of its own kind.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs, Mask
from wordweft.core.cluster.clustering import ClusterTask
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.corpus.corpus import SideName

PIN_VOTE = 0.1  # against a companion's: a pinned word may be far commoner than its company
SECOND_BEST = 0.5  # of the vote for a class that others took, which another class must have
OWN_SHARE = 2 / 3  # of a class, which words that were pinned with no others must make up


class Pinned(NamedTuple):
    """By word id."""

    classes: Ids  # UNPLACED for a word that had to make room
    held: Mask  # the pinned words, and the company that is with them
    numbers: dict[int, int]  # class -> the number that the user knows it by


@dataclass(frozen=True, eq=False)
class PinGroups:
    """One side's pinned words and their company, in a group for each of the user's classes."""

    numbers: list[int]  # of each group
    of_word: Longs  # a group, or UNPLACED
    pinned: Mask

    @classmethod
    def of(cls, task: ClusterTask, name: SideName) -> Self:
        side = task.corpus.side(name)
        company, pins = (
            {side.id_of[word]: n for word, n in given.get(name, {}).items() if word in side.id_of}
            for given in (task.company, task.pins)
        )
        members = company | pins
        numbers, groups = np.unique(list(members.values()), return_inverse=True)
        of_word, pinned = np.full(len(side.words), UNPLACED), np.zeros(len(side.words), bool)
        of_word[list(members)], pinned[list(pins)] = groups, True
        return cls(numbers.tolist(), of_word, pinned)

    def applied(self, classes: Ids, frequency: Longs, limit: int) -> Pinned:
        """Each group gets a class of its own. One that finds none displaces the smallest."""
        weights = np.sqrt(frequency + 1e-6)  # between counting words and counting tokens
        homes, classes = self._homes(classes, weights, limit), classes.copy()
        homeless = [group for group in range(len(self.numbers)) if group not in homes]
        going = self.pinned | np.isin(self.of_word, homeless)
        left = np.bincount(classes[~going], frequency[~going], limit)
        spare = [own for own in np.argsort(left, kind="stable") if own not in homes.values()]
        homes |= zip(homeless, map(int, spare), strict=False)
        classes[np.isin(classes, spare[: len(homeless)])] = UNPLACED
        home = np.array([*(homes[g] for g in range(len(homes))), UNPLACED])[self.of_word]
        classes[going] = home[going]
        numbers = {own: self.numbers[group] for group, own in homes.items()}
        return Pinned(classes, (classes == home) & (home != UNPLACED), numbers)

    def _homes(self, classes: Ids, weights: Doubles, limit: int) -> dict[int, int]:
        """Group -> class. The groups that have kept together best choose first."""
        members = np.flatnonzero(self.of_word != UNPLACED)
        votes = np.zeros((len(self.numbers), limit))
        ballots = weights * np.where(self.pinned, PIN_VOTE, 1)
        np.add.at(votes, (self.of_word[members], classes[members]), ballots[members])
        alone = np.setdiff1d(self.of_word[members], self.of_word[~self.pinned])
        filling = votes[alone] / PIN_VOTE >= OWN_SHARE * np.bincount(classes, weights, limit)
        needed = SECOND_BEST * votes.max(axis=1, initial=0)
        order = np.argsort(-needed / votes.sum(axis=1), kind="stable").tolist()
        votes[alone] *= filling
        homes = {}
        for group in order:
            if votes[group, best := int(votes[group].argmax())] >= needed[group]:
                homes[group], votes[:, best] = best, 0
        return homes
