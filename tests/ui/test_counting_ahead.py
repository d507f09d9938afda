import wordweft
from tests.ui.driving import settle
from wordweft.app.views.lexicon import translations
from wordweft.ui import counting_ahead
from wordweft.ui.place import Place


def test_the_lexicon_is_counted_in_a_pause_and_not_again_for_its_page(
    window, sample_project, monkeypatch, qtbot
):
    counts, build = [], translations.lexicon_of
    monkeypatch.setattr(translations, "lexicon_of", lambda *a: counts.append(a) or build(*a))
    monkeypatch.setattr(counting_ahead, "LEAST_PAIRS", 1)
    monkeypatch.setattr(counting_ahead, "PAUSE_MS", 20)
    session = window.session
    session.adopt(sample_project)
    qtbot.waitUntil(lambda: len(counts) == 1, timeout=60_000)
    session.edit("retyping", wordweft.set_text(session.current, 0, "source", "quagga"))
    qtbot.waitUntil(lambda: len(counts) == 2, timeout=60_000)
    settle()
    session.go(Place("lexicon"))
    settle()
    assert len(counts) == 2
    assert "quagga" in window.pages.page("lexicon").whole.lexicon.corpus.source.words
