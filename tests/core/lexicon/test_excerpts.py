from itertools import combinations

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from wordweft.core.corpus.building import build_side
from wordweft.core.lexicon.excerpts import Excerpts
from wordweft.core.words.lines import Lines
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import finish

PIECES = ["a", "Ab", " ", "  ", ",", "'", "é", "语", "\xa0", "\u200b", "\xad", "\u3000", "1.5"]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=3)


@given(texts, st.booleans())
@example(["Yes,  it's so\xadft 语", "", "a\u3000b"], False)
def test_excerpts_are_what_a_side_gives_one_by_one(rows, tokenised):
    side = finish(build_side("s", Lines.of(rows), Tokeniser(tokenised=tokenised)))
    runs = [
        (row, *run)
        for row, length in enumerate(side.lengths)
        for run in combinations(range(length + 1), 2)
    ]
    own, starts, stops = np.array(runs, np.int32).reshape(-1, 3).T
    assert Excerpts(side).around(own, starts, stops - starts) == [side.around(*run) for run in runs]
    assert Excerpts(side).of(own, starts, stops - starts) == [side.around(*run)[1] for run in runs]
