import gzip
import unicodedata

import pytest

from tests.core.formats.saving import lines, pairs_of, put, read, refusal, told, zipped
from wordweft.core.formats.corpora.reading import preview_corpus, read_corpus
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError
from wordweft.core.work import finish

FRENCH = ["la fenêtre est déjà ouverte", "il a préféré le thé", "ça coûte très cher à Noël"]
CHINESE = ["我们今天下午去图书馆看书", "这个问题没有人能够回答", "他的朋友住在北京的东边"]
RUSSIAN = ["сегодня хорошая погода", "мы идём в библиотеку", "она читает интересную книгу"]


def two(folder, source, target, **options):
    return read(folder, {"s.txt": source, "t.txt": target}, **options)


def test_an_empty_side_keeps_its_row_and_gets_one_notice(tmp_path):
    reading = two(tmp_path, "one\n\nthree\nfour\n", "un\ndeux\ntrois\n \n")
    assert pairs_of(reading) == [("one", "un"), ("", "deux"), ("three", "trois"), ("four", "")]
    assert [notice.rows for notice in reading.notices] == [(1, 3)]


def test_unequal_files_are_refused_with_names_and_counts(tmp_path):
    message = refusal(tmp_path, {"s.txt": "one\n" * 21, "t.txt": "un\n" * 23})
    assert "s.txt has 21 lines but t.txt has 23" in message


@pytest.mark.parametrize(
    "source",
    ["one\ntwo", "one\r\ntwo\r\n", "one\rtwo\r", "one\ntwo\n\n \n", "one\ntwo\n\x1a" + " " * 200],
)
def test_line_ends(tmp_path, source):
    assert pairs_of(two(tmp_path, source, "un\ndeux\n")) == [("one", "un"), ("two", "deux")]


@pytest.mark.parametrize(
    ("mark", "tokenised"),
    [(mark, False) for mark in "\r\u2028\u2029\x85\f\v\t"] + [(m, True) for m in "\r\f\v\t"],
)
def test_other_breaks_are_spaces(tmp_path, mark, tokenised):
    reading = two(tmp_path, f"so{mark}long\nnow\n", "adieu\nlà\n", tokenised=tokenised)
    assert pairs_of(reading) == [("so long", "adieu"), ("now", "là")]
    assert reading.corpus.source.text(0) == "so long"


@pytest.mark.parametrize("space", "\xa0\u3000\x85\u2028\u2029")
def test_special_spaces_stay_inside_given_tokens(tmp_path, space):
    reading = two(tmp_path, f"\nonly 5{space}kg\n", "\nlourd\n", tokenised=True)
    assert reading.corpus.source.tokens(1) == ["only", f"5{space}kg"]
    assert reading.notices[-1].rows == (1,)


def test_raw_text_is_split_and_kept(tmp_path):
    reading = two(tmp_path, "Thanks, Ann!\n", "谢谢，老师！\n")
    assert pairs_of(reading) == [("Thanks , Ann !", "谢谢 ， 老师 ！")]
    assert reading.corpus.source.text(0) == "Thanks, Ann!"
    assert "ann" in reading.corpus.source.words
    assert not reading.tokenised


@pytest.mark.parametrize(
    ("sentences", "encoding"),
    [(FRENCH, name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")]
    + [(CHINESE, "gb18030"), (RUSSIAN, "cp1251")],
)
def test_encodings_give_the_same_tokens(tmp_path, sentences, encoding):
    clean = pairs_of(two(tmp_path, "a\nb\nc\n", lines(sentences)))
    reading = two(tmp_path, "a\nb\nc\n", lines(sentences).encode(encoding))
    assert pairs_of(reading) == clean
    assert (sentences[0] in told(reading)) != encoding.startswith("utf")


def test_decomposed_letters_are_composed(tmp_path):
    reading = two(tmp_path, unicodedata.normalize("NFD", lines(FRENCH)), lines(FRENCH))
    assert pairs_of(reading) == list(zip(FRENCH, FRENCH, strict=True))


def test_a_damaged_byte_is_named_once_the_encoding_is_given(tmp_path):
    files = {"s.txt": lines(FRENCH * 20_000).encode() + b"caf\xe9\n", "t.txt": "x\n" * 60_001}
    assert "s.txt, line 60001" in refusal(tmp_path, files, encoding="utf-8")


DUTCH = ["het schip vaart vandaag naar de haven van de stad"] * 9 + ["twee ideeën over België"]


@pytest.mark.parametrize("sentences", [FRENCH, CHINESE, RUSSIAN, DUTCH])
@pytest.mark.parametrize("damaged", [[70], [70, 200, 290]])
def test_damaged_utf8_is_refused_with_its_line_and_a_sample(tmp_path, sentences, damaged):
    rows = [row.encode() for row in (sentences * 100)[:300]]
    for line in damaged:
        rows[line - 1] = b"caf\xe9 " + rows[line - 1]
    message = refusal(tmp_path, {"s.txt": "x\n" * 300, "t.txt": b"\n".join(rows)})
    assert 't.txt, line 70: "caf\ufffd' in message
    assert "--encoding" in message


@pytest.mark.parametrize(
    ("sentences", "encoding"),
    [(FRENCH, "cp1252"), (DUTCH, "cp1252"), (CHINESE, "gb18030"), (RUSSIAN, "cp1251")],
)
def test_a_long_file_in_a_code_page_is_read(tmp_path, sentences, encoding):
    text = lines(sentences * 400)
    pairs = pairs_of(two(tmp_path, text, text.encode(encoding)))
    assert all(source == target for source, target in pairs)


def test_each_file_may_have_its_own_encoding(tmp_path):
    reading = two(tmp_path, "é\n", "ж\n".encode("koi8-r"), encoding="utf-8,koi8-r")
    assert pairs_of(reading) == [("é", "ж")]
    for name in "hex", "idna", "ANSI":
        assert "no encoding" in refusal(tmp_path, {"s.txt": "a", "t.txt": "b"}, encoding=name)


def test_text_that_looks_binary_is_read_once_its_encoding_is_named(tmp_path):
    files = {"s.txt": "GIF89a\n", "t.txt": "x\n"}
    assert "--encoding" in refusal(tmp_path, files)
    assert pairs_of(read(tmp_path, files, encoding="utf-8")) == [("GIF89a", "x")]


def test_bars(tmp_path):
    reading = read(tmp_path, {"c.txt": "a, b ||| x\n||| y\nc |||\nd|||e ||| z\n\n"})
    assert pairs_of(reading) == [("a, b", "x"), ("", "y"), ("c", ""), ("d|||e", "z")]
    assert reading.tokenised


@pytest.mark.parametrize(
    ("line", "cause"),
    [("a ||| b ||| c", "once"), ("a ||| ||| c", "once"), ("a b", "no |||"), ("a||| b", "touches")],
)
def test_faulty_bars_are_refused_at_their_line(tmp_path, line, cause):
    message = refusal(tmp_path, {"c.txt": "one ||| un\n" * 3 + line})
    assert "c.txt, line 4" in message
    assert cause in message


def test_rare_bars_are_faulty_unless_one_side_will_do(tmp_path):
    files = {"c.txt": "p ||| q\n" + "r\n" * 9}
    assert "line 2" in refusal(tmp_path, files)
    assert pairs_of(read(tmp_path, files, one_sided=True))[0] == ("p | | | q", "")


def test_bars_are_a_word_in_two_files(tmp_path):
    assert pairs_of(two(tmp_path, "p ||| q\n", "r\n", tokenised=True)) == [("p ||| q", "r")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4\nplain", "PDF"),
        (zipped({"word/document.xml": "<a/>"}), "DOCX"),
        (zipped({"s.txt": "one"}), "ZIP"),
        (b"{\\rtf1 text}", "RTF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (bytes(range(256)), "binary"),
        (gzip.compress(b"one\n" * 99, mtime=0)[:-9], "damaged"),
    ],
)
def test_what_is_not_text_is_refused(tmp_path, content, cause):
    for files in ({"odd": content}, {"odd": content, "t.txt": "un\n"}):
        message = refusal(tmp_path, files)
        assert "odd" in message
        assert cause in message


@pytest.mark.parametrize(("source", "target"), [("", ""), ("a\nb\n", "\n\n"), ("a\n\n", "\nb\n")])
def test_a_corpus_without_a_pair_is_refused(tmp_path, source, target):
    assert "No pair" in refusal(tmp_path, {"s.txt": source, "t.txt": target})


def test_one_plain_file_needs_one_sided(tmp_path):
    assert "only one side" in refusal(tmp_path, {"s.txt": "a, b\nc, d\n"})
    reading = read(tmp_path, {"s.txt": "a b\nc\n"}, one_sided=True)
    assert pairs_of(reading) == [("a b", ""), ("c", "")]
    assert not reading.notices


def test_missing_files_and_folders_are_named(tmp_path):
    for path, cause in ((tmp_path / "gone.txt", "no file"), (tmp_path, "folder")):
        with pytest.raises(InputError, match=cause):
            finish(read_corpus([path], ReadOptions()))


def test_ranges_join_verses_on_both_sides(tmp_path):
    (ids,) = put(tmp_path, {"vref.txt": lines(f"MRK 1:{verse}" for verse in range(1, 6))})
    reading = two(tmp_path, "a\nb\n<range>\nd\ne\n", "v\n<range>\nx\ny\n<range>\n", ids=str(ids))
    assert pairs_of(reading) == [("a b", "v x"), ("", ""), ("", ""), ("d e", "y"), ("", "")]
    assert reading.corpus.label(3) == "MRK 1:4"
    assert "5 lines" in refusal(tmp_path, {"s.txt": "a\n", "t.txt": "x\n"}, ids=str(ids))


@pytest.mark.parametrize(
    "labels", [("RUT 4:22", "1SA 1:1", "1SA 1:2"), (8004022, 9001001, 9001002)]
)
def test_a_range_stays_in_its_book(tmp_path, labels):
    (ids,) = put(tmp_path, {"vref.txt": lines(labels)})
    reading = two(tmp_path, "a\nb\nc\n", "x\n<range>\n<range>\n", ids=str(ids))
    assert pairs_of(reading) == [("a", "x"), ("b", ""), ("c", "")]
    table = lines(map("{}\t{}\t{}".format, labels, "abc", ["x", "<range>", "z"]))
    assert pairs_of(read(tmp_path, {"c.tsv": table})) == [("a", "x"), ("b", ""), ("c", "z")]


def test_a_range_goes_on_into_the_next_chapter(tmp_path):
    (ids,) = put(tmp_path, {"vref.txt": "JHN 7:53\nJHN 8:1\n"})
    assert pairs_of(two(tmp_path, "a\nb\n", "x\n<range>\n", ids=str(ids)))[0] == ("a b", "x")


def test_a_legacy_font_encoding_is_pointed_out(tmp_path):
    assert "Zawgyi" in told(two(tmp_path, "a\nb\n", "ေက်ာင္း သြားမယ္\nေရ ေသာက္\n"))
    assert not two(tmp_path, "a\nb\n", "ကျောင်း သွားမယ်\nရေ သောက်\n").notices


def test_swapping(tmp_path):
    reading = two(tmp_path, "one\n", "un\n", swap=True)
    assert pairs_of(reading) == [("un", "one")]
    assert reading.corpus.source.name == "t.txt"


def test_a_preview_passes_over_an_empty_start(tmp_path):
    files = {"s.txt": "a long verse\n" * 400_000, "t.txt": "\n" * 30_000 + "jae\n" * 370_000}
    reading = finish(preview_corpus(put(tmp_path, files), ReadOptions()))
    assert not reading.complete
    assert 30_000 < len(reading.corpus) < 400_000


def test_progress_rises_to_the_end(tmp_path):
    paths = put(tmp_path, {"s.txt": "one two\n" * 200_000, "t.txt": "un deux\n" * 200_000})
    fractions = []
    finish(read_corpus(paths, ReadOptions()), lambda progress: fractions.append(progress.fraction))
    assert len(set(fractions)) > 2
    assert fractions == sorted(fractions)
    assert 0.9 < fractions[-1] <= 1


def test_an_archive_past_the_limit_is_refused_before_its_first_line(tmp_path):
    part = gzip.compress(b"a\tb\n" * 2_500_000)
    large, small = put(tmp_path, {"large.gz": part * 7, "small.gz": part})
    with pytest.raises(InputError, match="limit"), InputFile(large):
        pass
    with InputFile(small) as file:
        assert sum(map(len, file.data())) == 10_000_000
