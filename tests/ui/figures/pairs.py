from wordweft.core.links.links import POSSIBLE, Link
from wordweft.ui.figures.pair import AlignedPair

CHINESE = AlignedPair(
    ["I", "like", "<b>", "Monday"],
    ["我", "喜欢", "星期一"],
    [Link(0, 0), Link(1, 1, 0.6, POSSIBLE), Link(3, 2, 0.9)],
    source_classes=[0, 1, -1, 2],
)
ARABIC = AlignedPair(["the", "big", "house"], ["البيت", "الكبير"], [Link(1, 1), Link(2, 0)])
LONG = AlignedPair(
    [f"word{n}" for n in range(120)],
    [f"mot{n}" for n in range(120)],
    [Link(n, n) for n in range(120)],
)


def shown(qtbot, view, pair=None):
    qtbot.addWidget(view)
    view.resize(600, 400)
    if pair:
        view.set_pair(pair)
    with qtbot.waitActive(view):
        view.show()
        view.activateWindow()
    return view
