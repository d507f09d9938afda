import math

import numpy as np
import pytest

from wordweft.core.cluster.association import Cooccurrence


def test_a_telling_feature_is_not_just_a_common_one():
    # Feature 0 is the commonest everywhere, 1 is the class's own, 2 is too rare, 3 is avoided.
    table = np.array([[300, 40, 1, 5], [200, 20, 0, 5], [5000, 30, 0, 900]])
    words, features = (each.astype(np.int32) for each in np.nonzero(table))
    (trait,) = Cooccurrence(words, features, table[words, features]).telling(np.array([0, 1, 7]), 5)
    seen = np.array([[60, 511], [30, 5900]])
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    strength = 2 * sum(o * math.log(o / e) for o, e in zip(seen.flat, expected.flat, strict=True))
    assert trait == pytest.approx((1, 60 / 571, 90 / 6501, strength))
