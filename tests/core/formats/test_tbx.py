from xml.etree import ElementTree

import pytest

from tests.core.lexicon.corpora import counting
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.lexicons.tbx import tbx_chunks
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.words.languages import language_tag, stated_tag
from wordweft.core.work import finish

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
CORPUS = Corpus(Side.of("en_US", [["<b>", "&amp;"]]), Side.of("target", [["]]>", "语\0"]]))
LEXICON = finish(build_lexicon(CORPUS, counting(CORPUS, Links.of([[(0, 0), (1, 1)]]))))


def concepts(*languages):
    root = ElementTree.fromstring("".join(tbx_chunks(LEXICON, *languages)).encode())
    return [
        {side.get(LANGUAGE): side.findtext("tig/term") for side in entry.iter("langSet")}
        for entry in root.iterfind("text/body/termEntry")
    ]


def test_words_stay_text_under_their_languages():
    assert concepts("en-US", "zh") == [
        {"en-US": "&amp;", "zh": "语␀"},
        {"en-US": "<b>", "zh": "]]>"},
    ]


def test_what_would_be_invalid_is_refused():
    with pytest.raises(InputError, match="not a language code"):
        stated_tag('en" x="')
    with pytest.raises(InputError, match="at least one entry"):
        tbx_chunks(LEXICON.filtered(min_count=2), "en", "zh")


def test_names_suggest_languages():
    names = ["French", "train.de", "english.txt", "source.txt", "src"]
    assert list(map(language_tag, names)) == ["fr", "de", "en", None, None]
    assert list(map(stated_tag, ["German", "tpi"])) == ["de", "tpi"]
