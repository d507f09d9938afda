"""From a word in any view to everything else that is known of it."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.icons import icon
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.labels import literal

DESTINATIONS = {
    "lexicon": "Translations of “{}”",
    "classes": "Class of “{}”",
    "alignments": "Sentences with “{}”",
    "tables": "What the model learned of “{}”",
}


def add_word_actions(menu: QMenu, session: Session, side: SideName, word: str) -> None:
    for page, text in DESTINATIONS.items():
        place = Place(page, side=side, word=word)
        menu.addAction(icon(page), literal(text.format(word)), partial(session.go, place))
    menu.addAction(icon("copy"), "Copy the word", lambda: QApplication.clipboard().setText(word))
    menu.addSeparator()


def add_word_menu(menu: QMenu, session: Session, side: SideName, word: str) -> None:
    """The same in a submenu, for a place that has several words."""
    add_word_actions(menu.addMenu(literal(f"“{word}”")), session, side, word)
