"""An order of classes in which the first ones show a reader what a class is."""

import numpy as np

from wordweft.app.views.classes.view import SideClasses

GLANCED_WORDS = 12


def clearest_first(classes: SideClasses) -> list[int]:
    """A clear class has several words in real use, and one partner that takes its links."""
    partner_shares = classes.shares.max(axis=1, initial=0)

    def clarity(number: int) -> float:
        counts = classes.counts[classes.members(number)].clip(1)
        uses = counts[:GLANCED_WORDS] / counts.sum()
        spread = -(uses * np.log(uses)).sum()  # nothing for a lone word, little for a rag-bag
        return spread * (partner_shares[number] ** 2 if partner_shares.any() else 1)

    return sorted(classes.numbers, key=clarity, reverse=True)
