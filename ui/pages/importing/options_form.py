"""How the files are to be read. Only the choices that these files offer are shown."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows.editing import splitting_options
from wordweft.core.formats.options import NO_TIER, Choices, ReadOptions
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.ui.asking import choose_file
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.encoder import EncoderSwitch
from wordweft.ui.widgets.form import Advanced, Form
from wordweft.ui.widgets.labels import literal
from wordweft.ui.widgets.layouts import stacked

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese (GB18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)",
    "cp949": "Korean",
    "mac-roman": "Western (old Mac)",
}
SPLITTINGS = {
    "words": "Split into words",
    "characters": "Chinese by character",
    "spaces": "Already split at spaces",
}
PACKED = ".docx", ".odt", ".pdf"  # these have no encoding to choose
PAIRINGS = {
    "paired": "Paired already",
    "running": "Running text",
    "lines": "A sentence a line, unpaired",
}
ICU_CHINESE = {"icu": "Chinese as in 0.1.0"}  # on offer to a project that has it


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.source, self.target = self._box(), self._box(), self._box()
        self.pairing, self.splitting, self.format = self._box(), self._box(), self._box()
        self._pairing, self._anyway = "paired", False  # as asked: a DOCX is running text unasked
        self.encodings = self._box(), self._box()
        self.swap, self.lemmas = self._tick("Swap sides"), self._tick("Align lemmas")
        self.morpheme_tier, self.gloss_tier = self._box(), self._box()
        self.morphemes = self._tick("Align morphemes")
        self.keep_case = self._tick("Keep apart")
        self.encoder = EncoderSwitch("Use it")
        self.encoder.chosen.connect(self.changed)
        self.word_characters = QLineEdit(placeholderText="such as ' - =")
        self.word_characters.textEdited.connect(self.changed)
        self.languages = QLineEdit(placeholderText="such as en,fr")
        self.languages.editingFinished.connect(self._name_languages)
        self.ids = button("")
        self.ids.clicked.connect(self._choose_ids)
        self._ids: str | None = None
        self.form, self.advanced = Form(), Advanced()
        self._lay_out()
        self._withheld: set[QWidget] = set()
        self._origin = Document(tokenised=False)
        self.shown_options = ReadOptions()  # before the user touched them

    def offer(self, part: Literal["all", "reading", "splitting"]) -> None:
        """A project's documents are each read their own way, but all split alike."""
        splitting: set[QWidget] = {self.lemmas, self.morphemes, self.keep_case}
        splitting |= {self.word_characters, self.languages}
        reading = {*self.form.fields, *self.advanced.form.fields} - splitting - {self.splitting}
        self._withheld = {"all": set(), "reading": splitting, "splitting": reading}[part]
        self.advanced.toggle.setChecked(part == "splitting")
        self.advanced.toggle.setVisible(part != "splitting")

    def reset(self, files: int) -> None:
        """For that many files, of which nothing is known yet."""
        self._set_ids(None)
        self._pairing, self._anyway = "paired", False
        self.show_origin(Document(files=("",) * files, tokenised=False))

    def ask_for_pairing(self) -> None:
        self._pairing = "running"
        self.pairing.show_value(self._pairing)
        self.changed.emit()

    def pair_anyway(self) -> None:
        self._anyway = True
        self.changed.emit()

    def show_choices(self, choices: Choices) -> None:
        options = self.options()
        origin = Document(files=self._origin.files, options=options, tokenised=options.tokenised)
        self.show_origin(replace(origin, choices=choices))

    def show_splitting_of(self, project: Project) -> None:
        options, text = splitting_options(project), project.text
        choices = Choices(has_lemmas=text.has_lemmas, has_morphemes=text.has_morphemes)
        self.languages.setModified(False)
        self.show_origin(Document(options=options, tokenised=options.tokenised, choices=choices))
        self._show_rows({self.word_characters: True, self.languages: True})

    def options(self) -> ReadOptions:
        """What one document settled by itself is not forced on the others."""
        encodings, origin = [box.key or "" for box in self.encodings], self._origin
        asked, found = origin.options, origin.choices
        columns, sheet = (self.source.key, self.target.key), self.sheet.key
        if columns == (found.source, found.target) and all(columns):
            columns = asked.source, asked.target
        morphemes, glosses = self.morpheme_tier.key, self.gloss_tier.key
        came_split = origin.tokenised and not asked.tokenised
        return ReadOptions(
            format=self.format.key,
            encoding=",".join(encodings) if any(encodings) else None,
            source=columns[0],
            target=columns[1],
            sheet=asked.sheet if sheet == found.sheet else sheet,
            tokenised=self.splitting.key == "spaces" and not came_split,
            keep_case=self.keep_case.isChecked(),
            word_characters=self.word_characters.text().replace(" ", ""),
            split_characters=self.splitting.key == "characters",
            icu_chinese=self.splitting.key == "icu",
            languages=self.languages.text().strip() or None,
            lemmas=self.lemmas.isChecked(),
            morpheme_tier=asked.morpheme_tier if morphemes == found.morpheme_tier else morphemes,
            gloss_tier=asked.gloss_tier if glosses == found.gloss_tier else glosses,
            morphemes=self.morphemes.isChecked(),
            ids=self._ids,
            swap=self.swap.isChecked(),
            documents=self._pairing != "paired",
            sentence_per_line=self._pairing == "lines",
            pair_anyway=self._anyway,
            encoder=self.encoder.value,
        )

    def show_origin(self, origin: Document) -> None:
        """Show the options that were asked for, and what the files made of the automatic ones."""
        self._origin = origin
        with QSignalBlocker(self):
            self._show_choices(origin)
            self._show_pairing(origin.options)
            self._show_splitting(origin)
            self._show_encodings(origin)
            found = FORMATS[origin.format].title if origin.format else ""
            titles = [(name, kind.title) for name, kind in FORMATS.items() if name != RUNNING_TEXT]
            _fill(self.format, [_automatic(found), *titles], origin.options.format)
            self.swap.setChecked(origin.options.swap)
            self.encoder.show_value(origin.options.encoder)
        choices, is_raw = origin.choices, not origin.tokenised
        has_tiers = choices.gloss_tier is not None
        has_encoding = not origin.files or any(
            Path(f).suffix.lower() not in PACKED for f in origin.files
        )
        self._show_rows(
            dict.fromkeys((self.swap, self.format, self.keep_case), True)
            | {self.pairing: not has_tiers or origin.options.documents}
            | dict.fromkeys((self.morpheme_tier, self.gloss_tier), has_tiers)
            | {self.morphemes: choices.has_morphemes or origin.options.morphemes}
            | {self.ids: not origin.options.documents or self._ids is not None}
            | {self.encoder: origin.options.documents}
            | dict.fromkeys((self.source, self.target), bool(choices.columns))
            | dict.fromkeys((self.word_characters, self.languages), is_raw)
            | {self.sheet: len(choices.sheets) > 1, self.lemmas: choices.has_lemmas}
            | {self.encodings[0]: origin.format != "spreadsheet" and has_encoding}
            | {self.encodings[1]: len(origin.files) > 1 and has_encoding}
        )
        self.shown_options = self.options()

    def _show_rows(self, wanted: dict[QWidget, bool]) -> None:
        for field, shown in wanted.items():
            form = self.form if field.parent() is self.form else self.advanced.form
            form.set_row_visible(field, shown and field not in self._withheld)

    def _show_choices(self, origin: Document) -> None:
        choices, options = origin.choices, origin.options
        _fill(self.sheet, [(name, name) for name in choices.sheets], choices.sheet or options.sheet)
        columns = [(name, name) for name in choices.columns]
        _fill(self.source, columns, choices.source or options.source)
        _fill(self.target, columns, choices.target or options.target)
        tiers = [(NO_TIER, "None"), *columns]
        _fill(self.morpheme_tier, tiers, choices.morpheme_tier)
        _fill(self.gloss_tier, tiers, choices.gloss_tier)
        self.lemmas.setChecked(options.lemmas)
        self.morphemes.setChecked(options.morphemes)

    def _show_pairing(self, options: ReadOptions) -> None:
        shown = (
            "lines" if options.sentence_per_line else "running" if options.documents else "paired"
        )
        implied = options.documents and self._pairing == "paired"
        _fill(self.pairing, list(PAIRINGS.items())[implied:], shown)

    def _show_splitting(self, origin: Document) -> None:
        options = origin.options
        unsplit = "characters" if options.split_characters else "words"
        is_old = options.icu_chinese and self.languages not in self._withheld
        ways, unsplit = (SPLITTINGS | ICU_CHINESE, "icu") if is_old else (SPLITTINGS, unsplit)
        _fill(self.splitting, ways.items(), "spaces" if origin.tokenised else unsplit)
        self.splitting.setEnabled(not (origin.format and FORMATS[origin.format].tokenised))
        self.keep_case.setChecked(options.keep_case)
        if self.word_characters.text().replace(" ", "") != options.word_characters:
            self.word_characters.setText(options.word_characters)
        if not self.languages.isModified():
            self.languages.setText(options.languages or "")

    def _name_languages(self) -> None:
        if self.languages.isModified():
            self.languages.setModified(False)
            self.changed.emit()

    def _show_encodings(self, origin: Document) -> None:
        asked = (origin.options.encoding or "").split(",")
        found = [*origin.encodings, "", ""]
        for box, name, guess in zip(self.encodings, (asked[0], asked[-1]), found, strict=False):
            known = ENCODINGS | ({name: name} if name and name not in ENCODINGS else {})
            _fill(box, [_automatic(guess), *known.items()], name or None)

    def _choose(self) -> None:
        if self.sender() is self.pairing:
            self._pairing = self.pairing.key
        if self.sender() in (self.sheet, self.format):  # another of these has other columns
            for box in self.source, self.target, self.morpheme_tier, self.gloss_tier:
                box.show_value(None)
        self.changed.emit()

    def _choose_ids(self) -> None:
        path = None if self._ids else choose_file(self, "A file with a label for each pair")
        if path or self._ids:
            self._set_ids(str(path) if path else None)
            self.changed.emit()

    def _set_ids(self, name: str | None) -> None:
        self._ids = name
        self.ids.setText(literal(f"Remove {Path(name).name[:18]}") if name else "Choose a file…")

    def _box(self) -> Choice:
        box = Choice(letters=18)
        box.setPlaceholderText("Choose…")
        box.chosen.connect(self._choose)
        return box

    def _tick(self, text: str) -> QCheckBox:
        tick = QCheckBox(text)
        tick.toggled.connect(self.changed)
        return tick

    def _lay_out(self) -> None:
        field: QWidget
        for name, field, help_text in (
            ("Sheet", self.sheet, "The sheet that holds the sentences."),
            ("Source", self.source, "The language, column or tier to align from."),
            ("Target", self.target, "Its translation."),
            ("Morphemes", self.morpheme_tier, "The tier that cuts its words into morphemes."),
            ("Glosses", self.gloss_tier, "The tier that glosses them."),
            ("Units", self.morphemes, "Link each morpheme of a word by itself."),
            ("Sides", self.swap, "Exchange source and target."),
            ("Sentences", self.pairing, "Running text is split and paired."),
            ("Encoder", self.encoder, "Pairs common languages better, but slowly."),
            ("Words", self.splitting, "The preview boxes each word."),
            ("Lemmas", self.lemmas, "Count all the forms of a word together, and still show them."),
            ("Encoding", self.encodings[0], "Change it if letters look wrong."),
            ("Second file", self.encodings[1], "The encoding of the second file."),
            ("Format", self.format, "How the pairs are laid out."),
        ):
            self.form.add_row(name, field, help_text)
        for name, field, help_text in (
            (
                "Letters",
                self.word_characters,
                "Signs that are part of a word, such as the apostrophe of a glottal stop.",
            ),
            ("Languages", self.languages, "Whose rules split each side: French cuts l'homme."),
            ("Capitals", self.keep_case, "Treat The and the as two words."),
            ("Labels", self.ids, "A name for each pair, a line each, such as a Bible's vref.txt."),
        ):
            self.advanced.form.add_row(name, field, help_text)
        for form in self.form, self.advanced.form:
            form.widen_names(self.fontMetrics().horizontalAdvance("Second file") + 4)
        self.setLayout(stacked(self.form, self.advanced, None))
        self.setContentsMargins(0, 0, 10, 0)


def _automatic(found: str) -> tuple[None, str]:
    return None, f"Auto: {found}" if found else "Automatic"


def _fill(box: Choice, entries: Iterable[tuple[str | None, str]], key: str | None) -> None:
    box.offer(dict(entries))
    box.show_value(key)
