"""The list of templates: each with its small matrix, its classes and an example."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from wordweft.app.views.classes.view import SideClasses
from wordweft.app.views.lexicon.templates import FoundTemplates
from wordweft.ui.pages.templates.cells import (
    BothSides,
    BothSidesDelegate,
    Thumbnail,
    ThumbnailDelegate,
    give_two_lines,
)
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.widgets.tokens import Tokens

WORDS_IN_A_LINE: Final = 8  # shared among a side's classes
MOST_FOR_A_CLASS: Final = 3
WORDS_IN_A_TIP: Final = 10
LINKS: Final = "Source words run down and target words across. A filled cell is a link."
EXAMPLE: Final = "Its commonest phrase pair; or the commonest with the word, if you ask for one."
CLASSES: Final = (
    "Source above, target below. A class shows your name for it, or its commonest words."
)


class TemplateTable(TableView):
    def __init__(self) -> None:
        super().__init__("Templates", "Finding templates…")
        give_two_lines(self)

    def show_found(self, found: FoundTemplates) -> None:
        template, view = lru_cache(maxsize=256)(found.templates.template), found.classes

        def matrix(row: int) -> Thumbnail:
            shown = template(row)
            return Thumbnail(len(shown.source_classes), len(shown.target_classes), shown.links)

        def classes(row: int) -> BothSides:
            source, target = template(row).source_classes, template(row).target_classes
            return BothSides(_chips(view.source, source), _chips(view.target, target))

        def told(row: int) -> str:
            sketches = found.classes_of(row)
            return "\n".join(
                f"{side.capitalize()} {view.side(side).sketch(number, WORDS_IN_A_TIP)}"
                for side, number in sketches
            )

        def example(row: int) -> BothSides:
            return BothSides(
                Tokens(template(row).source_example), Tokens(template(row).target_example)
            )

        counts = found.templates.counts
        self.empty_text = "No template fits. Lower the count, or change the other filters."
        columns = [
            Column("Count", counts.__getitem__, ",", "How often it is met.", sort_key=counts),
            Column("Links", matrix, help=LINKS, delegate=ThumbnailDelegate, width=64),
            Column("Classes", classes, help=CLASSES, tooltip=told, delegate=BothSidesDelegate),
            Column("Example", example, help=EXAMPLE, delegate=BothSidesDelegate, width=230),
        ]
        self.set_table(columns, len(found.templates))


def _chips(classes: SideClasses, numbers: Sequence[int]) -> Tokens:
    each = min(max(WORDS_IN_A_LINE // len(numbers), 1), MOST_FOR_A_CLASS)
    return Tokens([classes.sketch(number, each) for number in numbers], classes=numbers)
