import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from wordweft.app.storage.packing import packed, unpack

DTYPES = ["?", "u1", "<i2", "<i4", ">i4", "<i8", "<u8", "<f2", "<f4", "<f8"]


@given(st.sampled_from(DTYPES).flatmap(lambda d: arrays(d, st.integers(1, 40))), st.integers(1, 50))
def test_every_bit_comes_back_and_nothing_grows(numbers, repeats):
    numbers = np.tile(numbers, repeats)
    data, again = packed(numbers), np.ones_like(numbers)
    unpack(data, again)
    assert again.tobytes() == numbers.tobytes()
    assert len(data) <= numbers.nbytes


def test_small_numbers_take_one_byte_at_most_and_truth_values_one_bit():
    numbers = np.random.default_rng(0).integers(256, size=8000)
    assert len(packed(numbers)) == 8000 + 8 * 4
    assert len(packed(numbers > 127)) == 1000 + 4


@pytest.mark.parametrize("dtype", ["?", "<i4"])
def test_data_of_another_size_are_refused(dtype):
    data = packed((np.arange(4000) % 5).astype(dtype))
    garbled = data[:4] + bytes(len(data) - 4)
    for wrong, size in (data, 3000), (data, 5000), (data[:-1], 4000), (garbled, 4000), (b"", 4000):
        with pytest.raises(ValueError):
            unpack(wrong, np.empty(size, dtype))
