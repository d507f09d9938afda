from wordweft.core.links.links import Link, Links
from wordweft.core.links.symmetrise import symmetrise
from wordweft.core.work import finish

CANDIDATES = Links.of([[Link(0, 0, 0.9), Link(0, 1, 0.5), Link(1, 1, 0.3)], [], [Link(2, 0, 0.6)]])


def test_a_link_must_be_likelier_than_not():
    assert finish(symmetrise(CANDIDATES, "posterior")).tolist() == [True, False, False, True]


def test_the_threshold_trades_recall_for_precision():
    assert finish(symmetrise(CANDIDATES, "posterior", 0.2)).all()
    assert finish(symmetrise(CANDIDATES, "posterior", 0.8)).tolist() == [True, False, False, False]
