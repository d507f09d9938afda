import pytest

from tests.core.formats.saving import lines, ods, ods_row, pairs_of, put, read, refusal, told, xlsx
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.work import finish

PAIRS = [("good night", "gute Nacht"), ("see you", "bis bald")]


def table(row, separator="\t"):
    return lines(row.format(n, *pair).replace("|", separator) for n, pair in enumerate(PAIRS, 1))


@pytest.mark.parametrize("separator", "\t,;|")
@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("", "{1}|{2}"),
        ("English|German\n", "{1}|{2}"),
        ("Phrases|\n\n|from 2020\nEN|de-CH\n", "{1}|{2}|"),
        ("target|SOURCE\n", "{2}|{1}"),
        ("Source text|Translation|Note\n", "{1}|{2}|fine"),
        ("English|Kuot\n", "{1}|{2}"),
        ("en|no\n", "{1}|{2}"),
        ("Nr.|Tok Pisin|Kuot\n", "{0}|{1}|{2}"),
        ("id|speaker|text_en|text_de\n", "s{0}|Ann|{1}|{2}"),
        ("", "|{0}|{1}|{0}7|{2}"),
        ("", "1 John 3:{0}|{1}|{2}"),
        ("sourceText|targetText\n", "{1}|{2}"),
        ("Zieltext|Ausgangstext\n", "{2}|{1}"),
        ("L1|L2\n", "{1}|{2}"),
        ("en|kto\n", "{1}|{2}"),
        ("en-US|en-GB\n", "{1}|{2}"),
        ("translation.en|translation.de\n", "{1}|{2}"),
        ("Target (de)|Source (en)\n", "{2}|{1}"),
        ("source_url|source_lang|source|target\n", "x.org/a|en|{1}|{2}"),
        ("en|de\n", "{0}|{1}|{2}"),
        ("", "en|{1}|de|{2}"),
        ("", "({0}a)|{1}|{2}"),
        ("", "Example {0}|https://x.org/page|{1}|{2}"),
    ],
)
def test_layouts_give_the_same_pairs(tmp_path, separator, top, row):
    text = top.replace("|", separator) + table(row, separator) + separator + "\n\n"
    reading = read(tmp_path, {"c.txt" if separator == "\t" else "C.CSV": text})
    assert pairs_of(reading) == PAIRS
    assert ("header" in told(reading)) == bool(top)


@pytest.mark.parametrize(
    "first",
    [
        "English\tEnglisch",
        "no\tnein",
        "Source\tQuelle",
        "Hi.\tHi.",
        "Source of life\tTarget of war",
    ],
)
def test_a_first_pair_is_not_taken_for_a_header(tmp_path, first):
    assert len(read(tmp_path, {"c.tsv": f"{first}\n" + table("{1}|{2}")}).corpus) == 3


def test_codes_that_are_words_of_the_text_are_a_pair(tmp_path):
    body = "it rains\tes regnet\nen route\ten route\n"
    assert pairs_of(read(tmp_path, {"c.tsv": "it\tes\n" + body}))[0] == ("it", "es")
    assert len(read(tmp_path, {"c.tsv": "en\tes\n" + body}).corpus) == 2


@pytest.mark.parametrize(("top", "row"), [("Kuot\tNalik\n", 1), ("By\tAnn\nEnglish\tGerman\n", 2)])
def test_a_row_that_may_be_a_header_is_kept_and_pointed_out(tmp_path, top, row):
    reading = read(tmp_path, {"c.tsv": top + "a b c d e\tv w x y z\n" * 3})
    assert len(reading.corpus) == row + 3
    assert f"row {row} " in told(reading)


def test_a_column_of_text_that_is_passed_over_is_named(tmp_path):
    files = {"c.tsv": table("Ann|{1}|{2}")}
    assert "columns 1 and 2, and not: 3" in told(read(tmp_path, files))
    assert not read(tmp_path, files, source="2", target="3").notices


def test_what_looks_like_labels_is_text_where_there_is_no_better(tmp_path):
    assert pairs_of(read(tmp_path, {"c.tsv": "room 1\tZimmer 1\tnote\n"})) == [
        ("room 1", "Zimmer 1")
    ]


def test_words_with_digits_are_text_under_a_language(tmp_path):
    text = "Chinese\tEnglish\tnote\nma3\thorse\tcommon\n"
    assert pairs_of(read(tmp_path, {"c.tsv": text})) == [("ma3", "horse")]


def test_text_saved_by_a_spreadsheet_loses_its_quoting(tmp_path):
    text = '"say ""no"""\t"nein, nie"\r\n"two\nlines"\tzwei\r\n'
    reading = read(tmp_path, {"c.txt": text.encode("utf-16")})
    assert pairs_of(reading) == [('say " no "', "nein , nie"), ("two lines", "zwei")]
    assert "--format tsv" in told(reading)
    assert len(read(tmp_path, {"c.txt": text + '"Wait\tWarte\n'}).corpus) == 4


def test_ids_label_the_pairs_and_are_no_side(tmp_path):
    assert read(tmp_path, {"c.tsv": table("00{0}|{1}|{2}")}).corpus.label(1) == "002"
    assert "two columns of text" in refusal(tmp_path, {"c.tsv": table("s{0}|{1}")})


def test_columns_by_name_number_or_language(tmp_path):
    files = {"c.tsv": "French\tEnglish\tGerman\n" + table("mot|{1}|{2}")}
    for source, target in (("english", "GERMAN"), ("2", "3"), ("en", "de")):
        reading = read(tmp_path, files, source=source, target=target)
        assert pairs_of(reading) == PAIRS
        assert (reading.choices.source, reading.corpus.target.name) == ("English", "German")
    with pytest.raises(ChoiceNeeded) as needed:
        read(tmp_path, files, target="Dutch")
    assert needed.value.choices.columns == ("French", "English", "German")


def test_a_quotation_mark_is_text_in_tsv(tmp_path):
    reading = read(tmp_path, {"c.tsv": '"Wait\t"Warte\nhere"\thier"\n'})
    assert pairs_of(reading) == [('" Wait', '" Warte'), ('here "', 'hier "')]


@pytest.mark.parametrize("cell", ['"say ""no"""', '"say\nno"'])
def test_tsv_that_a_spreadsheet_has_quoted_is_pointed_out(tmp_path, cell):
    files = {"c.tsv": table("{1}|{2}") + f"{cell}\tnein\n"}
    assert "line 3: a spreadsheet" in told(read(tmp_path, files))
    reading = read(tmp_path, files, format="csv")
    assert (len(reading.corpus), reading.notices) == (3, ())


@pytest.mark.parametrize("text", ["", "id,source,target\n", "id,source,target\n1,,ja\n"])
def test_a_table_without_pairs_says_so(tmp_path, text):
    assert "no pair" in refusal(tmp_path, {"c.csv": text}).lower()


def test_csv_with_a_title_and_breaks_in_a_cell(tmp_path):
    text = 'Notes, 2020;;\nn;A;B\n1;"good\r\nnight";"gute\tNacht"\n2;see you;bis bald\n'
    assert pairs_of(read(tmp_path, {"c.csv": text}, source="A", target="B")) == PAIRS


def test_commas_in_sentences_do_not_win_over_semicolons(tmp_path):
    for hint in ("", "sep=;\n"):
        reading = read(tmp_path, {"c.csv": hint + "yes, sir;ja\nno, sir;nein\n"})
        assert pairs_of(reading) == [("yes , sir", "ja"), ("no , sir", "nein")]


def test_an_open_quotation_mark_swallows_no_rows(tmp_path):
    assert "line 2" in refusal(tmp_path, {"c.csv": 'one,eins\n"two,zwei\nthree,drei\n'})


def test_blank_and_overfull_rows_are_kept_and_told(tmp_path):
    reading = read(tmp_path, {"c.csv": table("{1},{2}") + "\nyes, sir,ja\nalone\n"})
    assert len(reading.corpus) == 5
    assert [notice.rows for notice in reading.notices] == [(3,), (2, 4)]


def test_a_side_that_starts_late_is_found(tmp_path):
    text = "a verse\t\tcredit\n" * 3000 + "a verse\tein Vers\tcredit\n" * 500
    assert pairs_of(read(tmp_path, {"c.tsv": text}))[-1] == ("a verse", "ein Vers")


def test_sheets_and_typed_cells(tmp_path):
    typed = {2: ["", "en", "de"], 3: ["", "twelve\r\nmore", 12], 4: ["", True, "wahr"]}
    files = {"c.xlsx": xlsx(Cover=[["Read me"]], Phrases=PAIRS, Typed=typed)}
    reading = read(tmp_path, files)
    assert pairs_of(reading) == PAIRS
    assert reading.choices.sheets == ("Cover", "Phrases", "Typed")
    reading = read(tmp_path, files, sheet="typed", source="2", target="3")
    assert pairs_of(reading) == [("twelve more", "12"), ("TRUE", "wahr")]
    assert "row 3" in told(reading)
    assert "Cover, Phrases, Typed" in refusal(tmp_path, files, sheet="Other")


def test_the_empty_rest_of_an_ods_sheet_is_no_pairs(tmp_path):
    rest = (
        '<table:table-row table:number-rows-repeated="1048570">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    assert pairs_of(read(tmp_path, {"c.ods": ods([*map(ods_row, PAIRS), rest])})) == PAIRS


def test_a_dictionary_is_split_and_folded_like_the_corpus(tmp_path):
    (path,) = put(tmp_path, {"d.csv": "en,fr\nWater,l'eau\nwater,l'eau\nalone,\n"})
    assert finish(read_dictionary(path, ReadOptions()))[0] == [(("water",), ("l'", "eau"))]
