"""From a word in any view to everything else that is known of it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.theme import icon
from wordweft.ui.widgets.labels import literal

DESTINATIONS = {
    "lexicon": "Translations of “{}”",
    "classes": "Class of “{}”",
    "alignments": "Sentences with “{}”",
    "tables": "What the model learned of “{}”",
}


def word_menu(parent: QWidget, session: Session, side: SideName, word: str) -> QMenu:
    """A menu that the caller may add to, and then pops up. It deletes itself on closing."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for page, text in DESTINATIONS.items():
        action = menu.addAction(icon(page), literal(text.format(word)))
        action.setStatusTip(f"Go to {PAGES[page].title}")
        action.triggered.connect(
            lambda _=False, page=page: session.go(Place(page, side=side, word=word))
        )
    menu.addSeparator()
    menu.addAction(icon("copy"), "Copy the word", lambda: QApplication.clipboard().setText(word))
    return menu


def show_word_menu(
    parent: QWidget, session: Session, side: SideName, word: str, at: QPoint
) -> None:
    word_menu(parent, session, side, word).popup(at)
