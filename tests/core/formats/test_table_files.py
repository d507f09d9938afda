import json

import pytest

from tests.core.formats.saving import (
    lines,
    ods,
    ods_row,
    pairs_of,
    read,
    refusal,
    told,
    xlsx,
    zipped,
)
from wordweft.core.formats.options import ChoiceNeeded
from wordweft.core.tables.registry import table_chunks
from wordweft.core.tables.table import Table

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
        ("en|de|notes\n", "{0}|{1}|{2}|"),
        ("", "en|{1}|de|{2}"),
        ("", "({0}a)|{1}|{2}"),
        ("Ref|Text|Gloss|Translation\n", "T1.{0}|{1}|ART night|{2}"),
        ("Text|Morphemes|English gloss|Free translation|Notes\n", "{1}|a-b c|d e|{2}|see below"),
        ("Speaker|Kuot|English\n", "Ann Lee|{1}|{2}"),
        ("Speaker|Alpha|Beta\n", "Ann Lee|{1}|{2}"),
        ("Title|English|German|French\n", "the tale of {0}|{1}|{2}|"),
        ("Stories|2020\nde|es\n", "{1}|{2}"),
        ("", "Ann Lee|{1}|{2}"),
        ("Who|Kuot|English\n", "Ann|{1}|{2}"),
        ("Source|Alpha|Translation\n", "Ann|{1}|{2}"),
        ("Alpha|Translation\n", "{1}|{2}"),
        ("Project:|Stories\nLanguage:|English\n\nEnglish|German\n", "{1}|{2}"),
        ("Stories of the coast|2020\nEnglish|German\n", "{1}|{2}"),
        ("Kuot|English\nSpeaker|Kuot|English\n", "A|{1}|{2}"),
        ("Kuot|Nalik\n", "{1}|{2}"),
        ("svenska|中文\n", "{1}|{2}"),
        ("|0|1\n", "{0}|{1}|{2}"),
        ("", "{1}|night-PL go.3SG|{2}"),
        ("", "{1}|{2}|CC-BY 2.0 by Ann #{0}"),
        ("", "{1}|{2}|0.{0}"),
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


def test_a_row_that_may_be_a_header_is_kept_and_pointed_out(tmp_path):
    reading = read(tmp_path, {"c.tsv": "Hello\tHallo\n" + "a b c d e\tv w x y z\n" * 3})
    assert len(reading.corpus) == 4
    assert "row 1 " in told(reading)


WORDS = "house\tcasa\ndog\tperro\n"


@pytest.mark.parametrize(
    "top",
    [
        *("he\tel", "my\tmi", "was\twar", "cat\tgato", "day\tdia"),
        *("English\tinglés", "one\tuno\nFrench\tfrancés", "one\tuno\nit\tlo\nto\ta"),
        *("note\tnota", "Goal\tZiel", "one\tuno\nin\ten", "source\tfuente", "Polish\tPolaco"),
    ],
)
def test_a_word_list_keeps_every_row(tmp_path, top):
    text = f"{top}\n{WORDS}"
    assert pairs_of(read(tmp_path, {"c.tsv": text})) == [
        tuple(line.split("\t")) for line in text.splitlines()
    ]


@pytest.mark.parametrize(
    "top",
    ["en\tes", "EN\tES", "DE\tES", "eng\tspa", "English\tSpanish", "suomi\tespañol", "Word\tGloss"],
)
def test_a_word_list_may_have_a_header(tmp_path, top):
    assert len(read(tmp_path, {"c.tsv": f"{top}\n{WORDS}"}).corpus) == 2
    assert (
        len(read(tmp_path, {"c.tsv": f"My words\t2020\n{top}\n{WORDS}".replace("DE", "EN")}).corpus)
        == 2
    )


def test_a_code_over_another_script_is_a_heading(tmp_path):
    assert len(read(tmp_path, {"c.tsv": "de\tru\nhaus\tдом\n"}).corpus) == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"de\tes\n{WORDS}", ("de", "es")),
        (f"I ran.\tCorrí.\nEnglish\tSpanish\n{WORDS}", ("English", "Spanish")),
    ],
)
def test_a_row_that_may_be_either_is_for_the_user_to_decide(tmp_path, text, names):
    files = {"c.tsv": text}
    assert "may be a header or a pair" in refusal(tmp_path, files)
    assert len(read(tmp_path, files, source=names[0], target=names[1]).corpus) == 2
    assert len(read(tmp_path, files, source="1", target="2").corpus) == text.count("\n")


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("English\tGerman\tFrench\n" + table("{1}|{2}|la {1}"), "English, German, French"),
        ("Text\tEnglish\tGerman\n" + table("la {1}|{1}|{2}"), "Text, English, German"),
        (table("{1}|{2}|la {1}"), '1 ("good night"), 2 ("gute Nacht"), 3 ("la good night")'),
    ],
)
def test_three_columns_of_sentences_need_a_choice(tmp_path, text, listed):
    assert listed in refusal(tmp_path, {"c.tsv": text})
    assert len(read(tmp_path, {"c.tsv": text}, target="3").corpus) == 2


def test_a_column_of_text_that_is_passed_over_is_named(tmp_path):
    files = {"c.tsv": table("Ann|{1}|{2}")}
    assert "columns 2 and 3, and not: 1" in told(read(tmp_path, files))
    assert not read(tmp_path, files, source="2", target="3").notices


def test_a_repeated_header_is_no_pair(tmp_path):
    reading = read(tmp_path, {"c.tsv": ("en\tde\n" + table("{1}|{2}")) * 2})
    assert pairs_of(reading) == PAIRS * 2


def test_what_looks_like_labels_is_text_where_there_is_no_better(tmp_path):
    assert pairs_of(read(tmp_path, {"c.tsv": "room 1\tZimmer 1\tnote\n"})) == [
        ("room 1", "Zimmer 1")
    ]


def test_words_with_digits_are_text_under_a_language(tmp_path):
    text = "Chinese\tEnglish\tnote\nma3\thorse\tcommon\n"
    assert pairs_of(read(tmp_path, {"c.tsv": text})) == [("ma3", "horse")]


SAID = [("good night", "gute Nacht"), ('say " no "', "nein , nie")]


@pytest.mark.parametrize("name", ["c.tsv", "c.txt", "c.csv"])
@pytest.mark.parametrize(
    "text",
    [
        '\ten\tde\n0\tgood night\tgute Nacht\n1\t"say ""no"""\tnein, nie\n',  # pandas
        '"a"\t"b"\n"1"\t"good night"\t"gute Nacht"\n"2"\t"say \\"no\\""\t"nein, nie"\n',  # R
        '"good\nnight"\tgute Nacht\r\n"say ""no"""\t"nein, nie"\r\n',  # Excel
    ],
)
def test_quoted_tab_files_lose_their_quoting(tmp_path, name, text):
    assert pairs_of(read(tmp_path, {name: text})) == SAID


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ('"one"\t"eins"\n"C:\\two"\tNA\n', ("C : \\ two", "")),
        ('one\teins\n"two\nlines"\tzwei\n', ("two lines", "zwei")),
        ('one\teins\n"two\tcells"\tzwei\n', ("two cells", "zwei")),
        ('one\teins\n"yes, sir"\tja\n', ("yes , sir", "ja")),
        ("one two\teins zwei\n" * 40_000 + '"a ""b"""\tNA\n', ('a " b "', "NA")),
        ('"one\ntwo"\t"eins\nzwei"\n' * 40_000, ("one two", "eins zwei")),
    ],
    ids=["all", "line", "tab", "comma", "late", "across blocks"],
)
def test_any_sign_of_quoting_will_do(tmp_path, text, last):
    assert pairs_of(read(tmp_path, {"c.tsv": text}))[-1] == last


@pytest.mark.parametrize(
    "text",
    [
        '"Wait\t"Warte\nhere"\thier"\n',
        'wait\t"Warte\nhere\thier"\n',
        '"Wait\tWarte\nhere\thier"\n',
        '"Wait!"\t"Warte!"\nhere\thier\n',
        '"Yes, sir"\tja\nno, sir\tnein\n',
        '"a ""b"""\tc\n5" nails\tNägel\n',
    ],
)
def test_other_quotation_marks_are_text(tmp_path, text):
    corpus = read(tmp_path, {"c.tsv": text}).corpus
    assert lines(f"{corpus.source.text(n)}\t{corpus.target.text(n)}" for n in range(2)) == text


def test_csv_from_r(tmp_path):
    text = '"en","de"\n"1","say \\"no\\"",NA\n"2","NA","nein"\n'
    assert pairs_of(read(tmp_path, {"c.csv": text})) == [('say " no "', ""), ("NA", "nein")]


def test_tsv_by_name_has_no_quoting(tmp_path):
    assert pairs_of(read(tmp_path, {"c.tsv": '"a"\t"b"\n'}, format="tsv")) == [('" a "', '" b "')]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_our_own_tables_read_back(tmp_path, suffix):
    words = ['"', "-ta", "'-ta", "=x y", "NA", "null", "#", "'", 'a"b', "'tis", "a;b"]
    made = Table("t", ["Source", "Target", "Count"], [(word, word, 1) for word in words])
    saved = b"".join(c.encode() if isinstance(c, str) else c for c in table_chunks(made, suffix))
    reading = read(tmp_path, {f"c{suffix}": saved}, tokenised=True)
    assert pairs_of(reading) == [(word, word) for word in words]
    assert reading.corpus.ids is None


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
    reading = read(tmp_path, {"c.csv": table("{1},{2}") + "\nyes,sir,ja\nalone\n"})
    assert len(reading.corpus) == 5
    assert [notice.rows for notice in reading.notices] == [(3,), (2, 4)]


def test_an_unquoted_comma_with_a_space_stays_in_its_sentence(tmp_path):
    reading = read(tmp_path, {"c.csv": table("{1},{2}") + "yes, sir,ja, Herr\n"})
    assert pairs_of(reading)[-1] == ("yes , sir", "ja , Herr")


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


@pytest.mark.parametrize(
    "record",
    [
        '{{"translation": {{"en": "{1}", "de": "{2}"}}}}',
        '{{"id": {0}, "tgt": "{2}", "src": "{1}", "score": 0.5, "ok": true}}',
        '{{"a": "{1}", "b": "{2}", "more": null}}',
        '{{"source": {{"lang": "en", "text": "{1}"}}, "target": {{"lang": "de", "text": "{2}"}}}}',
        '["{1}", "{2}"]',
    ],
)
def test_json_lines(tmp_path, record):
    assert pairs_of(read(tmp_path, {"c.jsonl": table(record)})) == PAIRS


def test_a_record_that_lacks_a_side_does_not_turn_the_corpus_round(tmp_path):
    text = '{"de": "ja"}\n{"en": "no", "de": "nein"}\n'
    assert pairs_of(read(tmp_path, {"c.jsonl": text})) == [("", "ja"), ("no", "nein")]


def test_json_as_a_list_as_tokens_or_as_two_files(tmp_path):
    records = [{"en": source.split(), "de": target} for source, target in PAIRS]
    assert pairs_of(read(tmp_path, {"c.json": json.dumps(records, indent=1)})) == PAIRS
    files = {"s": table('{{"id": {0}, "text": "{1}"}}'), "t": table('{{"id": {0}, "text": "{2}"}}')}
    assert pairs_of(read(tmp_path, files)) == PAIRS
    assert "line 3" in refusal(tmp_path, {"c.jsonl": lines(map(json.dumps, records)) + '{"en":'})


def test_a_workbook_in_an_unknown_encoding_is_damaged(tmp_path):
    book = zipped({"xl/workbook.xml": '<?xml version="1.0" encoding="UTF-2"?><workbook/>'})
    assert "damaged" in refusal(tmp_path, {"c.xlsx": book})
