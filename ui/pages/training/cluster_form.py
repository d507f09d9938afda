"""The settings of a clustering."""

from PySide6.QtWidgets import QWidget

from wordweft.core.cluster.settings import (
    FLAT_STARTS,
    METHODS,
    MOST_EFFORT,
    MOST_HELD_OUT,
    ClusterSettings,
)
from wordweft.ui.pages.training.fields import ClassCount, Decimal, Number, Tick
from wordweft.ui.pages.training.settings_form import SettingsForm
from wordweft.ui.widgets.choice import Choice

MOST_COUNT = 1_000_000
MOST_SEED = 2**31 - 1


class ClusterForm(SettingsForm):
    def __init__(self, test_corpus: QWidget) -> None:
        super().__init__()
        self._add_method()
        self._add_words()
        self.held_out = self.add_setting(
            "held_out",
            "Held-out share",
            Decimal(0, MOST_HELD_OUT, 0.05),
            "Pairs kept back to test the classes on: 0.1 is every tenth pair.",
        )
        self.add_row("Test corpus", test_corpus, "Other text to test on, so none is kept back.")
        self.seed = self.add_setting(
            "seed", "Seed", Number(0, MOST_SEED), "The same seed always gives the same classes."
        )

    def show_settings(self, settings: ClusterSettings) -> None:
        super().show_settings(settings)
        method = settings.method
        self.set_help(self.method, METHODS[method].purpose)
        self.set_help(self.flat_start, f"{FLAT_STARTS[settings.flat_start]}.")
        self.set_row_visible(self.effort, method == "annealed")
        self.set_row_visible(self.pure, method == "annealed")
        self.set_row_visible(self.flat_start, method == "flat")
        self.set_row_visible(
            self.target_bigrams, not (settings.monolingual or settings.uses_shapes)
        )
        at_random = method == "annealed" or (method, settings.flat_start) == ("flat", "random")
        self.set_row_visible(self.seed, at_random)

    def _add_method(self) -> None:
        methods = Choice(titles={name: method.title for name, method in METHODS.items()})
        methods.explain({name: method.purpose for name, method in METHODS.items()})
        self.method = self.add_setting("method", "Method", methods, "")
        self.effort = self.add_setting(
            "effort",
            "Effort",
            Decimal(0.05, MOST_EFFORT, 0.5),
            "2 takes twice as long as 1, for slightly better classes.",
        )
        self.pure = self.add_setting(
            "pure",
            "Pure",
            Tick("Ignore spelling"),
            "Aims at perplexity alone. Rare words then land less often with their own kind.",
        )
        starts = Choice(titles={name: name.capitalize() for name in FLAT_STARTS})
        starts.explain(FLAT_STARTS)
        self.flat_start = self.add_setting("flat_start", "Start", starts, "")

    def _add_words(self) -> None:
        self.source_classes = self.add_setting(
            "source_classes", "Source classes", ClassCount(), "How many the source words form."
        )
        self.target_classes = self.add_setting(
            "target_classes", "Target classes", ClassCount(), "How many the target words form."
        )
        self.min_count = self.add_setting(
            "min_count",
            "Least count",
            Number(1, MOST_COUNT),
            "Rarer words do not shape the classes, and are placed afterwards.",
        )
        self.monolingual = self.add_setting(
            "monolingual",
            "Monolingual",
            Tick("Ignore the links"),
            "Each language is grouped on its own, without its translations.",
        )
        self.target_bigrams = self.add_setting(
            "target_bigrams",
            "Target bigrams",
            Tick("Use neighbours too"),
            "Target words are grouped by the words beside them, as well as by their links.",
        )
