import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.priors import ENCODER_FLOOR, encoder_lifts
from wordweft.core.encoder.evidence import Matches
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import Ragged, offsets_of


@given(st.integers(0, 1000))
def test_unlisted_partners_share_what_the_encoder_leaves(seed):
    random = np.random.default_rng(seed)
    shapes = random.integers(1, 20, (4, 2))
    dense = [
        [random.dirichlet(np.full(l, 0.3), m).T for l, m in shapes],
        [random.dirichlet(np.full(m, 0.3), l) for l, m in shapes],
    ]
    matches = Matches._make(
        Links.of(
            [Link(i, j, own[i, j]) for i, j in np.argwhere((own > 0.05) & (pair != 2))]
            for pair, own in enumerate(direction)
        )
        for direction in dense
    )
    layout = CellLayout.of(*(Ragged(None, offsets_of(lengths)) for lengths in shapes.T))
    for axis, direction in enumerate(dense):
        odds = encoder_lifts(matches, layout, bool(axis))
        for pair, own in enumerate(direction):
            rest = own <= 0.05
            even = (own * rest).sum(axis, keepdims=True) / rest.sum(axis, keepdims=True).clip(1)
            expected = np.where(rest, even, own) * own.shape[axis] + ENCODER_FLOOR
            assert np.allclose(layout.matrix(odds, pair), 1 if pair == 2 else expected, atol=1e-4)
