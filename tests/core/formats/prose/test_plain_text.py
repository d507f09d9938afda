import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.formats.prose.making import STORY, docx, prose_of, run, texts, told
from wordweft.core.formats.prose.wrapping import unwrapped

CHINESE = [
    "渡船在天亮前一个小时离开了港口，玛尔塔站在栏杆旁边，直到镇上最后一盏灯也看不见了。船上没有人问她要去哪里。",
    "她的哥哥十一年里只写过两封信。第一封说船长给了他一份工作，第二封说岛上的房子归她了，只要她肯来。",
]
THAI = ["เรือข้ามฟากออกจากท่าก่อนรุ่งสางหนึ่งชั่วโมง" * 6, "พี่ชายของเธอเขียนจดหมายมาเพียงสองครั้ง" * 7]


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize(
    ("indent", "line_end", "between"),
    [("", "\n", "\n\n"), ("    ", "\n", "\n"), ("\t", "\r\n", "\r\n"), ("", "\n\n", "\n\n\n\n")],
)
def test_hard_wrapping_is_undone(tmp_path, width, indent, line_end, between):
    wrapped = [line_end.join(textwrap.wrap(text, width, initial_indent=indent)) for text in STORY]
    content = between.join(["Chapter One", *wrapped])
    assert texts(prose_of(tmp_path, "a.txt", content)) == ["# Chapter One", *STORY]


@pytest.mark.parametrize(
    "lines",
    [
        STORY,
        [sentence.strip(".") + "." for text in STORY for sentence in text.split(". ")],
        [f"this is sentence number {n} of a corpus without any stops" for n in range(40)],
        [f"This is sentence number {n} of a corpus with stops." for n in range(40)],
        ["the ferry left the harbour before dawn .", "nobody asked her where she went", "no ."],
        ["渡船在天亮前一个小时离开了港口，她站在栏杆旁边。"] * 9,
        [THAI[0][:n] for n in (30, 90, 55, 120, 43, 70, 25, 101)],
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_lines_that_are_not_wrapped_stay_apart(tmp_path, lines, between):
    prose = prose_of(tmp_path, "a.txt", between.join(lines))
    assert [each.text for each in prose.paragraphs] == lines


@pytest.mark.parametrize(("story", "width"), [(CHINESE, 18), (THAI, 50)])
def test_no_space_is_put_into_a_script_that_has_none(tmp_path, story, width):
    content = "\n\n".join("\n".join(textwrap.wrap(text, width)) for text in story)
    assert texts(prose_of(tmp_path, "a.txt", content)) == story


@pytest.mark.parametrize("page_break", ["\f", "\n"])
def test_a_sentence_runs_on_past_page_numbers_and_headers(tmp_path, page_break):
    lines = "\n\n".join(textwrap.fill(text, 40) for text in STORY).split("\n")
    cuts = [0, 3, 11, 18, len(lines)]
    pages = [
        "\n".join(["The Ferry", "", *lines[cuts[n] : cuts[n + 1]], "", f"- {n + 1} -", ""])
        for n in range(4)
    ]
    prose = prose_of(tmp_path, "a.txt", page_break.join(pages))
    assert texts(prose) == STORY
    assert "page numbers" in told(prose)


def test_numbers_of_chapters_stay(tmp_path):
    lines = [text for n in range(3) for text in (str(n + 1), *STORY)]
    assert [x.text for x in prose_of(tmp_path, "a.txt", "\n".join(lines)).paragraphs] == lines


def test_wrapped_text_that_was_pasted_into_word(tmp_path):
    body = "".join(f"<p>{run(line)}</p>" for text in STORY for line in textwrap.wrap(text, 60))
    assert texts(prose_of(tmp_path, "a.docx", docx(body))) == STORY


def test_markdown(tmp_path):
    content = "# One\n## Two\nShe *did* read [the letter](a.html).\n\n***\n\nThree\n=====\nThe end."
    expected = ["# One", "# Two", "She did read the letter.", "# Three", "The end."]
    assert texts(prose_of(tmp_path, "a.md", content)) == expected


def test_text_is_cleaned(tmp_path):
    prose = prose_of(
        tmp_path, "a.txt", "\ufeffThe cafe\u0301\tis ﬁne&#44; beau\xadtiful.".encode("utf-16")
    )
    assert texts(prose) == ["The café is fine, beautiful."]


@pytest.mark.parametrize(
    ("wrapped", "joined"),
    [
        ("an exam-\nple", "an example"),
        ("an exam\xad\nple", "an exam\xadple"),
        ("a well-\nknown man", "a well-known man"),
        ("Nord-\nSüd", "Nord-Süd"),
        ("Ein-\nund Ausgang", "Ein- und Ausgang"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("a thous-\nand men", "a thousand men"),
        ("1914-\n1918", "1914-1918"),
        ("INTER-\nNATIONAL", "INTERNATIONAL"),
        ("co-operate or co-\noperate", "co-operate or co-operate"),
        ("cooperate or co-\noperate", "cooperate or cooperate"),
        ("egy asz-\nszony és", "egy asszony és"),
        ("chama-\n-se", "chama-se"),
        ("so -\nthen", "so - then"),
        ("so—\nthen", "so—then"),
    ],
)
def test_hyphens(wrapped, joined):
    assert unwrapped([wrapped]) == [joined]


def test_every_hyphen_is_true_in_a_text_that_divides_no_words():
    assert unwrapped(["some words\n" * 60 + "a vegan-\nfriendly shop"])[0].endswith(
        "n-friendly shop"
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("ab A.-\t中。", max_size=40), min_size=1, max_size=25))
def test_no_letter_is_lost_or_moved(tmp_path_factory, lines):
    content = "\n".join(["Start", *lines])
    prose = prose_of(tmp_path_factory.getbasetemp(), "a.txt", "\ufeff" + content)
    found = "".join(each.text for each in prose.paragraphs)
    assert list(filter(str.isalpha, found)) == list(filter(str.isalpha, content))
