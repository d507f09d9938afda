import pytest

from wordweft.app.views.han_forms import han_forms
from wordweft.core.corpus.corpus import Corpus


@pytest.mark.parametrize(
    "text, forms",
    [
        ("我们 说 汉语", "simplified"),
        ("我們 說 漢語", "traditional"),
        ("私 は 学生 です", "japanese"),
        ("나는 學生 이다", "korean"),
        ("ich bin da", None),
    ],
)
def test_the_script_tells_the_forms(text, forms):
    assert han_forms(Corpus.of([("hello", text)])) == forms
