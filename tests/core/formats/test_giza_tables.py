from collections import defaultdict

import pytest
from pytest import approx

from tests.core.align.ibm.naive import MODELS, invented_corpus, trained
from wordweft.core.align.ibm.inspection import inspect
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.lexicons.giza_tables import fits_giza, giza_files


def written(corpus, model, classes=None):
    files = giza_files(corpus, model, fits_giza(corpus), classes)
    return {name: "".join(chunks) for name, chunks in files}


def fields(text):
    return [line.split(" ") for line in text.splitlines()]


def test_pairs_that_giza_would_crash_on_or_cut_are_left_out():
    unfit = [("", "y y"), ("NULL", ""), ("a " * 101, "y " * 50), ("b", "y " * 10)]
    corpus = Corpus.of([*unfit, ("b a a", "x"), ("a", "y " * 9)])
    assert written(corpus, None, ([1, 0, 0], [0, 5])) == {
        "source.vcb": "2 a 3\n3 b 1\n4 null 0\n",
        "target.vcb": "2 y 9\n3 x 1\n",
        "source.vcb.classes": "a\t3\nb\t2\nnull\t2\n",
        "target.vcb.classes": "y\t2\nx\t7\n",
        "forward.snt": "1\n3 2 2\n3\n1\n2\n2 2 2 2 2 2 2 2 2\n",
        "reverse.snt": "1\n3\n3 2 2\n1\n2 2 2 2 2 2 2 2 2\n2\n",
        "pairs.txt": "5\n6\n",
    }


def test_a_word_has_one_id_however_the_model_spells_it():
    model = trained(Corpus.of([("can’t", "x")]), "ibm1").model
    files = written(Corpus.of([("can't", "x")]), model)
    assert (files["source.vcb"], files["forward.t1.final"]) == ("2 can't 1\n", "0 2 1\n2 2 1\n")


def test_tables_use_the_corpus_ids_even_where_the_model_has_other_words():
    model = trained(Corpus.of([("a", "x x y")]), "ibm1", (1,), smoothing=False).model
    files = written(Corpus.of([("b a b", "y")]), model)
    assert (files["source.vcb"], files["target.vcb"]) == ("2 b 2\n3 a 1\n", "2 y 1\n3 x 0\n")
    assert files["forward.t1.final"] == "0 3 0.666667\n0 2 0.333333\n3 3 0.666667\n3 2 0.333333\n"


@pytest.mark.parametrize("name", MODELS)
def test_each_distribution_sums_to_one_and_no_names_clash(name):
    corpus = invented_corpus(80)
    files = written(corpus, trained(corpus, name).model)
    assert len({name.lower() for name in files}) == len(files) > 7
    sums = defaultdict(float)
    for file, text in files.items():
        table = file.split(".")[1][0]
        for line in fields(text) if file.endswith("final") and table != "p" else ():
            given = line[:1] if table in "tn" else line[1:4]
            sums[file, *given] += sum(map(float, line[1:] if table == "n" else line[-1:]))
    assert list(sums.values()) == approx([1] * len(sums), abs=1e-5)


def test_n_and_d_are_the_models_own():
    corpus = Corpus.of([("a b", "x y z"), ("a", "x y")])
    model = trained(corpus, "ibm3").model
    files, reverse = written(corpus, model), inspect(model, reverse=True)
    number, *n = fields(files["reverse.n3.final"])[2]
    assert (number, list(map(float, n))) == ("4", approx(reverse.fertility("z").values, rel=1e-5))
    d = {tuple(map(int, line[:4])): float(line[4]) for line in fields(files["reverse.d3.final"])}
    assert len(d) == 3 * 2 + 2 * 1
    assert d[1, 3, 3, 2] == approx(reverse.distortion(3, 2).values[2, 0], rel=1e-5)
    assert float(files["reverse.p0_3.final"]) == approx(1 - reverse.p1, rel=1e-5)
