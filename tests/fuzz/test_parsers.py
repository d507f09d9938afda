import random

import pytest

from tests.core.search.test_cql import index, places  # noqa: F401
from tests.fuzz import samples
from tests.fuzz.fuzzer import fuzz
from tests.fuzz.mutation import mutated
from wordweft.app.workflows import reading
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.classes import read_classes
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.lexicons.glossaries import read_glossary
from wordweft.core.formats.lexicons.words import read_words
from wordweft.core.formats.links.reading import read_gold, read_links
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.prose.reading import read_prose
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.work import finish

CORPUS = Corpus.of(samples.PAIRS)
SWITCHES = "tokenised", "lemmas", "morphemes", "swap", "one_sided", "keep_case"


def read_project(paths, chance):
    """With any options. Guessing an encoding is slow and not our code, so it is seldom done."""
    options = {name: chance.random() < 0.2 for name in SWITCHES} if chance else {}
    encoding = None if chance and chance.random() < 0.05 else "utf-8"
    project = finish(reading.read(paths, ReadOptions(encoding=encoding, **options), threads=1))
    whole = project.text.whole
    for layer in whole.layers:
        assert len(layer.ids) == len(whole.corpus.side(layer.side).form_ids)
    for row in range(min(len(project.text), 5)):
        str(project.text[row])


@pytest.mark.parametrize("name", samples.CORPORA)
def test_corpora(tmp_path, name):
    fuzz(tmp_path, samples.CORPORA[name], read_project)


@pytest.mark.parametrize("name", samples.FOLDERS)
def test_folders_of_documents(tmp_path, name):
    fuzz(tmp_path, samples.FOLDERS[name], lambda _, chance: read_project([tmp_path], chance))


@pytest.mark.parametrize("name", samples.PROSE)
def test_running_text(tmp_path, name):
    def parse(paths, _):
        try:
            with InputFile(*paths, "utf-8") as file:
                assert finish(read_prose(file)).paragraphs
        except InputError as error:
            assert name in str(error)
            raise

    fuzz(tmp_path, {name: samples.PROSE[name]}, parse, quickness=2)


@pytest.mark.parametrize("name", samples.LINKS)
def test_links(tmp_path, name):
    def parse(paths, _):
        finish(read_gold(*paths, CORPUS, compared=Links.of([[(0, 0)]] * len(CORPUS))))
        assert len(finish(read_links(*paths, CORPUS))) == len(CORPUS)

    fuzz(tmp_path, {"links": samples.LINKS[name]}, parse, quickness=2)


@pytest.mark.parametrize("name", samples.LEXICONS)
def test_glossaries_dictionaries_and_word_lists(tmp_path, name):
    readers = [
        lambda path: read_glossary(path, CORPUS),
        lambda path: read_dictionary(path, ReadOptions()),
        read_words,
    ]

    def parse(paths, chance):
        finish((chance.choice(readers) if chance else readers[0])(*paths))

    fuzz(tmp_path, {name: samples.LEXICONS[name]}, parse, quickness=2)


@pytest.mark.parametrize("text", samples.CLASSES, ids=["mkcls", "brown"])
def test_classes(tmp_path, text):
    fuzz(tmp_path, {"classes": text}, lambda paths, _: read_classes(*paths))


@pytest.mark.parametrize("text", samples.QUERIES, ids=range(len(samples.QUERIES)))
def test_queries(tmp_path, index, text):  # noqa: F811
    def parse(paths, _):
        query = paths[0].read_text("utf-8", "replace")
        assert all(start < stop for _, start, stop in places(index, query))

    fuzz(tmp_path, {"query": text}, parse, quickness=20)


def test_the_fuzzer_damages_reports_and_repeats(tmp_path):
    sample = samples.PROSE["a.docx"]
    assert len({mutated(sample, random.Random(seed)) for seed in range(30)}) > 25
    assert mutated(b"a b 1\n", random.Random(1)) == mutated(b"a b 1\n", random.Random(1))
    with pytest.raises(AssertionError, match="ValueError"):
        fuzz(tmp_path, {"number": "12"}, lambda paths, _: int(paths[0].read_bytes()), 4)
