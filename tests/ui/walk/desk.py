"""The walker's files, and its answers to file dialogs and questions."""

import re
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox

import wordweft
from tests.core.encoder.tiny import write_model
from tests.core.formats.glossed import TOOLBOX
from tests.core.formats.prose.making import docx, run
from tests.core.formats.saving import lines, put
from wordweft.app.sample import SAMPLE

HEADINGS, *ROWS = (line.split("\t") for line in SAMPLE.read_text("utf-8").splitlines())
ARABIC = ["ذهب الولد إلى المدرسة.", "The boy went to school."]  # model-written
LONG = ["".join(row[0] for row in ROWS[:6]), " ".join(row[1] for row in ROWS[:6])]
CORPORA = {
    ("corpus.tsv",): 8,
    ("zh.docx", "en.txt"): 4,
    ("glossed.txt",): 1,
    ("en.txt",): 0.5,
}
FOR_TITLE = {  # by a word in the title of a file dialog
    "add documents": "more.tsv",
    "revised": "revised.tsv",
    "project": "*.weft",
    "model": "*.weft",
    "links": "links.txt",
    "classes": "words.classes",
    "dictionary": "terms.tsv",
    "glossary": "terms.tsv",
    "word list": "words.txt",
    "label": "labels.txt",
    "test corpus": "more.tsv",
    "translations": "zh.docx",
}


def _table(rows):
    fielded = ([*row, ("talk", "story", "news")[len(row[1]) % 3]] for row in rows)
    return lines(map("\t".join, [[*HEADINGS, "genre"], *fielded]))


def _paragraphs(side, size, gap):
    return [gap.join(row[side] for row in ROWS[at : at + size]) for at in range(0, 120, size)]


class Desk:
    def __init__(self, folder, chance, session, monkeypatch):
        self.folder, self.chance, self.session = Path(folder), chance, session
        self.asked = {}  # each path that is yet to be written, with what it is for and its time
        (self.folder / "documents").mkdir()
        self.encoder = write_model(self.folder / "encoder")
        files = {
            "corpus.tsv": _table([*ROWS[:148], ARABIC, LONG]),
            "more.tsv": _table(ROWS[200:230]),
            "revised.tsv": _table(ROWS[5:160]),
            "documents/one.tsv": _table(ROWS[300:360]),
            "documents/two.tsv": _table(ROWS[360:400]),
            "zh.docx": docx("".join(f"<p>{run(escape(p))}</p>" for p in _paragraphs(0, 4, ""))),
            "en.txt": "\n\n".join(_paragraphs(1, 5, " ")),
            "glossed.txt": TOOLBOX,
            "words.classes": "the\t2\na\t2\ni\t3\n我\t2\n他\t3\n",
            "terms.tsv": "茶\ttea\n火车\ttrain\n我\tI\n",
            "words.txt": "明天上午\ngoing to\n",
            "labels.txt": lines(f"MRK {n // 50 + 1}:{n % 50 + 1}" for n in range(150)),
        }
        put(self.folder, files)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", self._files)
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._file)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._destination)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", self._directory)
        monkeypatch.setattr(QMessageBox, "exec", lambda box: chance.choice(box.buttons()).click())

    def corpus(self):
        [names] = self.chance.choices(list(CORPORA), list(CORPORA.values()))
        return [self.folder / name for name in names]

    def newly_written(self):
        """The titles of the dialogs whose files have come since it was last asked."""
        come = [path for path, (_, before) in self.asked.items() if _time_of(path) != before]
        return [self.asked.pop(path)[0] for path in come]

    def _files(self, _, title, *__):
        is_new = title.startswith("Open")
        return list(map(str, self.corpus() if is_new else [self._path_for(title)])), ""

    def _file(self, _, title, *__):
        return str(self._path_for(title)), ""

    def _path_for(self, title):
        """Usually a file of the right kind, and now and then any file at all."""
        title, project = title.lower(), self.session.project
        pattern = next((p for word, p in FOR_TITLE.items() if word in title), "corpus.tsv")
        if self.chance.random() < 0.1:
            pattern = "*"
        elif "colleague" in title:
            return self._colleagues_work(project)
        elif pattern == "links.txt":
            put(self.folder, {pattern: "0-0 1-1\n" + "\n" * (len(project.text) - 1)})
        return self.chance.choice(sorted(self.folder.glob(pattern)) or self.corpus())

    def _colleagues_work(self, project):
        """The same text, in which a few pairs are checked with other links."""
        for row in self.chance.choices(range(len(project.text)), k=8):
            pair = project.text[row]
            if pair.source.tokens and pair.target.tokens:
                links = [(0, self.chance.randrange(len(pair.target.tokens)))]
                project = wordweft.correct(project, row, links)
        (path := self.folder / "ana.weft-returned").unlink(missing_ok=True)
        wordweft.save_project(project, path)
        return path

    def _directory(self, _, title, *__):
        return str(self.encoder if "encoder" in title else self.folder / "documents")

    def _destination(self, _, title, suggested, filters):
        name = Path(suggested)
        if suffixes := re.findall(r"\*(\.\w+)", filters):
            name = name.with_suffix(self.chance.choice(suffixes))
        path = self.folder / f"{self.chance.randrange(3)}-{name.name[-40:]}"
        self.asked[path] = (title, name), _time_of(path)
        return str(path), ""


def _time_of(path):
    return path.exists() and path.stat().st_mtime_ns
