"""A project's life with an encoder, which is a tiny one here."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

import wordweft
from tests.core.encoder import tiny
from wordweft.app.views.pairs.explaining import explain_pair
from wordweft.app.workflows import encoder, pipeline
from wordweft.core.align import encoding
from wordweft.core.align.active_learning import teaching_values
from wordweft.core.align.model import no_rows
from wordweft.core.encoder import matching, network
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
WORDS = list(zip(tiny.KNOWN.split()[::2], tiny.KNOWN.split()[1::2], strict=True))


def shuffled_pairs(count, seed=0):
    """In any word order, so that the counts of a few pairs cannot align them."""
    random = np.random.default_rng(seed)
    chosen = [random.permutation(len(WORDS))[: random.integers(5, 9)] for _ in range(count)]
    return [
        ([WORDS[n][0] for n in own], [WORDS[n][1] for n in random.permutation(own)])
        for own in chosen
    ]


def links(project):
    return [project.links[row] for row in range(len(project.text))]


def share_right(project):
    source, target = project.corpus.sides
    right = sum(
        (source.tokens(row)[link.source], target.tokens(row)[link.target]) in WORDS
        for row, own in enumerate(links(project))
        for link in own
    )
    return right / len(source.form_ids)


def told(project):
    return project.notices_of(project.run)[0].text


@pytest.fixture
def read(monkeypatch):
    """Each pair that the encoder is given."""
    seen, real = [], matching.encode_pairs

    def encode_pairs(net, corpus, rows):
        seen.extend(tuple(side.text(row) for side in corpus.sides) for row in rows)
        return real(net, corpus, rows)

    monkeypatch.setattr(matching, "encode_pairs", encode_pairs)
    return seen


@pytest.fixture
def project(tiny_encoder, read):
    return wordweft.align(wordweft.from_pairs(shuffled_pairs(12)), encoder=tiny_encoder)


def test_it_links_what_the_counts_cannot_and_explains_its_part(project):
    assert share_right(project) > 0.95 > 0.8 > share_right(wordweft.align(project))
    assert np.array_equal(
        project.own_links.pair_scores, wordweft.align(project).own_links.pair_scores
    )
    assert f"tiny, was trusted {project.run.evidence.trust:.0%}. It has read every" in told(project)
    for each in project, wordweft.swap_sides(project):
        for reverse in False, True:
            factors = [line.factor for line in explain_pair(each, 0, reverse).lines]
            own = [factor.value for factor in factors if factor.label.startswith("encoder(")]
            assert len(own) == len(each.links[0]) and min(own) > 3


def test_nothing_is_encoded_twice_and_later_work_needs_no_encoder(
    project, tiny_encoder, read, tmp_path
):
    wordweft.save_project(project, tmp_path / "p.weft")
    assert str(tiny_encoder.parent).encode() not in (tmp_path / "p.weft").read_bytes()
    shutil.rmtree(tiny_encoder)
    opened = wordweft.open_project(tmp_path / "p.weft")
    settings = opened.run.settings
    assert links(wordweft.align(opened.without_run(opened.run.key), settings)) == links(project)
    assert share_right(wordweft.swap_sides(wordweft.align(opened.swapped(), settings))) > 0.95
    replayed = finish(pipeline.replay(opened, 0)).alignment.history_of(0)
    assert replayed == project.run.trained.history_of(0) != []

    changed = wordweft.insert_pair(opened, 0, "the book", "das Buch")
    assert changed.links[0] and links(changed)[1:] == links(project)
    assert "has not read" in str(explain_pair(changed, 0, False))
    again = wordweft.align(changed, settings)
    assert again.links[0] and "12 of 13 pairs, and is not on this computer" in told(again)
    assert len(read) == 12

    tiny.write_model(tiny_encoder)
    assert "every pair" in told(wordweft.align(again, settings))
    assert read[12:] == [("the book", "das Buch")]


def test_new_text_is_encoded_for_a_saved_model(project, tiny_encoder, read):
    new = wordweft.from_pairs(shuffled_pairs(5, seed=1))
    assert share_right(wordweft.align(new, using=project)) > 0.95 and len(read) == 17
    assert wordweft.align(new, using=project, encoder=None).run.evidence is None
    wordweft.align(new, using=project, encoder_budget=2)
    assert len(read) == 19
    with pytest.raises(wordweft.InputError, match="only the encoder that it was trained with"):
        wordweft.align(new, using=wordweft.align(project), encoder=tiny_encoder)
    shutil.rmtree(tiny_encoder)
    assert "the counts alone" in told(wordweft.align(new, using=project))


def test_no_result_depends_on_threads_or_batches(tiny_encoder, monkeypatch):
    monkeypatch.setattr(encoding, "SAMPLE_LETTERS", 2000)
    text = wordweft.from_pairs(shuffled_pairs(80))
    first = wordweft.align(text, encoder=tiny_encoder, threads=1)
    monkeypatch.setattr(network, "BATCH", 20)
    monkeypatch.setattr(matching, "_AT_ONCE", 50)
    second = wordweft.align(text, encoder=tiny_encoder, threads=3)
    assert links(first) == links(second)
    found = [each.run.evidence.on(text.corpus).matches for each in (first, second)]
    assert np.array_equal(found[0].forward.confidence, found[1].forward.confidence)


def test_a_budget_goes_to_the_doubtful_pairs_wherever_they_stand(tiny_encoder, read):
    pairs = shuffled_pairs(40)
    alone = wordweft.align(wordweft.from_pairs(pairs)).run.trained
    corpus = wordweft.from_pairs(pairs).corpus
    values = finish(teaching_values(corpus, alone.candidates, no_rows(), alone.pair_scores))
    best = {tuple(map(" ".join, pairs[row])) for row in np.argsort(-values)[:5]}
    for order in pairs, pairs[::-1]:
        read.clear()
        project = wordweft.align(wordweft.from_pairs(order), encoder=tiny_encoder, encoder_budget=5)
        assert set(read) == best and "5 of 40 pairs" in told(project)
        assert encoder.forecast(project, project.run.settings).pairs == 0
    wordweft.align(project, project.run.settings, encoder_budget=None)
    assert len(read) == len(set(read)) == 40


def test_an_encoder_that_knows_nothing_changes_nothing_and_stops_early(
    tiny_encoder, read, monkeypatch
):
    monkeypatch.setattr(encoding, "SAMPLE_LETTERS", 10_000)
    pairs = [(ours, [f"{dict(WORDS)[word]}é" for word in ours]) for ours, _ in shuffled_pairs(300)]
    text = wordweft.from_pairs(pairs)
    project = wordweft.align(text, encoder=tiny_encoder)
    assert links(project) == links(wordweft.align(text))
    assert "trusted 0%" in told(project) and len(read) < 200


def test_it_pairs_sentences_that_nothing_else_tells_apart(tiny_encoder):
    source, target = ([" ".join([pair[side]] * 6) for pair in WORDS] for side in (0, 1))
    texts, options = (source, target[:4] + target[5:]), {"pair_anyway": True}
    plain, helped = (
        wordweft.pair_sentences(*texts, encoder=name, **options) for name in (None, tiny_encoder)
    )
    right = set(zip(source, target, strict=True))
    before, after = (
        sum(row["confidence"] for row in rows if (row["source"], row["target"]) in right)
        for rows in (plain, helped)
    )
    assert after > before + 1
    assert wordweft.pair_sentences(*texts, encoder=tiny_encoder, threads=1, **options) == helped
    unknown = source, [sentence.replace(" ", "é ") + "é" for sentence in target]
    assert wordweft.pair_sentences(*unknown, encoder=tiny_encoder, **options) == (
        wordweft.pair_sentences(*unknown, **options)
    )


def test_the_api_says_the_size_before_it_downloads(hub):
    with pytest.warns(wordweft.NoticeWarning) as caught:
        wordweft.align(wordweft.from_pairs(shuffled_pairs(5)), encoder="labse")
    assert "It is 1 MB" in str(caught[0].message) and caught[0].filename == __file__


def test_without_it_nothing_of_it_is_imported():
    script = (
        "import sys, wordweft; wordweft.align(wordweft.from_pairs([('a b', 'c d')]));"
        "assert not {'onnx', 'onnxruntime', 'huggingface_hub', 'filelock'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
