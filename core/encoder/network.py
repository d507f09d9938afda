"""Run a BERT model's first layers on ONNX Runtime: tokens in, a vector for each subword out."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Floats, Longs
from wordweft.core.encoder.models import CONFIG, SUBWORDS, WEIGHTS, named, reading, require
from wordweft.core.encoder.weights import Weights
from wordweft.core.encoder.wordpiece import WordPiece
from wordweft.core.ragged import offsets_of
from wordweft.core.work import Work, usable_cores, waiting

LAYERS: Final = 6  # the middle of the network matches words best across languages
BATCH: Final = 512  # subwords
MOST_THREADS: Final = 8  # each holds its own vectors
_WORD_TABLE: Final = "embeddings.word_embeddings.weight"


class Encoded(NamedTuple):
    """One sentence."""

    vectors: Floats  # by subword
    offsets: Longs  # of each token's subwords


class Window(NamedTuple):
    start: int
    stop: int
    kept: slice  # of the sentence: the subwords for which this window has the most context


class Network:
    """It may be used by several threads at once, and takes one core for each."""

    def __init__(self, folder: Path) -> None:
        from wordweft.core.encoder.graph import Graph, product_graph  # of the pip extra

        self._folder = folder
        with reading(folder / CONFIG):
            config = json.loads((folder / CONFIG).read_bytes())
            if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
                raise ValueError("it describes another kind of model than BERT")
            heads, epsilon = int(config["num_attention_heads"]), float(config["layer_norm_eps"])
            layers = min(LAYERS, config["num_hidden_layers"])
        with reading(folder / WEIGHTS):
            self._weights = weights = Weights(folder / WEIGHTS)
            self._places = weights["embeddings.position_embeddings.weight"]
            self._places += weights["embeddings.token_type_embeddings.weight"][0]
            self._session = _session(Graph(weights, heads, epsilon, layers).serialised())
            self.width = self._places.shape[1]
            known = weights.shape(_WORD_TABLE)[0]
        with reading(folder / SUBWORDS):
            self.subwords = WordPiece(folder / SUBWORDS)
            if max(self.subwords.ids.values()) >= known:
                raise ValueError("it has more subwords than the model")
        self._multiplier = _session(product_graph())
        self.encode([["."]])  # a model whose parts do not fit fails here

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        """Windows of one length go together, so there is no padding."""
        by_length, results = defaultdict(list), []
        for tokens in sentences:
            pieces = list(map(self.subwords.split, tokens))
            ids = [id for piece in pieces for id in piece]
            vectors = np.empty((len(ids), self.width), np.float32)
            results.append(Encoded(vectors, offsets_of(list(map(len, pieces)))))
            for window in windows(len(ids), len(self._places) - 2):
                own = [
                    self.subwords.opening,
                    *ids[window.start : window.stop],
                    self.subwords.closing,
                ]
                by_length[len(own)].append((own, window, vectors))
        for length, alike in by_length.items():
            size = max(BATCH // length, 1)
            for batch in (alike[n : n + size] for n in range(0, len(alike), size)):
                states = self._states(np.array([ids for ids, _, _ in batch]))
                for state, (_, (start, _, kept), vectors) in zip(states, batch, strict=True):
                    vectors[kept] = state[1 + kept.start - start : 1 + kept.stop - start]
        return results

    def product(self, a: Floats, b: Floats) -> Floats:
        """On one core. NumPy's would start threads of its own, and round by their number."""
        if not a.size or not b.size:
            return np.zeros((len(a), b.shape[1]), np.float32)
        operands = {"a": np.ascontiguousarray(a), "b": np.ascontiguousarray(b)}
        return self._multiplier.run(None, operands)[0]

    def _states(self, ids: Longs) -> Floats:
        distinct, places = np.unique(ids, return_inverse=True)
        with reading(self._folder / WEIGHTS):
            words = self._weights.rows(_WORD_TABLE, distinct)[places.reshape(ids.shape)]
            return self._session.run(None, {"embedded": words + self._places[: ids.shape[1]]})[0]


def load(encoder: str) -> Work[Network]:
    """By its name or its folder. Nothing is downloaded."""
    folder = yield from require((yield from named(encoder)))
    return (yield from waiting("Loading the encoder", 1, lambda: Network(folder)))


def usable_threads(threads: int | None) -> int:
    return min(threads or usable_cores(), MOST_THREADS)


def windows(length: int, room: int) -> Iterator[Window]:
    """A sentence that is too long for the model is read in windows that overlap by half."""
    margin, done = room // 4, 0
    while done < length:
        start = max(min(done - margin, length - room), 0)
        stop = min(start + room, length)
        kept = slice(done, stop if stop == length else stop - margin)
        yield Window(start, stop, kept)
        done = kept.stop


def _session(graph: bytes) -> Any:
    # ONNX Runtime reports to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    slower_fused = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=slower_fused
    )
