import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core import hashing
from wordweft.core.ragged import Texts


@given(st.lists(st.text("ab\0", max_size=4)), st.integers(1, 9))
def test_rows_share_a_hash_just_if_they_are_equal_wherever_they_stand(rows, shard):
    hashing._SHARD, usual = shard, hashing._SHARD
    try:
        hashes = hashing.text_hashes(Texts.of(rows)).tolist()
    finally:
        hashing._SHARD = usual
    assert hashes == [hashing.text_hashes(Texts.of([row]))[0] for row in rows]
    assert len(set(hashes)) == len(set(rows))


def test_a_row_is_the_polynomial_of_its_codes():
    codes, items = np.array([3, 2**63 + 5], np.uint64), np.array([1, 0, 1, 1])
    naive = sum(int(codes[item]) * hashing._BASE**n for n, item in enumerate(items[1:])) % 2**64
    hashes = hashing.row_hashes(codes, items, np.array([0, 1, 4]))
    assert hashes[1] == hashing.scrambled(np.array([naive], np.uint64))[0]
