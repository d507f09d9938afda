"""Random sittings with a project. Each correction keeps its words, or is flagged."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

import wordweft
from tests.app.projects import plain
from wordweft.app.project.history import History, Step
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import pipeline, writing
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")

COMMON = ["the", "The", "of", "well-known", "it's", "a_b", ",", "."]


class Sitting:
    """Most words occur once, so a word's spelling tells which it is, with no help from the code."""

    def __init__(self, seed, folder):
        self.chance, self.folder, self.numbers = random.Random(seed), folder, count()
        self.project = wordweft.align(wordweft.read(self.file(self.pairs(6))), model="ibm1")
        self.file_of_project = finish(writing.save(self.project, folder / "p.weft"))
        self.said = Counter()  # (source word, target word, verdict)
        self.notes = ()
        self.history, self.earlier, self.later = History(), [], []

    def word(self):
        if self.chance.random() < 0.3:
            return self.chance.choice(COMMON)
        return "".join(self.chance.choices("bcdfgklmnprstvaeiou", k=6))

    def sentence(self):
        return " ".join(self.word() for _ in range(self.chance.randint(2, 6)))

    def pairs(self, many):
        return [(self.sentence(), self.sentence()) for _ in range(many)]

    def file(self, pairs):
        path = self.folder / f"{next(self.numbers)}.txt"
        path.write_text("".join(f"{s} ||| {t}\n" for s, t in pairs), encoding="utf-8")
        return path

    def place(self):
        row, side = self.chance.randrange(len(self.project.text)), self.chance.choice(SIDES)
        return row, side, self.project.text[row].side(side).tokens

    def mended(self, text):
        words, at = text.split(" "), self.chance.randrange(text.count(" ") + 1)
        new = [[], [self.word()], [words[at] + "x"], [self.word(), words[at]], [words[at].upper()]]
        words[at : at + 1] = self.chance.choice(new)
        return " ".join(words[::-1] if self.chance.random() < 0.1 else words)

    # Each of these gives the changed project.

    def correct(self):
        row = self.place()[0]
        review, (source, target) = self.project.review(row), self.project.text.wording(row)
        if not source.tokens or not target.tokens:
            return self.project
        i, j = (self.chance.randrange(len(side.tokens)) for side in (source, target))
        if any(own[:2] == (i, j) for own in review.corrections):
            return self.project
        verdict = self.chance.choice(["sure", "possible", "none"])
        self.said = self.said + Counter([named(source.tokens[i], target.tokens[j], verdict)])
        return self.project.with_review(row, review.corrected(i, j, verdict))

    def note(self):
        row, word = self.place()[0], f"<{next(self.numbers)}>"
        review, self.notes = self.project.review(row), (*self.notes, word)
        return self.project.with_review(row, replace(review, note=review.note + word))

    def retype(self):
        row, side, _ = self.place()
        typed = self.mended(self.project.text[row].side(side).text)
        return wordweft.set_text(self.project, row, side, typed)

    def join(self):
        row, side, tokens = self.place()
        at, everywhere = self.chance.randint(0, len(tokens)), self.chance.random() < 0.3
        return wordweft.join_tokens(self.project, row, side, at, at + 2, everywhere=everywhere)

    def cut(self):
        row, side, tokens = self.place()
        at, everywhere = self.chance.randrange(len(tokens) or 1), self.chance.random() < 0.3
        pieces = [part for token in tokens[at : at + 1] for part in (token[:2], token[2:])]
        return wordweft.split_token(self.project, row, side, at, pieces, everywhere=everywhere)

    def split(self):
        places = self.chance.randint(0, 3), self.chance.randint(0, 3)
        return wordweft.split_pair(self.project, self.place()[0], *places)

    def merge(self):
        return wordweft.merge_pairs(self.project, self.place()[0])

    def insert(self):
        return wordweft.insert_pair(self.project, self.place()[0], *self.pairs(1)[0])

    def delete(self):
        return wordweft.delete_pair(self.project, self.place()[0])

    def retokenise(self):
        options = {
            "word_characters": self.chance.choice(["", "_", "-'"]),
            "keep_case": self.chance.random() < 0.3,
            "tokenised": self.chance.random() < 0.3,
        }
        return wordweft.retokenise(self.project, **options)

    def swap(self):
        self.said = Counter({(t, s, verdict): n for (s, t, verdict), n in self.said.items()})
        return wordweft.swap_sides(self.project)

    def add(self):
        return wordweft.add(self.project, self.file(self.pairs(2)))

    def revise(self):
        document, text = self.chance.choice(self.project.documents), self.project.text
        own = [text[row] for row in range(len(text)) if text[row].document == document.number]
        pairs = [(self.mended(s.source.text), s.target.text) for s in own[:2]]
        pairs += [*self.pairs(1), *((s.source.text, s.target.text) for s in own[3:])]
        return wordweft.replace_document(self.project, document.name, self.file(pairs))

    def remove(self):
        return wordweft.remove_document(
            self.project, self.chance.choice(self.project.documents).name
        )

    def change(self, name):
        before = self.project, self.said, self.notes
        with suppress(wordweft.InputError):
            self.project = getattr(self, name)()
        if not (step := Step.between(name, before[0], self.project)).is_empty:
            self.history.record(step)
            self.earlier, self.later = [*self.earlier, before], []

    def travel(self, back):
        source, sink = (self.earlier, self.later) if back else (self.later, self.earlier)
        if source:
            sink.append((self.project, self.said, self.notes))
            expected, self.said, self.notes = source.pop()
            turn = self.history.undo().undone if back else self.history.redo().redone
            self.project = finish(pipeline.caught_up(turn(self.project)))
            assert as_seen(self.project) == as_seen(expected)

    def save(self, reopen):
        finish(self.file_of_project.save(self.project))
        file, again = finish(ProjectFile.open(self.file_of_project.path))
        assert plain(again) == plain(self.project)
        if reopen:
            self.file_of_project, self.project = file, again
            self.history, self.earlier, self.later = History(), [], []

    def check(self):
        project, flagged = self.project, wordweft.flagged(self.project)
        standing, excused = Counter(), Counter()
        for row, review in project.reviews.items():
            source, target = (side.tokens(row) for side in project.corpus.sides)
            own = Counter(
                named(source[i], target[j], verdict) for i, j, verdict in review.corrections
            )
            standing += own
            excused += Counter(named(f.source, f.target, f.verdict) for f in review.flags)
            assert review.flags or not own - self.said, "a correction moved in silence"
        orphans = [
            r for id, r in project.edits.reviews.items() if project.text.rows_of([id])[0] < 0
        ]
        assert len(orphans) == sum(item["row"] is None for item in flagged)
        for review in orphans:
            source, target = (side.tokens for side in review.wording)
            excused += Counter(named(source[i], target[j], v) for i, j, v in review.corrections)
            excused += Counter(named(f.source, f.target, f.verdict) for f in review.flags)
        assert not self.said - standing - excused, "a correction was lost in silence"
        notes = "".join(
            [*(r.note for r in project.reviews.values()), *(f["work"] for f in flagged)]
        )
        assert all(notes.count(note) == 1 for note in self.notes)
        assert not len(project.own_links.missing)
        for row in range(len(project.text)):
            source, target = (side.tokens for side in project.text.wording(row))
            assert [tuple(side.tokens(row)) for side in project.corpus.sides] == [source, target]
            assert project.links[row] == project.links_in(row)
            assert all(i < len(source) and j < len(target) for i, j, *_ in project.links[row])


def named(source, target, verdict):
    return source.lower(), target.lower(), verdict


def as_seen(project):
    rows = range(len(project.text))
    pairs = [(project.text[row][:6], project.links_in(row)) for row in rows]
    return pairs, project.reviews, project.documents, project.text.splitting


CHANGES = ["correct"] * 6 + ["retype"] * 3
CHANGES += [
    "note",
    "join",
    "cut",
    "split",
    "merge",
    "insert",
    "delete",
    "retokenise",
    "swap",
    "add",
    "revise",
    "remove",
]


@pytest.mark.parametrize("seed", range(12))
def test_every_correction_is_on_the_same_words_or_flagged(seed, tmp_path):
    sitting = Sitting(seed, tmp_path)
    for _ in range(80):
        if (lot := sitting.chance.random()) < 0.75:
            sitting.change(sitting.chance.choice(CHANGES))
        elif lot < 0.92:
            sitting.travel(back=lot < 0.87)
        else:
            sitting.save(reopen=lot > 0.97)
        sitting.check()
    assert sitting.said and sitting.project.text.is_edited
