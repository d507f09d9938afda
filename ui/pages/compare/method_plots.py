"""The methods' perplexity and time against the number of classes."""

from PySide6.QtWidgets import QGridLayout, QWidget

from wordweft.app.views.classes.comparison import Measure, measures, seeded
from wordweft.core.cluster.comparison import Comparison
from wordweft.core.cluster.settings import METHODS
from wordweft.ui.figures.curves import CurvePlot
from wordweft.ui.figures.plot_canvas import Series
from wordweft.ui.widgets.choice import Choice


class MethodPlots(QWidget):
    """Two plots, each of a measure that the user can change."""

    def __init__(self) -> None:
        super().__init__()
        self._comparison = Comparison((), ())
        self.choosers = Choice(), Choice()
        self.plots = CurvePlot("Left plot", "Classes", ""), CurvePlot("Right plot", "Classes", "")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (chooser, plot) in enumerate(zip(self.choosers, self.plots, strict=True)):
            chooser.setAccessibleName(f"{plot.accessibleName()}: what it shows")
            chooser.chosen.connect(self._draw)
            grid.addWidget(chooser, 0, place)
            grid.addWidget(plot, 1, place)
        self.hide()

    def show_comparison(self, comparison: Comparison) -> None:
        self._comparison = comparison
        titles = [measure.title for measure in measures(comparison)]
        after_seconds = titles[titles.index("Seconds") :][:2]  # the first score by tags, if any
        for chooser, usual in zip(self.choosers, (titles[0], after_seconds[-1]), strict=True):
            if chooser.count() != len(titles):
                chooser.offer({title: title for title in titles})
                chooser.show_value(usual)
        self._draw()
        self.show()

    def _draw(self) -> None:
        for chooser, plot in zip(self.choosers, self.plots, strict=True):
            measure = measures(self._comparison)[chooser.currentIndex()]
            plot.set_titles("Classes", measure.title)
            plot.set_series([self._series(method, measure) for method in self._comparison.methods])

    def _series(self, method: str, measure: Measure) -> Series:
        cells = [cell for cell in self._comparison.cells if cell.method == method]
        spread = measure.spread if seeded(self._comparison) else None
        return Series(
            METHODS[method].title,
            [cell.clusterings[0].class_count("source") for cell in cells],
            [measure.value(cell) for cell in cells],
            [spread(cell) for cell in cells] if spread else (),
        )
