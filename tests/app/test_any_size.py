import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from tests.app.projects import PAIRS, plain, trained
from wordweft.app.api import streams
from wordweft.app.project.project import Project
from wordweft.app.storage import chunks
from wordweft.app.storage.contents import peek
from wordweft.app.storage.deferring import stretch_of
from wordweft.app.views.model_tables import direction_of
from wordweft.app.workflows import pipeline
from wordweft.core import cgroups, memory
from wordweft.core.align import aligner, sampling
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@given(st.integers(1, 500), st.integers(1, 500))
def test_a_sample_has_one_pair_of_each_equal_stretch(pairs, count):
    count = min(count, pairs)
    bounds, rows = np.arange(count + 1) * pairs // count, sampling.spread_rows(pairs, count)
    assert ((bounds[:-1] <= rows) & (rows < bounds[1:])).all()


@pytest.fixture
def room_for_six(monkeypatch):
    monkeypatch.setattr(sampling, "STEPS", (3, 5, 9))
    monkeypatch.setattr(aligner, "BATCH_TOKENS", 20)
    monkeypatch.setattr(aligner, "memory_to_train", lambda data: 10**18 * (len(data.corpus) > 6))


@pytest.mark.parametrize("model", ["weft", "ibm3"])
def test_training_that_does_not_fit_takes_a_sample_with_the_checked_pairs(room_for_six, model):
    rows = sampling.spread_rows(len(PAIRS), 5).tolist()
    checked = min(set(range(len(PAIRS))) - {*rows, 3})
    project = wordweft.correct(Project.of(Corpus.of(PAIRS)), checked, [(0, 1)])
    run = trained(model, project).run
    assert "5 of 11 pairs" in run.trained.notices[0].text and run.trained.trained_pairs == 5
    assert np.isnan(run.trained.pair_scores).tolist() == [not source for source, _ in PAIRS]

    rows = sorted([*rows, checked])
    part = Project.of(Corpus.of([PAIRS[row] for row in rows]))
    part = trained(model, wordweft.correct(part, rows.index(checked), [(0, 1)]))
    assert plain(run.trained.links.take(np.array(rows))) == plain(part.run.trained.links)
    rest = wordweft.align(Project.of(Corpus.of(PAIRS)), using=part)
    assert plain(run.trained.links) == plain(rest.run.trained.links)


def test_such_a_run_is_saved_and_replayed(room_for_six, tmp_path):
    wordweft.save_project(project := trained(), tmp_path / "p.weft")
    opened = wordweft.open_project(tmp_path / "p.weft")
    assert plain(opened.run.trained) == plain(project.run.trained)
    rows = sampling.spread_rows(len(PAIRS), 5).tolist()
    again = finish(pipeline.replay(opened, rows[0])).alignment
    assert again.history_of(rows[0]) == project.run.trained.history_of(rows[0]) != []
    with pytest.raises(wordweft.InputError, match="not in it"):
        finish(pipeline.replay(opened, min(set(range(11)) - set(rows))))


def test_memory_that_runs_out_in_training_leads_to_a_smaller_sample(monkeypatch):
    trainer = aligner.trainer_of("weft")

    def train(data, real=trainer.train):
        if len(data.corpus) > 6:
            raise MemoryError
        return real(data)

    monkeypatch.setattr(sampling, "STEPS", (5, 9))
    monkeypatch.setattr(trainer, "train", train)
    assert trained().run.trained.trained_pairs == 5


@pytest.mark.skipif(memory.sys.platform != "linux", reason="cgroups")
@pytest.mark.parametrize(
    ("own", "folder", "limit", "used"),
    [
        ("0::/jobs/one", "jobs", "memory.max", "anon"),
        ("4:memory:/docker/hidden\n1:cpu:/", "memory", "memory.limit_in_bytes", "total_rss"),
    ],
)
def test_the_cap_of_any_group_above_counts(tmp_path, monkeypatch, own, folder, limit, used):
    (tmp_path / folder).mkdir()
    (tmp_path / "own").write_text(own, "ascii")
    (tmp_path / folder / limit).write_text(str(10**12 + 5000), "ascii")
    (tmp_path / folder / "memory.stat").write_text(f"file 99\n{used} {10**12}\n", "ascii")
    monkeypatch.setattr(cgroups, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(cgroups, "CGROUPS", tmp_path)
    assert memory.available_memory() == 5000


def test_sizes_are_read_as_people_write_them():
    sizes = list(map(memory.size_from_words, ["4G", "1.5 gb", "800M", "1GiB"]))
    assert sizes == [4 * 10**9, 15 * 10**8, 8 * 10**8, 2**30]


def test_any_stretch_of_a_stored_array_is_read_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 16)
    wordweft.save_project(project := trained(), tmp_path / "p.weft")
    expected = project.corpus.source.form_ids.tolist()
    with peek(tmp_path / "p.weft") as stored:
        side = stored.corpus.source
        for span in slice(0, 0), slice(3, 4), slice(4, 8), slice(5, len(expected)):
            assert stretch_of(side, "form_ids", span).tolist() == expected[span]
        assert "form_ids" not in vars(side)


def test_a_stream_answers_each_pair_before_it_takes_the_next(tmp_path):
    wordweft.save_project(project := trained(), tmp_path / "p.weft")
    pairs = [("a big house.", "ein großes Haus."), "a book ||| ein Buch", 7, (["a"], ["ein"])]
    taken = []
    coming = (taken.append(pair) or pair for pair in pairs)
    answers = []
    for answer in wordweft.align_stream(coming, tmp_path / "p.weft"):
        answers.append(answer)
        assert len(taken) == len(answers)
    with pytest.warns(wordweft.NoticeWarning, match="Line 3"):
        assert list(wordweft.align_stream(pairs, project)) == answers
    whole = wordweft.align(wordweft.from_pairs(pairs[:1]), using=project)
    assert answers[0][:3] == (
        ["a", "big", "house", "."],
        ["ein", "großes", "Haus", "."],
        whole.links[0],
    )
    assert answers[1].links == project.links[4] and answers[2] == ([], [], [], 0)


def test_a_stream_takes_its_languages_from_a_model_of_given_tokens():
    given = [("the friend of the man", "l' ami de l' homme"), ("he is in it", "il est dans le")]
    project = wordweft.align(wordweft.from_pairs([[s.split() for s in pair] for pair in given]))
    (answer,) = wordweft.align_stream(iter([("the man", "l'homme")]), project)
    assert answer.target == ["l'", "homme"]


def test_a_stream_tells_only_its_first_faults_one_by_one(monkeypatch):
    monkeypatch.setattr(streams, "FAULTS_TOLD", 2)
    with pytest.warns(wordweft.NoticeWarning) as told:
        assert len(list(wordweft.align_stream(iter(["no bars"] * 5), trained()))) == 5
    assert [str(each.message)[:11] for each in told] == [
        "Line 1: the",
        "Line 2: the",
        "There are 5",
    ]


def test_a_stream_with_its_sides_exchanged_is_told_so():
    with pytest.warns(wordweft.NoticeWarning, match="other way round"):
        assert len(list(wordweft.align_stream((p[::-1] for p in PAIRS), trained()))) == len(PAIRS)


@pytest.mark.parametrize("model", ["weft", "ibm1"])
def test_the_translation_table_is_what_the_window_shows(tmp_path, model):
    project = wordweft.swap_sides(trained(model))
    (path,) = wordweft.export(project, "translation-table", tmp_path / "t.tsv")
    with path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    for side, word in zip(SIDES, ("haus", "house"), strict=True):
        own = [row for row in rows if row[:2] == [side, word]]
        shown = direction_of(project, side).tables.translations(word)
        assert [row[2] for row in own] == list(shown.labels) and own[0][4] == "3"
        assert [float(row[3]) for row in own] == pytest.approx(shown.values, rel=1e-5)
        assert sum(float(row[3]) for row in own) + shown.rest == pytest.approx(1, abs=1e-4)
    wordweft.export(project, "translation-table", path, min_probability=0.5)
    assert len(path.read_bytes().splitlines()) == 1 + sum(float(row[3]) >= 0.5 for row in rows)


def test_wefts_table_is_each_words_share_of_its_links():
    project = trained()
    parameters, tables = project.run.model.parameters, direction_of(project, "target").tables
    source, target = parameters.source.vocabulary.words, parameters.target.vocabulary.words
    counts = {}
    for e, f, weight in zip(*parameters.counts, strict=True):
        if target[f] == "das" and weight:
            counts[source[e]] = counts.get(source[e], 0) + weight
    shown = tables.translations("das")
    expected = {word: count / sum(counts.values()) for word, count in counts.items()}
    assert dict(zip(shown.labels, shown.values, strict=True)) == pytest.approx(expected)
