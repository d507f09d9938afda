"""The one migration from project format 1, and the only code that knows that format.

There a corpus was frozen: a pair was its row, a correction two token numbers, and a class belonged
to a word's rank. Rows become segment ids, and all else is anchored to the text as it stands.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordweft.app.project.documents import Document
from wordweft.app.project.edits import ClassEdits, Edits
from wordweft.app.project.gold import Gold
from wordweft.app.project.inputs import Input, file_name
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.project.runs import Run
from wordweft.app.project.teaching import digests
from wordweft.app.storage.schema import under
from wordweft.core.arrays import Longs
from wordweft.core.corpus.annotations import LEMMA, Layer
from wordweft.core.corpus.corpus import SIDES, Corpus, Side
from wordweft.core.formats.registry import FORMATS
from wordweft.core.links.links import Links
from wordweft.core.text.segments import GIVEN, Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.text import Text
from wordweft.core.words.orthography import SAMPLE_BYTES, language_shown

Decode = Callable[[Any, Any], Any]  # an annotation and its tree

MODELS = {
    "WeftModel": {
        "model": "weft",
        "constants": {
            "parts": [5, 2, 3, 1, -3, -1],
            "function words": 100,
            "kinds": 201,
            "endings": 500,
            "shortest inflected": 5,
            "reach": 11,
            "features": 65536,
        },
    },
    "TextbookModel": {"model": "ibm", "constants": {"far": 8, "fertilities": 10, "reach": 40}},
}


def project_of(trees: dict[str, Any], decode: Decode) -> Project:
    parts = {name: _unwrapped(tree) for name, tree in trees.items()}
    document = _document(decode(Document, parts["origin"]))
    text = _text(decode(Corpus, parts["corpus"]), document)
    runs = [_run(tree, text, decode) for tree in under("run", parts).values()]
    reviews = {
        int(row): decode(Review, tree).anchored(
            text.wording(int(row)), int(text.editions[int(row)])
        )
        for row, tree in under("review", parts).items()
    }
    classes = {key: decode(ClassEdits, tree) for key, tree in under("classes", parts).items()}
    if gold := parts["gold"]:
        gold = Gold(gold["name"], decode(Longs, gold["rows"]), decode(Links, gold["links"]))
    return Project(
        text,
        (document,),
        tuple(sorted(runs, key=lambda run: run.number)),
        Edits(reviews, classes),
        dictionary=decode(tuple[tuple[str, str], ...], parts["dictionary"]),
        run_key=parts["view"]["run_key"],
        grouping_key=parts["view"]["grouping_key"],
    ).with_gold(gold)


def _unwrapped(tree: Any) -> Any:
    """A dataclass stood as its class's name and its fields, which were named as format 2's keys."""
    if isinstance(tree, list):
        return tree if tree and isinstance(tree[0], str) else list(map(_unwrapped, tree))
    if not isinstance(tree, dict):
        return tree
    fields = {name: _unwrapped(field) for name, field in tree["fields"].items()}
    return fields | MODELS.get(tree["kind"], {})


def _document(read: Document) -> Document:
    """It held whole paths."""
    ids, names = read.options.ids, tuple(map(file_name, read.files))
    return replace(
        read,
        name=" + ".join(names) or read.name,
        files=names,
        options=replace(read.options, ids=ids and file_name(ids)),
        inputs=tuple(Input.of(Path(path)) for path in (*read.files, ids) if path),
    )


def _text(corpus: Corpus, document: Document) -> Text:
    options, given = (
        document.options,
        document.format in FORMATS and FORMATS[document.format].tokenised,
    )
    batch = Segments.of_corpus(corpus, bits=GIVEN * given)
    if lemmas := options.lemmas and document.choices.has_lemmas:
        sides = zip(SIDES, corpus.sides, strict=True)
        batch = replace(batch, layers=tuple(Layer(n, LEMMA, s.words, s.word_ids) for n, s in sides))
    rules = options.keep_case, options.word_characters, options.split_characters, lemmas
    languages = _language(corpus.source), _language(corpus.target)
    return Text.of(batch, Splitting(document.tokenised and not given, *rules, languages))


def _language(side: Side) -> str:
    if side.original is None:
        return ""
    return language_shown(side.original.utf8[:SAMPLE_BYTES].tobytes().decode(errors="ignore"))


def _run(tree: dict[str, Any], text: Text, decode: Decode) -> Run:
    corpus, tree = text.whole.corpus, dict(tree)
    part = {"ids": text.ids, "editions": text.editions, "alignment": tree.pop("alignment")}
    groupings = [grouping | {"words": [[], []]} for grouping in tree["groupings"]]
    run = decode(Run, tree | {"links": {"parts": [part]}, "groupings": groupings})
    return replace(
        run,
        groupings=tuple(
            replace(each, words=(corpus.source.words, corpus.target.words))
            for each in run.groupings
        ),
        taught=digests(text, run.guidance.taught_rows().tolist()),
        folding=text.splitting.folding,
    )
