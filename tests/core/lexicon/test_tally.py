from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.lexicon.tally import Tally


@given(st.lists(st.lists(st.integers(-3, 3) | st.integers(-(2**63), 2**63 - 1))))
def test_a_tally_counts_as_a_counter_does(batches):
    tally, counter = Tally(), Counter()
    for batch in batches:
        new = [key for key in dict.fromkeys(batch) if key not in counter]
        numbers, firsts = tally.add(np.array(batch, np.int64))
        counter.update(batch)
        assert tally.keys[numbers].tolist() == batch
        assert firsts.tolist() == [batch.index(key) for key in new]
    order = tally.ranking()
    assert list(zip(tally.keys[order], tally.counts[order], strict=True)) == counter.most_common()
