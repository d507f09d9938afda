import pytest

from tests.app.inflected import linked
from wordweft import save_project


@pytest.fixture(autouse=True)
def saved(tmp_path):
    save_project(linked(), tmp_path / "p.weft")


def test_grouped_forms(wordweft):
    out = wordweft("lookup p.weft houses --group-forms --examples 0").out
    assert "by shared stem and translation" in out and "4   57.1%  talo\n" in out
    wordweft("forms p.weft talo --join maja")
    wordweft("forms p.weft talo --part talot")
    wordweft("forms p.weft talon --move-to talot")
    wordweft("forms p.weft maja --name koti")
    lines = wordweft("forms p.weft talo").out.splitlines()
    assert lines[1:] == ["koti\ttalo\t2", "koti\tmaja\t1", "koti\ttalossa\t1"]
    wordweft("forms p.weft --side target --reset")
    assert "talo\ttalot\t1" in wordweft("forms p.weft --side target").out
    assert "no word “zebra”" in wordweft("forms p.weft zebra", status=2).err
    assert "--side" in wordweft("forms p.weft --language fi", status=2).err


def test_the_glossary(wordweft, tmp_path):
    assert "empty" in wordweft("export p.weft --format lift --out g.lift", status=2).err
    wordweft("glossary p.weft house --approve talo --reject maja --note checked")
    out = wordweft("glossary p.weft houses --out lacking.tsv").out
    assert "Of 7 pairs with “houses”, 2 lack an approved rendering." in out
    rows = (tmp_path / "lacking.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert [row.split("\t")[0] for row in rows] == ["5", "6"]
    wordweft("export p.weft --format lift --out g.lift")
    wordweft("glossary p.weft house --withdraw talo --withdraw maja")
    assert len(wordweft("glossary p.weft").out.splitlines()) == 1
    wordweft("glossary p.weft --read g.lift")
    assert "house\ttalo\tapproved\tchecked\t7\t5\t2" in wordweft("glossary p.weft").out
