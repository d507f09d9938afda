import pytest
from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QListView, QSpinBox, QWidget

from tests.ui.driving import settle
from wordweft.ui.figures import plot_canvas
from wordweft.ui.figures.curves import CurvePlot
from wordweft.ui.window.about import UnexpectedError


class Resizing:
    def resizeEvent(self, event):
        raise KeyError("resize")


class Broken(Resizing, QWidget):
    """A new class, which does nothing to be guarded."""

    poked = Signal()

    def showEvent(self, event):
        raise KeyError("show")

    def sizeHint(self) -> QSize:
        raise KeyError("size")

    def paintEvent(self, event):
        painter = QPainter(self)
        raise KeyError("paint" if painter.isActive() else "no painter")

    def own(self):
        raise KeyError("own")


def names(faults):
    return {error.args[0] for _, error, _ in faults}


def test_a_new_widget_is_guarded_and_its_faults_are_seen(qtbot):
    widget = Broken()
    with qtbot.captureExceptions() as faults:
        widget.show()
        widget.grab()
        assert widget.sizeHint() == QSize()
        widget.hide()
    assert names(faults) == {"resize", "show", "size", "paint"}
    assert not widget.paintingActive()
    with pytest.raises(KeyError):  # a method that is not Qt's raises as ever
        widget.own()


def test_so_are_slots_models_and_classes_that_are_no_qobject(qtbot):
    class Model(QAbstractListModel):
        def rowCount(self, parent=None) -> int:
            return 2

        def data(self, index, role=None):
            raise KeyError("data")

    class Engine(QIconEngine):
        def paint(self, *_):
            raise KeyError("icon")

    widget, view, picture = Broken(), QListView(), QPixmap(8, 8)
    with qtbot.captureExceptions() as faults:
        widget.poked.connect(widget.own)
        widget.poked.emit()
        QTimer.singleShot(0, lambda: {}["timer"])
        settle()
        view.setModel(Model(view))
        view.grab()
        view.setModel(None)
        with QPainter(picture) as painter:
            QIcon(Engine()).paint(painter, QRect(0, 0, 8, 8))
    assert names(faults) == {"own", "timer", "data", "icon"}


def test_so_is_our_code_that_pyqtgraph_calls(qtbot, monkeypatch):
    plot = CurvePlot("Plot", "x", "y")
    monkeypatch.setattr(plot_canvas._Axis, "tickValues", lambda *_: {}["ticks"])
    with qtbot.captureExceptions() as faults:
        plot.grab()
    assert names(faults) == {"ticks"}


def test_an_override_serves_as_a_slot_of_a_signal_with_more_arguments(qtbot):
    class Asking(QDialog):
        def accept(self):
            self.setResult(7)

    dialog, box = Asking(), QSpinBox()
    box.valueChanged.connect(dialog.accept, Qt.ConnectionType.DirectConnection)
    box.setValue(3)
    assert dialog.result() == 7


def test_each_fault_is_shown_and_logged_once(window, monkeypatch, capsys):
    monkeypatch.setattr("sys.excepthook", lambda _, error, __: window.report_unexpected(error))
    widget = Broken(window)
    widget.show()
    for _ in range(3):
        widget.repaint()
        settle()
    widget.hide()
    [dialog] = window.findChildren(UnexpectedError)
    assert dialog.isVisible()
    for told in dialog.details.toPlainText(), capsys.readouterr().err:
        assert told.count("KeyError: 'paint'") == told.count("KeyError: 'show'") == 1
    dialog.reject()
