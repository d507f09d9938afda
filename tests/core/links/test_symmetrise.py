import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.links import symmetrise as module
from wordweft.core.links.links import FORWARD, REVERSE, Link, Links
from wordweft.core.work import finish

HEURISTICS = [
    *("forward", "reverse", "intersect", "union"),
    *("grow-diag", "grow-diag-final", "grow-diag-final-and"),
]


def cells(text):
    return {tuple(map(int, link.split("-"))) for link in text.split()}


def symmetrised(pairs, method, threads=1):
    candidates = Links.of(
        [Link(*c, 0.5, FORWARD * (c in f) | REVERSE * (c in r)) for c in f | r | others]
        for f, r, others in pairs
    )
    links = candidates.where(finish(module.symmetrise(candidates, method, threads=threads)))
    return [{link[:2] for link in links[row]} for row in range(len(pairs))]


def naive(forward, reverse, method):
    plain = {"forward": forward, "reverse": reverse, "union": forward | reverse}
    result = set(plain.get(method, forward & reverse))

    def unlinked(i, j):
        return all(i != a for a, _ in result) + all(j != b for _, b in result)

    before = None
    while method.startswith("grow") and before != result:
        before = set(result)
        for i, j in sorted(forward | reverse):
            if unlinked(i, j) and any(abs(i - a) <= 1 and abs(j - b) <= 1 for a, b in result):
                result.add((i, j))
    for link in [*sorted(forward), *sorted(reverse)] if "final" in method else []:
        if unlinked(*link) >= 1 + method.endswith("and"):
            result.add(link)
    return result


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("intersect", "0-0"),
        ("grow-diag", "0-0 1-1 2-1"),
        ("grow-diag-final", "0-0 0-3 1-1 2-1 4-5 4-6"),
        ("grow-diag-final-and", "0-0 1-1 2-1 4-5"),
    ],
)
def test_worked_example(method, expected):
    pair = cells("0-0 0-3 1-1 4-5"), cells("0-0 1-3 2-1 4-6"), set()
    assert symmetrised([pair], method) == [cells(expected)]


some_cells = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=8)


@pytest.mark.parametrize("method", HEURISTICS)
@given(st.lists(st.tuples(some_cells, some_cells, some_cells), min_size=1, max_size=4))
def test_agrees_with_the_naive_version(method, pairs):
    assert symmetrised(pairs, method) == [naive(f, r, method) for f, r, _ in pairs]


def test_shards_and_threads_change_nothing(monkeypatch):
    pairs = [(cells(f"0-0 1-1 {n % 5}-4"), cells("0-0 2-1"), set()) for n in range(30)]
    whole = symmetrised(pairs, "grow-diag-final")
    monkeypatch.setattr(module, "SHARD_CELLS", 7)
    assert symmetrised(pairs, "grow-diag-final", threads=5) == whole
