"""The settings of an alignment: how links are chosen, and how the model is trained."""

from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import LONGEST_PAIR, SYMMETRISATIONS, AlignSettings
from wordweft.ui.pages.training.fields import Budget, Decimal, Number, Tick
from wordweft.ui.pages.training.settings_form import SettingsForm
from wordweft.ui.pages.training.wording import is_textbook
from wordweft.ui.widgets.choice import Choice

MOST_ITERATIONS = 200
STAGES = {
    "Diagonal": "Passes that learn translations, expecting a similar word order.",
    "Word order": "Passes that also learn how the word order differs.",
    "Model 1": "Passes that learn translations alone.",
    "Model 2": "Passes that also learn where translations stand.",
    "HMM": "Passes that also learn how links follow one another.",
    "Model 3": "Passes that also learn how many words each word becomes.",
}


class LinksForm(SettingsForm):
    def __init__(self) -> None:
        super().__init__()
        methods = Choice(titles={name: name for name in SYMMETRISATIONS})
        methods.explain(SYMMETRISATIONS)
        self.method = self.add_setting("symmetrise", "Symmetrisation", methods, "")
        self.threshold = self.add_setting(
            "threshold",
            "Threshold",
            Decimal(0.05, 0.95, 0.05),
            "The confidence that a link needs. Higher gives fewer links, and safer ones.",
        )

    def show_settings(self, settings: AlignSettings) -> None:
        super().show_settings(settings)
        self.method.show_value(settings.method)
        self.set_help(self.method, f"{SYMMETRISATIONS[settings.method]}.")
        self.set_row_visible(self.threshold, settings.method == "posterior")


class AlignForm(LinksForm):
    def __init__(self) -> None:
        super().__init__()
        names = dict.fromkeys(stage for kind in MODELS.values() for stage in kind.stages)
        self.stages = {name: Number(0, MOST_ITERATIONS) for name in names}
        for name, field in self.stages.items():
            self.add_row(name, field, STAGES.get(name, "Passes through the corpus."))
            field.chosen.connect(self._take_schedule)
        self.plain = Tick("No smoothing")
        self.plain.chosen.connect(self._take_plain)
        self.add_row("Plain EM", self.plain, "Exactly as in the textbook. Worse on real text.")
        self.max_length = self.add_setting(
            "max_length",
            "Length limit",
            Number(1, LONGEST_PAIR, " tokens"),
            "A pair with a longer side keeps its row, but gets no links.",
        )
        self.budget = self.add_setting(
            "encoder_budget",
            "Encode",
            Budget(),
            "Fewer is quicker. The encoder reads the pairs that are most in doubt.",
        )

    def show_settings(self, settings: AlignSettings) -> None:
        super().show_settings(settings)
        kind = MODELS[settings.model]
        schedule = dict(zip(kind.stages, settings.schedule or kind.schedule, strict=False))
        for name, field in self.stages.items():
            self.set_row_visible(field, name in schedule)
            field.blockSignals(True)
            field.setMinimum(1 if name == kind.stages[-1] else 0)
            field.blockSignals(False)
            field.show_value(schedule.get(name, 0))
        self.plain.show_value(not settings.smoothing)
        self.set_row_visible(self.plain, is_textbook(settings))
        self.set_row_visible(self.budget, bool(settings.encoder))

    def _take_schedule(self) -> None:
        stages = MODELS[self.settings.model].stages
        self.change(schedule=tuple(self.stages[name].value() for name in stages))

    def _take_plain(self, plain: bool) -> None:
        self.change(smoothing=not plain)
