"""Files as other tools saved them, against counts taken independently."""

import pytest

from wordweft.core.formats.corpora.reading import read_corpus
from wordweft.core.formats.links.reading import read_gold
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import finish

PAIRS = {
    "text/tatoeba-cmn.txt": 29_155,
    "tmx/*1C*": 3,
    "tmx/*1G*": 3,
    "tmx/*2A*": 7,
    "tmx/omegat-inline*": 25,
    "tmx/omegat-project*": 5,
    "tmx/opus*": 6690,
    "tmx/swordfish*": 224,
    "tmx/trados*": 14,
    "tmx/translate*": 259,
    "tmx/zanata-multi*": 4,
    "tmx/zanata-srclang*": 4,
    "xliff/*maxprograms*": 90,
    "xliff/*bx-ex*": 4,
    "xliff/*inline*": 10,  # the segments of the 6 units that are to be translated
    "xliff/*memsource*": 87,
    "xliff/*okapi*": 7,
    "po/apostrophe*": 130,
    "po/mc*": 885,
    "po/poedit*": 635,
    "giza/*": 10,
    "naacl/*": 37,
}


def read(shared, *patterns, **options):
    paths = [path for p in patterns for path in sorted((shared / "data/files").glob(p))]
    return finish(read_corpus(paths, ReadOptions(**options)))


@pytest.mark.parametrize("pattern", PAIRS)
def test_counts(shared, pattern):
    many = "1C" in pattern or "zanata" in pattern
    assert len(read(shared, pattern, target="fr" if many else None).corpus) == PAIRS[pattern]


def test_code_pages(shared):
    assert "памылка" in read(shared, "po/mc*").corpus.target.words
    assert "même" in read(shared, "naacl/trial.wa").corpus.target.words


@pytest.mark.parametrize("language", ["arb", "heb", "jpn", "tha", "zho"])
def test_news_is_split_into_words_and_in_step(shared, language):
    reading = read(shared, "text/*eng*", f"text/*{language}*")
    assert len(reading.corpus) == 1997
    assert 0.8 < reading.corpus.target.lengths.sum() / reading.corpus.source.lengths.sum() < 1.4
    assert not reading.notices


@pytest.mark.parametrize(("language", "words"), [("fr", 1298), ("zh", 1119)])
def test_treebanks(shared, language, words):
    corpus = read(shared, "conllu/en*", f"conllu/{language}*").corpus
    assert (len(corpus.source.form_ids), len(corpus.target.form_ids)) == (1088, words)


def test_bibles(shared):
    reading = read(
        shared, "bible/eng*", "bible/fin*", ids=str(shared / "data/files/bible/vref.txt")
    )
    assert (len(reading.corpus), reading.corpus.label(0)) == (41_899, "GEN 1:1")
    joined, _ = reading.notices
    assert len(joined.rows) == 283


def test_corpora_raise_no_alarm_and_their_gold_fits_as_written(shared):
    sources = sorted((shared / "data/corpora").glob("*/source.txt"))
    assert sources
    for source in sources:
        paths = [source, source.with_name("target.txt")]
        reading = finish(read_corpus(paths, ReadOptions(tokenised=True)))
        assert not reading.notices
        if (gold := source.with_name("gold.txt")).exists():
            assert "as written" in finish(read_gold(gold, reading.corpus)).notices[0].text
