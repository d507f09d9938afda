from dataclasses import replace

import pytest

import wordweft
from tests.app.inflected import PAIRS, linked, with_links_in_order
from wordweft.app.workflows.forms import grouped
from wordweft.core.corpus.corpus import Side
from wordweft.core.lexicon.lemmatiser import languages_of
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


def counts(project, query, side=None):
    rows = wordweft.lookup(project, query, side, group_forms=True)
    return {row["translation"]: row["count"] for row in rows}


def group(project, word, side=None):
    rows = wordweft.forms(project, word, side)
    return rows[0]["head"], {row["form"] for row in rows}


def test_both_the_word_and_its_translations_are_grouped():
    project = linked()
    expected = {"talo": 4, "maja": 1, "kirja": 1, "(no link)": 1}
    assert counts(project, "house") == counts(project, "houses") == expected
    assert counts(project, "talon") == {"house": 4, "(no link)": 1}
    assert counts(project, '[word="houses"]') == {"talo": 1}
    assert len(wordweft.lookup(project, "house")) == 6
    entries = wordweft.lexicon(project, word="talot", group_forms=True)
    assert [(row["source"], row["target"], row["count"]) for row in entries] == [
        ("house", "talo", 4)
    ]
    assert finish(grouped(project)).summary == "Forms are grouped by shared stem and translation."


def test_a_class_is_still_that_of_the_form():
    project = wordweft.cluster(linked(), classes=4)
    for number in wordweft.word_classes(project):
        plain, both = (
            wordweft.concordance(project, f'[class="{number}"]', "source", group_forms=grouping)
            for grouping in (False, True)
        )
        assert [row["match"] for row in plain] == [row["match"] for row in both] != []


def test_the_corpus_lemmas_come_first_and_go_by_token(tmp_path):
    sides = {"a": ["saw/see", "sees/see", "saw/saw", "saws/saw", "sees/_"], "b": list("xxyyx")}
    for name, tokens in sides.items():
        fields = ([*token.split("/"), "_"][:2] for token in tokens)
        lines = (f"1\t{form}\t{lemma}\t_\t_\t_\t0\troot\t_\t_\n\n" for form, lemma in fields)
        (tmp_path / f"{name}.conllu").write_text("".join(lines), encoding="utf-8")
    project = with_links_in_order(wordweft.read(tmp_path / "a.conllu", tmp_path / "b.conllu"))
    assert (counts(project, "see"), counts(project, "saw")) == ({"x": 3}, {"y": 2})
    assert "by the corpus's lemmas in the source" in finish(grouped(project)).summary
    renamed = wordweft.name_forms(project, "see", "behold")
    assert (counts(renamed, "behold"), counts(renamed, "saw")) == ({"x": 3}, {"y": 2})


def test_the_lemmatiser_serves_a_language_that_is_named_or_sure():
    pairs = [("went", "a"), ("goes", "b"), ("mice", "c")]
    assert counts(linked(pairs), "went") == {"a": 1}  # too little text to tell
    named = wordweft.group_forms_by(linked(pairs), "source", "English")
    assert counts(named, "went") == counts(named, "go") == {"a": 1, "b": 1}
    with pytest.raises(wordweft.InputError, match="does not know 'Kakabe'"):
        wordweft.group_forms_by(named, "source", "Kakabe")
    english = wordweft.read(wordweft.SAMPLE).corpus.target
    backwards = [[token[::-1] for token in english.tokens(row)] for row in range(200)]
    sides = replace(english, name="x"), Side.of("English", backwards)
    assert finish(languages_of(sides)) == ["en", ""]


def test_regrouping():
    project = wordweft.join_forms(linked(), "talo", "maja")
    assert counts(project, "house")["talo"] == 5
    project = wordweft.part_forms(project, "talo", ["talot", "talon"])
    assert group(project, "talot") == ("talon", {"talon", "talot"})
    project = wordweft.move_form(project, "talot", "kirjan")
    assert "talot" in group(project, "kirja")[1]
    project = wordweft.name_forms(project, "maja", "koti")
    assert group(project, "koti") == ("koti", {"talo", "talossa", "maja"})
    with pytest.raises(wordweft.InputError, match="belongs to the group “kirja”"):
        wordweft.name_forms(project, "koti", "kirjat")
    assert counts(wordweft.reset_forms(project, side="target"), "house") == counts(
        linked(), "house"
    )
    parted = wordweft.part_forms(linked(), "talo", "talot")
    assert group(wordweft.reset_forms(parted, "talot"), "talo") == group(linked(), "talo")


def test_moving_the_head_leaves_the_others_together():
    project = wordweft.move_form(linked(), "talo", "maja")
    assert group(project, "talo") == ("maja", {"talo", "maja"})
    assert group(project, "talot")[1] == {"talon", "talot", "talossa"}


def test_groups_outlast_the_text_the_run_and_the_file(tmp_path):
    project = wordweft.name_forms(wordweft.join_forms(linked(), "talo", "maja"), "talo", "koti")
    project = wordweft.insert_pair(project, 0, "a house", "yksi talolla")
    project = wordweft.insert_pair(project, 0, "a book", "yksi kirjalla")
    wordweft.save_project(with_links_in_order(project).swapped(), tmp_path / "p.weft")
    head, forms = group(wordweft.open_project(tmp_path / "p.weft"), "maja", "source")
    assert (head, forms) == ("koti", {"talo", "talon", "talot", "talossa", "talolla", "maja"})


def test_punctuation_is_hidden_but_for_other_tools(tmp_path):
    project = linked([*PAIRS, ("$ ,", "dollari ,")])

    def sources(**given):
        return {row["source"] for row in wordweft.lexicon(project, **given)}

    assert sources(punctuation=True) - sources() == {".", ","} and "$" in sources()
    assert sources(word=",") == {","}
    wordweft.export(project, "tbx", tmp_path / "a.tbx")
    assert "<term>.</term>" not in (tmp_path / "a.tbx").read_text(encoding="utf-8")
    wordweft.export(project, "moses-lex", tmp_path / "moses")
    assert all(". . 1" in path.read_text(encoding="utf-8") for path in tmp_path.glob("moses/*"))
