from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordweft
from tests.app.inflected import with_links_in_order
from tests.app.projects import PAIRS, plain, trained
from wordweft.app.project import recounting
from wordweft.app.project.history import Step
from wordweft.app.project.project import Project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.views.lexicon.translations import EntryFinder
from wordweft.app.workflows import editing, pipeline, writing
from wordweft.app.workflows.narrowing import narrowed
from wordweft.core.corpus.annotations import Field
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.messages import InputError
from wordweft.core.ragged import Texts
from wordweft.core.text.text import Text
from wordweft.core.work import finish

WORDS = st.sampled_from(["the", "The", "book", "Haus", "ist", "quagga", "straße", "STRASSE", "."])
SENTENCES = st.lists(WORDS, max_size=4).map(" ".join)


@pytest.fixture(autouse=True, scope="module")
def every_batch_is_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wordweft.core.text.text.LARGE_BATCH", 1)
        patch.setattr("wordweft.core.lexicon.counting.TOKENS_PER_SHARD", 30)
        yield


@cache
def start(imported=False):
    text = Project.of(Corpus.of([*PAIRS, ("STRASSE", ""), ("the Book", "das Buch")])).text
    parts = Field("part", Texts.of("ab"[row % 4 == 0] for row in range(len(text))))
    project = Project(Text.of(replace(text.whole, metadata=(parts,)), text.splitting))
    return with_links_in_order(project) if imported else trained(project=project)


def contents(lexicon):
    words = [(side.words, plain(side.counts)) for side in lexicon.corpus.sides]
    return words, plain(replace(lexicon, corpus=None))


def counted_afresh(project):
    corpus = project.text.take(np.arange(len(project.text))).corpus
    assert plain(project.corpus) == plain(corpus) or len(project.text.pieces) == 1
    links = CountedLinks.of(project.links, project.counted_in_view)
    return contents(finish(build_lexicon(corpus, links, threads=1)))


def changed(project, draw):
    row, side = draw(st.integers(0, len(project.text) - 1)), draw(st.sampled_from(SIDES))
    review, run = project.review(row), project.run

    def relinked():
        links = finish(pipeline.relink(run, "posterior", draw(st.sampled_from([0.1, 0.9]))))
        return project.renewing(replace(run, links=links))

    def corrected():
        if not project.text.two_sided[row]:
            return project
        verdict = draw(st.sampled_from(["sure", "none"]))
        return project.with_review(row, review.corrected(0, 0, verdict))

    changes = {
        "retype": lambda: editing.set_text(project, row, side, draw(SENTENCES)),
        "add": lambda: editing.insert_pair(project, row, draw(SENTENCES), draw(SENTENCES)),
        "remove": lambda: editing.delete_pair(project, row),
        "merge": lambda: editing.merge_pairs(project, row),
        "exclude": lambda: project.with_review(row, replace(review, excluded=not review.excluded)),
        "correct": corrected,
        "catch up": lambda: finish(pipeline.caught_up(project)),
        "swap": project.swapped,
        "narrow": lambda: narrowed(project.widened, f"part={draw(st.sampled_from('ab'))}"),
        "relink": relinked,
        "run": lambda: trained("ibm1", project),
        "keep case": lambda: wordweft.retokenise(project, keep_case=True),
    }
    with suppress(InputError):
        return changes[draw(st.sampled_from(list(changes)))]()
    return project


@settings(max_examples=60)
@given(st.booleans(), st.data())
def test_any_changes_give_exactly_the_lexicon_of_a_fresh_count(imported, data):
    project, finder = start(imported), EntryFinder()
    for _ in range(8):
        before, project = project, changed(project, data.draw)
        assert contents(finish(finder.count(project))) == counted_afresh(project)
        if data.draw(st.integers(0, 4)) == 4:
            project = Step.between("", before, project).undone(project)
            assert contents(finish(finder.count(project))) == counted_afresh(project)


def test_saved_counts_are_used_after_edits_and_swapping_but_not_for_other_links(
    tmp_path, monkeypatch
):
    edited = wordweft.set_text(start(), 1, "source", "a quagga").swapped()
    finish(writing.save(edited, tmp_path / "a.weft"))
    _, project = finish(ProjectFile.open(tmp_path / "a.weft"))
    rows, count = [], recounting.count_pairs
    monkeypatch.setattr(
        recounting, "count_pairs", lambda *given: rows.append(len(given[2].rows)) or count(*given)
    )
    assert contents(finish(recounting.lexicon_of(project))) == counted_afresh(project)
    assert sum(rows) == 2  # the pair as it was, and as it is

    first, *later = project.run.links.parts
    other = replace(first, alignment=replace(first.alignment, chosen=~first.alignment.chosen))
    links = replace(project.run.links, parts=(other, *later))
    project = project.renewing(replace(project.run, links=links))
    assert contents(finish(recounting.lexicon_of(project))) == counted_afresh(project)
