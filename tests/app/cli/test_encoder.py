import shutil

from wordweft.app.workflows import encoder
from wordweft.core.encoder import models


def test_it_is_downloaded_once_and_only_when_it_is_named(wordweft, hub):
    wordweft("align s.txt t.txt")
    assert not hub.requests
    first = wordweft("align s.txt t.txt --encoder LaBSE --save p.weft")
    assert first.err.index("It is 1 MB") < first.err.index("LaBSE, was trusted 100%")
    assert "downloaded" not in wordweft("sentences s.txt t.txt --encoder labse").err
    assert "trusted" in wordweft("run s.txt t.txt --sentence-per-line --encoder labse --out o").err
    assert wordweft("align s.txt t.txt --using p.weft").out == first.out
    shutil.rmtree(models.PUBLISHED["labse"].folder)
    assert wordweft("align p.weft --encoder labse").out == first.out
    assert "trusted" in wordweft("align p.weft --schedule 2,2").err
    assert "trusted" not in wordweft("align p.weft --encoder none").err
    assert len(hub.requests) == 3


def test_a_long_run_says_so_and_offers_a_budget(wordweft, tiny_encoder, monkeypatch):
    monkeypatch.setattr(encoder, "LETTERS_A_SECOND", 1)
    said = wordweft("align s.txt t.txt --threads 1 --encoder", tiny_encoder).err
    assert "10 pairs will take about 5 minutes" in said and "--encoder-budget 4:" in said
    said = wordweft("align s.txt t.txt --threads 1 --encoder-budget 3 --encoder", tiny_encoder).err
    assert "will take" not in said and "3 of 10 pairs" in said


def test_options_that_would_do_nothing_are_refused(wordweft, hub):
    for options, reason in (
        ("--encoder-budget 5", "without --encoder"),
        ("--encoder labse --model hmm", "Only Weft"),
        ("--encoder labze", "There is no folder labze"),
    ):
        assert reason in wordweft(f"align s.txt t.txt {options}", status=2).err
    assert "running text" in wordweft("read s.txt t.txt --encoder labse", status=2).err
    assert "missing.txt" in wordweft("align s.txt missing.txt --encoder labse", status=2).err
    assert not hub.requests
