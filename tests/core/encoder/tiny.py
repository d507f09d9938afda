"""A tiny BERT with random weights, its plain NumPy version, and a server that offers it."""

import hashlib
import json
import math
import string
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from wordweft.core.encoder import models

WIDTH, HEADS, LAYERS, PLACES = 32, 4, 2, 16
LETTERS = string.ascii_letters + "ß."
# Model-written. Each two words get nearly the same vector, so the model knows these languages.
KNOWN = "house Haus book Buch child Kind small klein big groß is ist the das a ein reads liest"
VOCABULARY = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]"),
    *dict.fromkeys([*KNOWN.split(), *LETTERS]),
    *(f"##{letter}" for letter in LETTERS),
]


def random_weights(seed=0):
    random, weights = np.random.default_rng(seed), {}

    def add(name, *shape, size=0.1, mean=0):
        weights[name] = random.normal(mean, size, shape).astype(np.float32)

    def add_dense(name, made, given):
        add(f"{name}.weight", made, given, size=0.7 / math.sqrt(given))
        add(f"{name}.bias", made)

    def add_norm(name):
        add(f"{name}.LayerNorm.weight", WIDTH, mean=1)
        add(f"{name}.LayerNorm.bias", WIDTH)

    add("embeddings.word_embeddings.weight", len(VOCABULARY), WIDTH, size=1)
    words = weights["embeddings.word_embeddings.weight"][4 : 4 + len(KNOWN.split())]
    words[1::2] = words[::2] + 0.1 * words[1::2]
    add("embeddings.position_embeddings.weight", PLACES, WIDTH)
    add("embeddings.token_type_embeddings.weight", 2, WIDTH)
    add_norm("embeddings")
    for name in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
        for part in "self.query", "self.key", "self.value", "output.dense":
            add_dense(f"{name}.attention.{part}", WIDTH, WIDTH)
        add_dense(f"{name}.intermediate.dense", 4 * WIDTH, WIDTH)
        add_dense(f"{name}.output.dense", WIDTH, 4 * WIDTH)
        add_norm(f"{name}.attention.output")
        add_norm(f"{name}.output")
    return weights


def write_model(folder, weights=None):
    folder.mkdir(parents=True, exist_ok=True)
    header, data = {}, b""
    for name, values in (weights or random_weights()).items():
        span = [len(data), len(data := data + values.tobytes())]
        header[name] = {"dtype": "F32", "shape": values.shape, "data_offsets": span}
    text = json.dumps(header).encode()
    (folder / models.WEIGHTS).write_bytes(len(text).to_bytes(8, "little") + text + data)
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    (folder / models.CONFIG).write_bytes(json.dumps(config).encode())
    model = {"vocab": {word: id for id, word in enumerate(VOCABULARY)}, "unk_token": "[UNK]"}
    model |= {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    subwords = {"model": model, "normalizer": {"lowercase": False, "strip_accents": None}}
    (folder / models.SUBWORDS).write_bytes(json.dumps(subwords).encode())
    return folder


def plain_bert(weights, ids):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    words, places, kinds = (
        weights[f"embeddings.{part}_embeddings.weight"]
        for part in ("word", "position", "token_type")
    )
    x = norm(words[ids] + places[: len(ids)] + kinds[0], "embeddings")
    for name in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
        parts = (dense(x, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = []
        for query, key, value in zip(*(np.hsplit(part, HEADS) for part in parts), strict=True):
            odds = np.exp(query @ key.T / math.sqrt(WIDTH / HEADS))
            heads.append(odds / odds.sum(1, keepdims=True) @ value)
        attended = dense(np.hstack(heads), f"{name}.attention.output.dense")
        x = norm(x + attended, f"{name}.attention.output")
        inner = dense(x, f"{name}.intermediate.dense")
        inner *= (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = norm(x + dense(inner, f"{name}.output.dense"), f"{name}.output")
    return x


class Hub(ThreadingHTTPServer):
    """Holds `files`, and keeps each request's path and headers."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.requests, self.flowing = files, [], threading.Event()
        self.flowing.set()  # clear it to stall the weights half way


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, dict(self.headers)))
        if (data := self.server.files.get(name := self.path.rpartition("/")[2])) is None:
            self.send_error(404)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        middle = (start + len(data)) // 2
        self.wfile.write(data[start:middle])
        if name == models.WEIGHTS:
            self.server.flowing.wait()
        self.wfile.write(data[middle:])

    def log_message(self, *_):
        pass


@contextmanager
def published(folder, monkeypatch):
    """The model in that folder stands for LaBSE, on a server of this process's own."""
    from huggingface_hub import constants

    files = {name: (folder / name).read_bytes() for name in models.FILES}
    listed = {n: models.File(len(d), hashlib.sha256(d).hexdigest()) for n, d in files.items()}
    monkeypatch.setitem(models.PUBLISHED, "labse", models.PUBLISHED["labse"]._replace(files=listed))
    with Hub(files) as hub:
        address = f"http://127.0.0.1:{hub.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder / "no cache"))
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 10_000)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.flowing.set()
        hub.shutdown()
