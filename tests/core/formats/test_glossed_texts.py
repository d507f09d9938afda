import json
import unicodedata

import pytest

import wordweft
from tests.core.formats.glossed import CLDF, ELAN, FILES, FLEX, TOOLBOX, eaf
from tests.core.formats.saving import pairs_of, put, read, refusal, told
from wordweft.core.messages import InputError

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
GLOSSES = ["dog-PL", "run\xa0off", "", "3SG-see", ""]


def layer(reading, name, row=0):
    return next(each for each in reading.layers if each.name == name).of_row(reading.corpus, row)


def fields(reading, row=0):
    return {name: values[row] for name, values in reading.metadata}


def toolbox(folder, lines, **options):
    return read(folder, {"t.txt": f"\\ref 1\n{lines}\n\\ft Yes.\n"}, **options)


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_words_and_morphemes(tmp_path, name):
    words = read(tmp_path, {name: FILES[name]})
    assert pairs_of(words) == [
        ("Kúrani mbéle , asóo .", "The dogs ran off , she saw ."),
        ("Kúra sóo .", ""),
    ]
    assert words.corpus.source.text(0) == "Kúrani mbéle, asóo."
    assert layer(words, "gloss") == GLOSSES
    assert layer(words, "morphemes")[::3] == ["kúra-ni", "a-sóo"]
    assert layer(words, "gloss", 1) == ["", "", ""]
    morphemes = read(tmp_path, {name: FILES[name]}, morphemes=True)
    assert pairs_of(morphemes)[0][0] == "kúra -ni mbéle , a- sóo ."
    assert layer(morphemes, "gloss") == ["dog", "PL", "run\xa0off", "", "3SG", "see", ""]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("width", [len, lambda text: len(text.encode())])
def test_columns_tell_what_hyphens_and_counts_cannot(tmp_path, form, width):
    def line(*cells):
        cells = [unicodedata.normalize(form, cell) for cell in cells]
        return "".join(cell + " " * (14 - width(cell)) for cell in cells)

    lines = (
        f"\\tx {line('ŋɔ́ɔlá', '', 'éé', 'tíí')}\n\\mb {line('ŋɔ́ɔ', 'lá', '', 'tíí')}\n"
        f"\\ge {line('go out', '', '', 'día')}"
    )
    reading = toolbox(tmp_path, lines)
    assert layer(reading, "gloss") == ["go\xa0out-?", "", "día"]
    assert "line up" not in told(reading)


def test_glosses_in_doubt_are_left_out_told_and_kept(tmp_path):
    reading = toolbox(tmp_path, "\\tx aba cd efg\n\\mb aba cd efg\n\\ge first thirdthing")
    assert "gloss" not in [each.name for each in reading.layers]
    assert "do not line up" in told(reading)
    assert fields(reading)["ge"] == "first thirdthing"


def test_lines_that_are_equally_long_by_chance_shift_nothing(tmp_path):
    reading = toolbox(tmp_path, "\\tx um kura mbeleni\n\\mb kura mbele ni\n\\ge dog run PL")
    assert layer(reading, "gloss") == ["", "dog", "run-PL"]
    reading = toolbox(tmp_path, "\\tx mbeleni kura\n\\mb mbele -ni kura\n\\ge run off -PL")
    assert "gloss" not in [each.name for each in reading.layers]


def test_an_analysis_that_skips_a_word_stays_on_its_own_words(tmp_path):
    table = "Primary_Text,Analyzed_Word,Gloss,Translated_Text\n"
    table += "um kurani soo,kura-ni\tsoo\tta,dog-PL\tsee\tPST,x\n"
    reading = read(tmp_path, {"e.csv": table})
    assert layer(reading, "gloss") == ["", "dog-PL", "see"]
    assert "do not line up" in told(reading)


def test_the_glosses_follow_the_language_of_the_translation(tmp_path):
    assert "also has \\ftf" in told(read(tmp_path, {"d.txt": TOOLBOX}))
    french = read(tmp_path, {"d.txt": TOOLBOX}, target="ftf")
    assert layer(french, "gloss")[0] == "chien-PL"
    assert fields(french)["title"] == "The dogs"
    assert french.corpus.label(0) == "d.1"


def test_flex_offers_word_glosses_and_languages(tmp_path):
    reading = read(tmp_path, {"d.flextext": FLEX}, target="fr", gloss_tier="word gloss (en)")
    assert (reading.corpus.target.name, layer(reading, "gloss")[0]) == ("fr", "dogs")
    assert layer(reading, "lemma")[0] == "kúra"
    assert (fields(reading)["speaker"], fields(reading)["start"]) == ("Ana", "00:00:01.500")


def test_unusual_markers_are_asked_for(tmp_path):
    files = {"t.txt": "\\nr 1\n\\aa kurani\n\\bb kura -ni\n\\cc dog -PL\n\\dd Dogs.\n"}
    assert "\\aa, \\bb, \\cc, \\dd" in refusal(tmp_path, files)
    reading = read(tmp_path, files, source="aa", target="dd", morpheme_tier="bb", gloss_tier="cc")
    assert layer(reading, "gloss") == ["dog-PL"]
    assert "no single tier called 'zz'" in refusal(tmp_path, {"d.txt": TOOLBOX}, gloss_tier="zz")


def test_overlapping_speakers_keep_their_own_tiers(tmp_path):
    both = read(tmp_path, {"d.eaf": ELAN})
    assert [fields(both, row)["speaker"] for row in (0, 1)] == ["A", "B"]
    assert "tx@B, tx@A" in told(both)
    alone = read(tmp_path, {"d.eaf": ELAN}, source="tx@A", target="ft@A")
    assert (len(alone.corpus), layer(alone, "gloss")) == (1, GLOSSES)


@pytest.mark.parametrize("names", [("Ana", "Ben"), ("text1", "text2")])
def test_a_translation_stays_with_its_speaker_however_tiers_are_named(tmp_path, names):
    tiers = []
    for name, text in zip(names, ("kura", "soo"), strict=True):
        tiers.append((name, "", [(text, (0, 900), text)]))
        tiers.append((f"{name} translation", name, [(f"f{text}", text, text.upper())]))
    files = {"d.eaf": eaf(*tiers)}
    assert pairs_of(read(tmp_path, files, source=names[1])) == [("soo", "SOO")]
    assert len(read(tmp_path, files).corpus) == (2 if names[0] == "Ana" else 1)


def test_a_folder_is_one_corpus_less_its_untranslated_texts(tmp_path):
    put(tmp_path, FILES | {"new.txt": "\\ref 1\n\\tx kura\n\\ft\n", "d.pfsx": "<preferences/>"})
    put(tmp_path, {"Dictionary.txt": "\\_sh v3.0\n\\lx kura\n\\ge dog\n"})
    project = wordweft.read(tmp_path)
    assert sorted(each.name for each in project.documents) == sorted(FILES)
    assert any("new.txt" in n.text for each in project.documents for n in each.notices)


def test_independent_tiers_pair_by_time(tmp_path):
    text = [("a", (0, 900), "kura"), ("b", (1000, 1900), "soo"), ("c", (3000, 4000), "mbele")]
    free = [("d", (50, 2000), "dog sees"), ("e", (2900, 3400), "he"), ("f", (3450, 4100), "ran")]
    reading = read(tmp_path, {"d.eaf": eaf(("text", "", text), ("translation", "", free))})
    assert pairs_of(reading) == [("kura soo", "dog sees"), ("mbele", "he ran")]


def test_a_data_set_is_read_through_its_metadata(tmp_path):
    terms = "http://cldf.clld.org/v1.0/terms.rdf#"
    names = {
        "a": "id",
        "b": "primaryText",
        "c": "analyzedWord",
        "d": "gloss",
        "e": "translatedText",
    }
    columns = [{"name": n, "propertyUrl": terms + t, "separator": "|"} for n, t in names.items()]
    table = {"url": "x.csv", "dc:conformsTo": f"{terms}ExampleTable"}
    metadata = {"@context": "", "tables": [table | {"tableSchema": {"columns": columns}}]}
    (tmp_path / "cldf").mkdir()
    examples = "a,b,c,d,e\n" + CLDF.partition("\n")[2].replace("\\t", "|")
    put(tmp_path / "cldf", {"x.csv": examples, "cldf-metadata.json": json.dumps(metadata)})
    put(tmp_path, {"languages.csv": "ID,Name\nxx,Some language\n"})
    project = wordweft.read(tmp_path)
    assert (len(project.text), project.text[0].layers["source", "gloss"]) == (2, GLOSSES)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('<?xml version="1.0"?>\n<lift version="0.13"></lift>', "a LIFT lexicon"),
        ('<?xml version="1.0"?>\n<languageproject version="7">', "a FLEx project"),
        (b"PK\x03\x04" + bytes(26) + b"Kura.fwdata", "a backup of a FLEx project"),
        ("\\_sh v3.0  400  MDF 4.0\n\\lx kura\n\\ge dog\n", "a Toolbox dictionary"),
        ('File type = "ooTextFile"\nObject class = "TextGrid"\n', "a Praat TextGrid"),
        ("<basic-transcription>\n<head/>", "an EXMARaLDA transcription"),
    ],
)
def test_other_files_of_the_field_are_named(tmp_path, content, kind):
    with pytest.raises(InputError, match=f"x.dat is {kind}"):
        wordweft.read(put(tmp_path, {"x.dat": content}))


@pytest.mark.parametrize("swap", [False, True])
def test_words_become_morphemes_and_words_again(tmp_path, swap):
    paths = put(tmp_path, {"d.txt": TOOLBOX})
    words, direct = (wordweft.read(paths, morphemes=each) for each in (False, True))
    words, direct = (each.swapped() if swap else each for each in (words, direct))
    morphemes = wordweft.retokenise(words, morphemes=True)
    assert morphemes.text[0] == direct.text[0]
    wordweft.save_project(morphemes, tmp_path / "p.weft")
    again = wordweft.retokenise(wordweft.open_project(tmp_path / "p.weft"), morphemes=False)
    assert [again.text[row] for row in (0, 1)] == [words.text[row] for row in (0, 1)]


def test_checked_links_follow_their_words_to_the_morphemes_and_back(tmp_path):
    words = wordweft.correct(wordweft.read(put(tmp_path, {"d.txt": TOOLBOX})), 0, [(0, 1), (1, 2)])
    morphemes = wordweft.retokenise(words, morphemes=True)
    assert {each[:2] for each in morphemes.review(0).corrections} == {(0, 1), (1, 1), (2, 2)}
    assert wordweft.retokenise(morphemes, morphemes=False).review(0) == words.review(0)


@pytest.mark.parametrize("swap", [False, True])
def test_glosses_guide_the_alignment(tmp_path, swap):
    table = "Primary_Text,Gloss,Translated_Text\nka pu mi,fish\tcatch-PST\tdog,dog catch fish\n"
    project = wordweft.align(wordweft.read(put(tmp_path, {"e.csv": table}), swap=swap))
    assert {link[:2] for link in project.links[0]} == {(0, 2), (1, 1), (2, 0)}


def test_other_tokenising_and_retyping_leave_glosses_on_their_words(tmp_path):
    project = wordweft.read(put(tmp_path, {"d.txt": TOOLBOX}))
    project = wordweft.use_word_list(wordweft.retokenise(project, word_characters="?"), ["ran off"])
    project = wordweft.add(project, put(tmp_path, {"d.eaf": ELAN}))
    for row in 0, 2:
        assert project.text[row].layers["source", "gloss"] == GLOSSES
        assert "ran\xa0off" in project.text[row].target.tokens
    project = wordweft.set_text(project, 0, "source", "Ee Kúrani mbéle, asóo.")
    assert project.text[0].layers["source", "gloss"] == ["", *GLOSSES]


def test_a_revised_text_is_read_by_the_same_tiers(tmp_path):
    project = wordweft.read(put(tmp_path, {"d.txt": TOOLBOX}), gloss_tier="gf", morphemes=True)
    revised = put(tmp_path, {"d.txt": TOOLBOX.replace("chien", "chiot")})
    project = wordweft.replace_document(project, "d.txt", revised)
    assert project.text[0].layers["source", "gloss"][:2] == ["chiot", "PL"]


@pytest.mark.parametrize("morphemes", [False, True])
def test_the_table_of_pairs_has_the_analysis(tmp_path, morphemes):
    project = wordweft.read(put(tmp_path, {"d.txt": TOOLBOX}), morphemes=morphemes)
    wordweft.export(project, "pairs", tmp_path / "p.tsv")
    assert (tmp_path / "p.tsv").read_text("utf-8").split("\n")[1].split("\t")[-3:] == [
        "Kúrani mbéle , asóo .",
        "kúra-ni mbéle _ a-sóo _",
        "dog-PL run\xa0off _ 3SG-see _",
    ]


def test_elan_tiers_cannot_hang_from_themselves(tmp_path):
    nameless = ("", "", [("s", (0, 9), "Kúra sóo.")]), ("ft", "", [("f", (0, 9), "It saw.")])
    assert len(read(tmp_path, {"d.eaf": eaf(*nameless)}).corpus) == 1
    circle = eaf(*nameless, ("a", "b", [("x", (0, 9), "lost")]), ("b", "a", []))
    assert "the tier a hangs from" in refusal(tmp_path, {"d.eaf": circle})
