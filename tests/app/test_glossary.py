from xml.etree import ElementTree

import pytest

import wordweft
from tests.app.inflected import linked

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
NOTE = 'not "maja", <b> & =1'


@pytest.fixture
def project():
    return wordweft.reject(wordweft.approve(linked(), "house", "talo", NOTE), "house", "maja")


def lacking(project, word, side=None):
    return [int(row["pair"]) for row in wordweft.lacking(project, word, side)]


def entries(project):
    return sorted(project.lexicon_edits.glossary)


def test_a_pair_has_a_rendering_in_any_form_linked_or_not(project):
    assert lacking(project, "house") == lacking(project, "Houses") == [5, 6]
    assert lacking(project, "talon") == [] and lacking(project.swapped(), "house") == [5, 6]
    assert [tuple(row.values()) for row in wordweft.glossary(project)] == [
        ("house", "talo", "approved", NOTE, 7, 5, 2),
        ("house", "maja", "rejected", "", 7, 1, 2),
    ]
    assert lacking(wordweft.approve(project, "houses", "Maja"), "house") == [6]
    assert lacking(wordweft.withdraw(project, "house", "talon"), "house") == [1, 2, 3, 4, 5, 6, 11]


def test_a_rejected_form_or_phrase_never_passes_as_approved(project):
    assert lacking(wordweft.reject(project, "house", "talot"), "house") == [3, 5, 6]
    assert lacking(wordweft.reject(project, "house", "kirja talo"), "house") == [5, 6, 11]
    only = wordweft.approve(wordweft.reject(project, "house", "talo"), "house", "talot")
    assert lacking(only, "house") == [1, 2, 4, 5, 6, 11]


def test_phrases_gaps_and_scripts_without_spaces():
    pairs = [
        ("do not go", "ne va pas"),
        ("do not", "pas va ne"),
        ("do not", "不 要"),
        ("do not", "不要"),
    ]
    project = wordweft.approve(linked(pairs), "do not", "ne ... pas")
    assert lacking(project, "do not") == [2, 3, 4]
    assert lacking(wordweft.approve(project, "do not", "不要"), "do not") == [2]


def test_an_entry_follows_its_group_when_that_is_named_anew():
    project = wordweft.approve(wordweft.name_forms(linked(), "talo", "koti"), "house", "koti")
    assert lacking(wordweft.name_forms(project, "koti", "asunto"), "house") == [5, 6]


@pytest.mark.parametrize(
    ("kind", "name"),
    [("glossary", f"g.{s}") for s in ("tsv", "csv", "xlsx")]
    + [("glossary-tbx", "g.tbx"), ("lift", "g.lift")],
)
def test_an_export_is_read_again_either_way_round(project, tmp_path, kind, name):
    project = wordweft.approve(project, "book", "-kirja, 1; 2", "ä")
    wordweft.export(project, kind, tmp_path / name)
    assert entries(wordweft.use_glossary(linked(), tmp_path / name)) == entries(project)
    turned = wordweft.use_glossary(linked().swapped(), tmp_path / name)
    assert entries(turned) == entries(project.swapped())
    if kind != "lift":
        guided = wordweft.use_dictionary(linked(), tmp_path / name)
        assert ("house", "talo") in guided.dictionary and ("house", "maja") not in guided.dictionary


def test_exports_offer_no_rejected_rendering(project, tmp_path):
    for kind, name in ("glossary-tbx", "g.tbx"), ("lift", "g.lift"), ("tbx", "all.tbx"):
        wordweft.export(project, kind, tmp_path / name, source_language="en", target_language="fi")
    terms = ElementTree.parse(tmp_path / "g.tbx").iter("tig")
    assert [(tig.findtext("term"), tig.findtext("termNote")) for tig in terms] == [
        ("house", None),
        ("talo", "preferredTerm-admn-sts"),
        ("maja", "deprecatedTerm-admn-sts"),
    ]
    glosses = ElementTree.parse(tmp_path / "g.lift").iter("gloss")
    assert [(gloss.get("lang"), gloss.findtext("text")) for gloss in glosses] == [("fi", "talo")]
    offered = {term.text for term in ElementTree.parse(tmp_path / "all.tbx").iter("term")}
    assert "talon" in offered and "maja" not in offered


def test_a_table_of_the_users_own(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("English,Finnish\nhouse,talo; maja\nbook,\n", encoding="utf-8")
    with pytest.warns(wordweft.NoticeWarning, match="left out 1 record"):
        assert lacking(wordweft.use_glossary(linked(), path), "house") == [6]
    for header in "English,Finnish,Verdict\n", "":
        rows = "house,talo,Approved\nhouse,maja,Rejected\nbook,kirja,Approved\n"
        path.write_text(header + rows, encoding="utf-8")
        assert lacking(wordweft.use_glossary(linked(), path), "house") == [5, 6]
    path.write_text("Source,Target,Status\nhouse,talo,perhaps\n", encoding="utf-8")
    with pytest.raises(wordweft.InputError, match="status 'perhaps'"):
        wordweft.use_glossary(linked(), path)
    path.write_text("Haus,maison\n", encoding="utf-8")
    with pytest.raises(wordweft.InputError, match="do not fit"):
        wordweft.use_glossary(linked(), path)


def test_approved_entries_guide_the_next_run_and_rejected_ones_do_not(project):
    first = wordweft.align(project)
    assert first.run.guidance.dictionary == (("house", "talo"),)  # imported links may be gold
    trained = wordweft.join_forms(first, "talo", "talon")
    told = wordweft.align(wordweft.reject(trained, "house", "talot")).run.guidance
    assert ("house", "talon") in told.dictionary and told.approved == 1
    assert not {"talot", "maja"} & {target for _, target in told.dictionary}


def test_an_approved_entry_changes_the_links_and_the_score_says_so():
    plain = wordweft.from_pairs([("red ink", "bok zul")] * 3 + [("ink red", "bok zul")] * 3)
    for rendering in "bok", "zul":
        guided = wordweft.align(wordweft.approve(plain, "red", rendering))
        linked_to = {
            each.target for each in wordweft.linked_words(guided, 0) if each.source == "red"
        }
        assert linked_to == {rendering}
    with pytest.warns(wordweft.NoticeWarning, match="guided by 1 approved rendering"):
        wordweft.score(wordweft.correct(guided, 0, [(0, 1)]))


def test_it_is_kept_in_the_file(project, tmp_path):
    wordweft.save_project(project, tmp_path / "p.weft")
    assert wordweft.open_project(tmp_path / "p.weft").lexicon_edits == project.lexicon_edits
    with pytest.raises(wordweft.InputError, match="glossary"):
        wordweft.save_project(linked(), tmp_path / "p.weft")
