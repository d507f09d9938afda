import pytest

from tests.core.formats.saving import put, termbase
from tests.core.lexicon.corpora import counting
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.lexicons.tbx import tbx_chunks
from wordweft.core.formats.options import ReadOptions
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.work import finish

FAMILY = [("father", "padre"), ("father", "papá"), ("house", "casa")]


def entries(folder, text, name="d.txt", **options):
    found, _ = finish(read_dictionary(*put(folder, {name: text}), ReadOptions(**options)))
    return [(" ".join(source), " ".join(target)) for source, target in found]


def test_a_dictionary_is_split_and_folded_like_the_corpus(tmp_path):
    text = "en,fr\nWater,l'eau\nwater,l'eau\nalone,\nthe,l'\n"
    assert entries(tmp_path, text, "d.csv") == [("water", "l' eau"), ("the", "l'")]


@pytest.mark.parametrize("tokenised", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "father padre\nfather papá\nhouse casa\n",
        "# from a field trip\nfather   padre\n\nfather papá 0.5\nhouse casa \n",
        "father padre; papá\nhouse casa\n",
        "father = padre, papá\nhouse = casa\n",
        "padre @ father\npapá @ father\ncasa @ house\n",
        "father,padre\nfather,papá\nhouse,casa\n",
        "father\tpadre; papá\nhouse\tcasa;\n",
        "father\tpadre / papá (fam., Am.)\n(the) house\tcasa {f}\n",
        "father\tpadre,papá\the is here\taquí está\nhouse\tcasa\ta big house\tuna casa\n",
        termbase({"en": ["father"], "es": ["padre", "papá"]}, {"es": ["casa"], "en": ["house"]}),
    ],
)
def test_layouts_give_the_same_entries(tmp_path, text, tokenised):
    assert entries(tmp_path, text, tokenised=tokenised) == FAMILY


def test_phrases_numbers_and_signs_stay(tmp_path):
    text = "it\tes\nice cream\t¡Eis!\n1,000\t1.000\n;\t;\n'-ta\t'tis\n"
    assert entries(tmp_path, text, word_characters="-'") == [
        *[("it", "es"), ("ice cream", "eis"), ("1,000", "1.000"), (";", ";"), ("-ta", "'tis")]
    ]


def test_a_line_of_three_words_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 2.*tab"):
        entries(tmp_path, "house casa\nice cream helado\n")


def test_our_own_tbx_reads_back(tmp_path):
    corpus = Corpus.of([("-ta &", "<b> et")])
    lexicon = finish(build_lexicon(corpus, counting(corpus, Links.of([[(0, 0), (1, 1)]]))))
    saved = "".join(tbx_chunks(lexicon, "en", "fr"))
    assert set(entries(tmp_path, saved, "d.tbx", tokenised=True)) == {("-ta", "<b>"), ("&", "et")}
