from pathlib import Path

import pytest

import wordweft as api
from wordweft.app.views.classes.rows import searched
from wordweft.app.views.classes.view import unscored_view
from wordweft.app.views.model_tables import direction_of
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
LINES = "New York is big\t纽约很大\nI like machine learning\t我喜欢机器学习\n"


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def test_a_word_list_and_a_dictionary_split_the_text_and_a_models_new_text(wordweft):
    write("c.tsv", LINES)
    write("w.txt", "New York\n")
    write("d.tsv", "machine learning\t机器学习\n")
    assert wordweft("read c.tsv --word-list w.txt").out.startswith("New\xa0York is")
    for words in "New York\n", "New York\nis big\n":  # the same job may be done again
        write("w.txt", words)
        wordweft("run c.tsv --word-list w.txt --dictionary d.tsv --out out")
    assert "机器学习" in Path("out/target.tok").read_text(encoding="utf-8").split()
    assert "a word list" in wordweft("run c.tsv --dictionary d.tsv --out out", status=2).err
    new = wordweft("align c.tsv --using out/project.weft")
    assert "New\xa0York" in new.out and " 机器学习\t" in new.out and "differ" not in new.err
    wordweft("retokenise out/project.weft --no-word-list")
    assert wordweft("read out/project.weft").out.startswith("New York is")
    write("l.txt", "0-0\n0-0\n")
    refused = wordweft("run out/project.weft --links l.txt --word-list w.txt --out o", status=2)
    assert "--word-list cannot" in refused.err


def test_joins_are_listed_accepted_and_dismissed(wordweft):
    write("c.txt", "ice cream ||| Eis\npost office ||| Post\n" * 3)
    write("l.txt", "0-0 1-0\n" * 6)
    wordweft("run c.txt --links l.txt --out out --save p.weft")
    assert (
        wordweft("joins p.weft").out.split("\n")[1]
        == "source\tice cream\teis\t3\t3\t1\t[ice cream]"
    )
    project = api.open_project("p.weft")
    first, second = api.suggested_joins(project)
    assert api.suggested_joins(api.dismiss_joins(project, [first])) == [second]
    assert api.accept_joins(project, [first, "post office"]).corpus.source.lengths.max() == 1
    assert "not among" in wordweft("joins p.weft --accept", "cream post", status=2).err
    wordweft("joins p.weft --accept", "Ice cream", "--dismiss", "post office")
    wordweft("swap p.weft")
    assert wordweft("joins p.weft").out.count("\n") == 1
    assert wordweft("read p.weft").out.startswith("Eis\tice\xa0cream\nPost\tpost office\n")


def test_every_search_takes_either_script(wordweft):
    write("c.txt", "hair ||| 髮\nsend ||| 發\nI like ||| 我 喜歡\n" * 3)
    wordweft("run c.txt --out out")
    assert (
        "6 occurrences of “发” (written 發 3, 髮 3)" in wordweft("lookup out/project.weft 发").out
    )
    project = api.open_project("out/project.weft")
    assert [row["translation"] for row in api.lookup(project, "髮")] == ["hair"]
    with pytest.warns(api.NoticeWarning, match="written"):
        api.lookup(project, "发")
    assert {row["target"] for row in api.lexicon(project, word="发")} == {"發", "髮"}
    table = direction_of(project, "target")
    assert [table.words[row] for row in table.matching("喜欢")] == ["喜歡"]
    found = searched(finish(unscored_view(project)), "target", "喜欢").found["target"]
    assert [project.corpus.target.words[word] for word in found.words] == ["喜歡"]


def test_a_project_in_one_language_takes_more_text_and_is_clustered_again(wordweft):
    wordweft("run s.txt --monolingual --out out")
    write("more.txt", "one more line\n")
    wordweft("add out/project.weft more.txt")
    assert "no sides" in wordweft("swap out/project.weft", status=2).err
    wordweft("run out/project.weft --out again")
    assert "line\t" in Path("again/source.classes").read_text(encoding="utf-8")
    refused = wordweft("export out/project.weft --format lexicon --out l.tsv", status=2)
    assert "needs a translation" in refused.err
