"""Which country's shapes a corpus's Chinese characters should be drawn in."""

import re
from typing import Literal

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.search.scripts import COMMON_WORDS, SIMPLIFIED, TRADITIONAL
from wordweft.core.words.orthography import HANGUL, KANA

HanForms = Literal["simplified", "traditional", "japanese", "korean"]


def han_forms(corpus: Corpus) -> HanForms | None:
    """None for a corpus in other scripts."""
    text = "".join([*corpus.source.words[:COMMON_WORDS], *corpus.target.words[:COMMON_WORDS]])
    if KANA.search(text):
        return "japanese"
    han = "".join(re.findall("[\u4e00-\u9fff]", text))
    if HANGUL.search(text) and len(han) < COMMON_WORDS / 10:  # and no Chinese
        return "korean"
    if not han:
        return None
    mainland, taiwan = (len(han.encode(charset, "ignore")) for charset in (SIMPLIFIED, TRADITIONAL))
    return "simplified" if mainland >= taiwan else "traditional"
