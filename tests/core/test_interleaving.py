import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.interleaving import interleave, merge_coded, side_by_side
from wordweft.core.ragged import Ragged, Selection, offsets_of

STRINGS = "abcd", "dxay"
ROWS = st.lists(st.lists(st.integers(0, 3), max_size=3), min_size=1, max_size=4)


@given(st.tuples(ROWS, ROWS), st.data())
def test_chosen_rows_are_copied_to_their_places(sources, data):
    choices = [None, *((part, row) for part in (0, 1) for row in range(len(sources[part])))]
    wanted, parts = data.draw(st.lists(st.sampled_from(choices), max_size=8)), []
    for part, rows in enumerate(sources):
        ragged = Ragged(
            np.array([n for row in rows for n in row], np.int32), offsets_of(list(map(len, rows)))
        )
        own = [(each[1], place) for place, each in enumerate(wanted) if each and each[0] == part]
        selection = Selection(*np.array(own, np.int64).reshape(-1, 2).T)
        parts.append((STRINGS[part], ragged, selection))
    naive = [[(each[0], n) for n in sources[each[0]][each[1]]] if each else [] for each in wanted]

    offsets, (values,) = interleave([(r.offsets, [r.values], s) for _, r, s in parts], len(wanted))
    assert np.diff(offsets).tolist() == list(map(len, naive))
    assert values.tolist() == [n for row in naive for _, n in row]

    strings, coded = merge_coded(parts, len(wanted))
    spelt = [STRINGS[part][n] for row in naive for part, n in row]
    assert [strings[n] for n in coded.values] == spelt
    assert sorted(strings) == sorted(set(spelt))
    assert coded.offsets.tolist() == offsets.tolist()


@given(st.lists(st.tuples(*[st.text("aé ", max_size=3)] * 3)))
def test_lines_are_joined_side_by_side(rows):
    chunks = ["".join(f"{row[n]}\n" for row in rows).encode() for n in range(3)]
    assert side_by_side(b"|", *chunks).decode() == "".join("|".join(row) + "\n" for row in rows)
