"""Two files with more in them than sentences: ids, entities, SGML."""

import pytest

from tests.core.formats.saving import lines, memory, pairs_of, read, refusal, sgml, told

ENGLISH, FRENCH = ["the dog", "a cat", "two birds"], ["le chien", "un chat", "deux oiseaux"]
PAIRS = list(zip(ENGLISH, FRENCH, strict=True))


def labelled(ids, sentences):
    return lines(f"{label}\t{text}" for label, text in zip(ids, sentences, strict=False))


def two(folder, source, target, **options):
    return read(folder, {"s.txt": source, "t.txt": target}, **options)


@pytest.mark.parametrize("tokenised", [False, True])
@pytest.mark.parametrize(
    "ids",
    ["012", "abc", ["GEN 1:1", "GEN 1:2", "GEN 1:3"], ["GEN\t1\t1", "GEN\t1\t2", "EXO\t1\t1"]],
)
def test_lines_that_begin_with_the_same_ids(tmp_path, ids, tokenised):
    reading = two(
        tmp_path, labelled(ids, ENGLISH), labelled(ids, FRENCH) + "\n", tokenised=tokenised
    )
    assert pairs_of(reading) == PAIRS
    assert reading.corpus.label(2) == ids[2].replace("\t", " ")


def test_ids_pair_lines_in_another_order_or_with_gaps(tmp_path):
    source = labelled("123", ENGLISH)
    assert pairs_of(two(tmp_path, source, labelled("321", FRENCH[::-1]))) == PAIRS
    for target in labelled("13", FRENCH[::2]), "1\tle chien\n2\n3\tdeux oiseaux\n":
        assert pairs_of(two(tmp_path, source, target)) == [PAIRS[0], ("a cat", ""), PAIRS[2]]


def test_other_ids_pair_in_order_unless_they_overlap(tmp_path):
    source = labelled("123", ENGLISH)
    reading = two(tmp_path, source, labelled("789", FRENCH))
    assert (pairs_of(reading), "in order" in told(reading)) == (PAIRS, True)
    assert pairs_of(two(tmp_path, source, lines(FRENCH))) == PAIRS
    assert "same ids" in refusal(tmp_path, {"s": source, "t": labelled("012", FRENCH)})


def test_two_files_with_ids_may_be_quoted(tmp_path):
    files = '\ttext\n0\t"say ""no"""\n1\t"a\ncat"\n', "\ttext\n0\tdis non\n1\tun chat\n"
    assert pairs_of(two(tmp_path, *files)) == [('say " no "', "dis non"), PAIRS[1]]


def test_a_header_over_ids_is_skipped(tmp_path):
    files = "id\ten\n" + labelled("123", ENGLISH), "id\tfr\n" + labelled("123", FRENCH)
    assert pairs_of(two(tmp_path, *files)) == PAIRS


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("1 dog\n2 cats\n3 birds\n", "1 chien\n2 chats\n3 oiseaux\n"),
        ("the\tdog\na\tcat\ntwo\tbirds\n", "le\tchien\nun\tchat\ndeux\toiseaux\n"),
        ("1990\twas cold\nit rained\nit snowed\n", "1990\tfut froid\nil plut\nil neigea\n"),
        ("Tom\tsleeps\n", "Tom\tdort\n"),
    ],
)
def test_what_only_looks_like_an_id_is_a_word(tmp_path, source, target):
    reading = two(tmp_path, source, target)
    assert pairs_of(reading)[0][0] == source.splitlines()[0].replace("\t", " ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("caf&eacute; &quot;x&quot; &#39;&#x41;", 'café "x" \'A'),
        ("a&#10;b &amp;lt;", "a b &lt;"),
        ("AT&T; R&D &nothing; ?a=1&copy=2", None),
        ("One. ~~~ Two.", "One. Two."),
        ("<p> ~~~ One. ~~~ <p> ~~~ Two.", "One. Two."),
        ("<p>", ""),
        ("the <p> tag, a~~~b", None),
    ],
)
def test_raw_text_gives_its_sentences_and_tokenised_text_is_left_alone(tmp_path, typed, meant):
    files = {"c.tsv": f"{typed}\tone thing\t0.3\nsome more\tun peu plus\t-0.3\n"}
    assert read(tmp_path, files).corpus.source.text(0) == (typed if meant is None else meant)
    assert pairs_of(read(tmp_path, files, tokenised=True))[0][0] == typed


def test_xml_has_its_entities_replaced_only_once(tmp_path):
    files = {"c.tmx": memory({"en": "type &amp;copy;", "fr": "x"})}
    assert read(tmp_path, files).corpus.source.text(0) == "type &copy;"


def test_sgml(tmp_path):
    source = sgml(["R&D &amp; 1 < 2", "two\nlines", "c"]).replace('<seg id="3">', "<SEG ID=3>")
    for target in sgml("xyz"), lines("xyz"):
        reading = two(tmp_path, source, target)
        assert pairs_of(reading) == [("R & D & 1 < 2", "x"), ("two lines", "y"), ("c", "z")]
        assert reading.corpus.label(2) == "news/3"
    assert "3 segments" in refusal(tmp_path, {"s": source, "t": sgml("xy")})
    assert "line 4" in refusal(tmp_path, {"s": source, "t": sgml("xyz").replace("x</seg>", "x")})


def test_other_xml_is_not_read_as_lines(tmp_path):
    text = '<?xml version="1.0"?>\n<text>\n<s>one</s>\n</text>\n'
    assert "XML" in refusal(tmp_path, {"s.xml": text, "t.xml": text})
