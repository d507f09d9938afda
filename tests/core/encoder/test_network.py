import json
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.encoder import tiny
from wordweft.core.encoder import matching, models, network
from wordweft.core.encoder.evidence import Metric
from wordweft.core.links.links import Link
from wordweft.core.messages import InputError
from wordweft.core.work import finish

SENTENCES = [s.split() for s in ("the house is small", "das Haus ist big", "a cat .", "ein Kind")]


def loaded(folder):
    return finish(network.load(str(folder)))


def test_the_graph_equals_plain_numpy_but_for_rounding(tiny_encoder):
    net = loaded(tiny_encoder)
    for tokens, found in zip(SENTENCES, net.encode(SENTENCES), strict=True):
        ids = [2, *(id for token in tokens for id in net.subwords.split(token)), 3]
        expected = tiny.plain_bert(tiny.random_weights(), ids)[1:-1]
        assert np.linalg.norm(found.vectors - expected) < 0.02 * np.linalg.norm(expected)


def test_a_sentence_does_not_depend_on_its_batch(tiny_encoder):
    net, random = loaded(tiny_encoder), np.random.default_rng(0)
    many = [random.choice(tiny.KNOWN.split(), random.integers(1, 20)).tolist() for _ in range(200)]
    for tokens, together in zip(many, net.encode(many), strict=True):
        assert np.array_equal(net.encode([tokens])[0].vectors, together.vectors)


@given(st.integers(0, 300), st.integers(1, 40))
def test_windows_give_each_subword_once_and_with_context(length, room):
    found = list(network.windows(length, room))
    assert [n for window in found for n in range(length)[window.kept]] == list(range(length))
    for start, stop, kept in found:
        assert stop - start == min(room, length)
        assert start <= max(kept.start - room // 4, 0)
        assert stop >= min(kept.stop + room // 4, length)


def test_a_long_sentence_is_read_in_windows(tiny_encoder):
    net, tokens = loaded(tiny_encoder), tiny.KNOWN.split() * 2
    whole, first, last = net.encode([tokens, tokens[:14], tokens[-14:]])
    assert len(whole.vectors) == len(tokens)
    assert np.array_equal(whole.vectors[:11], first.vectors[:11])
    assert np.array_equal(whole.vectors[-3:], last.vectors[-3:])


def test_the_runtime_is_told_to_report_nothing(tiny_encoder, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    loaded(tiny_encoder)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_subwords(tiny_encoder):
    split = loaded(tiny_encoder).subwords.split
    tokens = "books", "a.a", "bo\u200dok", "\u200b", "hé", "a书a", "a" * 101, "[SEP]"
    assert [" ".join(tiny.VOCABULARY[id] for id in split(token)) for token in tokens] == [
        *("book ##s", "a . a", "book", "[UNK]", "[UNK]", "a [UNK] a", "[UNK]"),
        "[UNK] S ##E ##P [UNK]",
    ]


def test_matches_equal_the_formula(tiny_encoder, monkeypatch):
    monkeypatch.setattr(matching, "SHARPNESS", 4)
    net = loaded(tiny_encoder)
    source, target = pair = net.encode([["books", "is", "cat"], ["ist", "Kinder"]])
    metric = Metric(np.zeros(tiny.WIDTH, np.float32), np.eye(tiny.WIDTH, dtype=np.float16))
    ours, theirs = (s.vectors / np.linalg.norm(s.vectors, axis=1, keepdims=True) for s in pair)
    odds, found = np.exp(4 * ours @ theirs.T), matching.match(net, metric, [pair])
    for links, axis in zip(found, (0, 1), strict=True):
        shares = odds / odds.sum(axis, keepdims=True)
        assert len(links[0]) > 2
        for i, j, chance, _ in links[0]:
            cells = shares[slice(*source.offsets[i : i + 2]), slice(*target.offsets[j : j + 2])]
            assert chance == pytest.approx(cells.sum(axis).mean(), rel=1e-4)


def test_the_metric_shrinks_what_differs_between_linked_words(tiny_encoder):
    same, offsets = np.random.default_rng(0).normal(size=(900, tiny.WIDTH)), np.arange(901)
    pair = [network.Encoded((same + np.eye(32)[0] * n).astype("f4"), offsets) for n in (0, 3)]
    net, links = loaded(tiny_encoder), [Link(n, n) for n in range(900)]
    scales = np.diag(matching.learn_metric(net, [pair], [links]).matrix)
    assert scales[0] < 0.3 and np.allclose(scales[1:], 1)
    assert np.array_equal(matching.learn_metric(net, [pair], [[]]).matrix, np.eye(tiny.WIDTH))


def _edited(**changes):
    return lambda data: json.dumps(json.loads(data) | changes).encode()


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (models.WEIGHTS, lambda data: data[:-100]),
        (models.WEIGHTS, lambda data: b""),
        (models.WEIGHTS, lambda data: b"version 1 of a pointer to a large file"),
        (models.WEIGHTS, lambda data: data[:-4] + np.float32("nan").tobytes()),
        (models.WEIGHTS, lambda data: data.replace(b"layer.1.output", b"layer.7.output")),
        (models.SUBWORDS, lambda data: data[:50]),
        (models.SUBWORDS, lambda data: data.replace(b'"[SEP]": 3', b'"[SEP]": 9999')),
        (models.CONFIG, lambda data: b"[]"),
        (models.CONFIG, _edited(model_type="own", auto_map={"AutoModel": "own.Model"})),
        (models.CONFIG, _edited(num_attention_heads=5)),
    ],
)
def test_a_damaged_model_is_told(tiny_encoder, name, damage):
    (tiny_encoder / name).write_bytes(damage((tiny_encoder / name).read_bytes()))
    with pytest.raises(InputError, match=r"file .*tiny.* is damaged or cannot be used"):
        loaded(tiny_encoder)


def test_a_missing_model_is_told_and_a_pickle_is_not_read(tiny_encoder, monkeypatch):
    with pytest.raises(InputError, match="There is no folder"):
        loaded(tiny_encoder / "elsewhere")
    (tiny_encoder / models.WEIGHTS).rename(tiny_encoder / "pytorch_model.bin")
    with pytest.raises(InputError, match=r"lacks model\.safetensors.*can hold code"):
        loaded(tiny_encoder)
    monkeypatch.setattr(models, "LIBRARIES", ["no_such_library"])
    with pytest.raises(InputError, match="not installed"):
        loaded("labse")
