"""Where a pair is to be split: at a sentence of each side, or at any word."""

from itertools import pairwise, product

from PySide6.QtWidgets import QCheckBox

from wordweft.app.project.project import Project
from wordweft.app.workflows import editing
from wordweft.app.workflows.sentences import bounds, marked
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.ui.pages.alignments.edit_dialogs import NOTHING, SplitPairDialog, Word
from wordweft.ui.text import shortened


class SplitSentencesDialog(SplitPairDialog):
    def _fill(self, words: list[Word]) -> None:
        """`words` has the side and the number of the sentence at the cursor."""
        text, ((side, sentence),) = self._session.current.text, words
        segment = marked(text, int(text.rows_of([self._segment.id])[0]))
        self._bounds = {each: bounds(segment, each) for each in SIDES}
        super()._fill([])
        self.any_word = QCheckBox("At any &word")
        self._add("", self.any_word, "For where the end of a sentence was missed.")
        own, other = self._bounds[side], self._bounds[OTHER_SIDE[side]]
        if len(own) <= 2 < len(other):
            side, sentence, own, other = OTHER_SIDE[side], 1, other, own
        if len(own) > 2:
            both = product([own[sentence]] if sentence else own[1:-1], other[1:-1] or other)
            at, nearest = min(both, key=lambda cut: abs(cut[0] * other[-1] - cut[1] * own[-1]))
            self._offer({side: at, OTHER_SIDE[side]: nearest})
        self.any_word.setChecked(len(own) <= 2)
        self.any_word.toggled.connect(lambda: self._offer({s: self.starts[s].key for s in SIDES}))

    def _offer(self, chosen: dict[SideName, int]) -> None:
        for side, box in self.starts.items():
            wording, starts = self._segment.side(side), self._bounds[side]
            titles = {
                start: shortened(wording.part(start, stop).text, 28)
                for start, stop in pairwise(starts)
            }
            titles = (self._tokens(side) if self.any_word.isChecked() else titles) | {
                starts[-1]: NOTHING
            }
            box.offer(titles)
            box.show_value(min(titles, key=lambda start: abs(start - chosen[side])))
        self._show_parts()

    def _change(self, project: Project, row: int) -> None:
        source, target = (box.key for box in self.starts.values())
        self._session.edit(
            "splitting a pair", editing.split_pair(project, row, source, target, True)
        )
