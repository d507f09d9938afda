"""What the counts take from a checked pair.

A link that the user made is evidence. A link that is missing may not be: the pair may be half
done, or cleared because it is no translation.
"""

from dataclasses import replace

import numpy as np

from wordweft.core.align.weft.attachment import with_cells
from wordweft.core.align.weft.shard import Shard
from wordweft.core.arrays import Mask
from wordweft.core.links.links import Links


def pins_of(shard: Shard) -> Links:
    """The user's links, with none in the pairs that are not checked."""
    return Links.none(len(shard)).replaced(shard.pins)


def with_pins(beliefs: Links, shard: Shard) -> Links:
    """The user's links, and the model's own between words that the user did not link."""
    if not shard.pins:
        return beliefs
    pins = pins_of(shard)
    links, places = with_cells(beliefs.where(untouched(beliefs, pins, shard)), pins.keys())
    confidence, flags = links.confidence.copy(), links.flags.copy()
    confidence[places], flags[places] = pins.confidence, pins.flags
    return replace(links, confidence=confidence, flags=flags)


def untouched(cells: Links, pins: Links, shard: Shard) -> Mask:
    """The cells of which neither word has a link of the user's."""
    free = np.ones(len(cells.source), np.bool_)
    for text, ours, theirs in (
        (shard.source, cells.source, pins.source),
        (shard.target, cells.target, pins.target),
    ):
        offsets, linked = text.sentences.offsets, np.zeros(len(text), np.bool_)
        linked[offsets[pins.rows()] + theirs] = True
        free &= ~linked[offsets[cells.rows()] + ours]
    return free
