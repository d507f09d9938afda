import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.core.formats.prose.making import STORY, at, pdf, prose_of, texts, told
from wordweft.core.messages import InputError

PICTURE = "q 500 0 0 800 40 20 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


def wrapped(width, indent="  "):
    return [line for text in STORY for line in textwrap.wrap(text, width, initial_indent=indent)]


def column(lines, x=60, top=120):
    return [
        at(x + 6 * (len(line) - len(line.lstrip())), top + 12 * n, line.strip()) if line else ""
        for n, line in enumerate(lines)
    ]


def test_paragraphs_run_across_pages_without_headers_numbers_and_notes(tmp_path):
    lines = wrapped(60)
    pages = [
        at(60, 40, "The Ferry")
        + "".join(column(lines[4 * n : 4 * n + 4]))
        + at(290, 800, f"{n + 7}")
        for n in range(4)
    ]
    mark = at(60 + 6 * len(lines[3]), 120 + 36 - 4, "1", 6)
    note = at(60, 750, "1 The town has since been rebuilt, and", 8) + at(60, 760, "is larger.", 8)
    pages[0] = at(60, 90, "Chapter One", 16, "B") + pages[0].replace(
        "BT /R 10 Tf 290", mark + note + "BT /R 10 Tf 290"
    )
    prose = prose_of(tmp_path, "a.pdf", pdf(pages))
    assert texts(prose) == ["# Chapter One", *STORY]
    assert told(prose) == (
        "a.pdf: left out 1 footnote, the page headers and footers and the page numbers."
    )


def test_spacing_marks_paragraphs_and_bold_marks_a_heading(tmp_path):
    lines = "\n\n".join(textwrap.fill(text, 70) for text in STORY).split("\n")
    page = at(60, 100, "The Ferry", font="B") + "".join(column(lines))
    assert texts(prose_of(tmp_path, "a.pdf", pdf([page]))) == ["# The Ferry", *STORY]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns(tmp_path, row_by_row):
    lines = wrapped(36)
    first, second = column(lines[:11]), column(lines[11:], 310)
    drawn = [x for n in range(11) for x in (first[n], *second[n : n + 1])]
    page = "".join(drawn + second[11:] if row_by_row else first + second)
    assert texts(prose_of(tmp_path, "a.pdf", pdf([page]))) == STORY


def test_a_page_turned_on_its_side(tmp_path):
    page = "0 1 -1 0 842 0 cm\n" + "".join(column(wrapped(60), top=400))
    assert texts(prose_of(tmp_path, "a.pdf", pdf([page]))) == STORY


def test_chapters_that_keep_step_with_the_pages_are_no_running_header(tmp_path):
    pages = [
        at(60, 60, f"Chapter {n + 1}", 16) + "".join(column(textwrap.wrap(STORY[n], 60)))
        for n in range(4)
    ]
    expected = [text for n in range(4) for text in (f"# Chapter {n + 1}", STORY[n])]
    assert texts(prose_of(tmp_path, "a.pdf", pdf(pages))) == expected


def test_text_that_is_repeated_on_every_page_stays(tmp_path):
    pages = ["".join(column(wrapped(60)))] * 3
    assert texts(prose_of(tmp_path, "a.pdf", pdf(pages))) == STORY * 3


def test_a_power_is_no_note_mark_and_a_hyphen_goes(tmp_path):
    page = at(60, 100, "The floor of the hall measures ninety m") + at(294, 96, "2", 6)
    page += at(304, 100, "and is beauti-") + at(60, 112, "fully laid.")
    expected = ["The floor of the hall measures ninety m² and is beautifully laid."]
    assert texts(prose_of(tmp_path, "a.pdf", pdf([page]))) == expected


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ([".םויה 25 Ferry ה לע םולש"], "שלום על ה Ferry 25 היום."),
        ([".(1984) ﻡﻼﺳ"], "سلام (1984)."),
        (["He said םלוע םולש to us."], "He said שלום עולם to us."),
        (
            ["渡船在天亮前一个小时离开了港口，船上没有⼈问她", "要去哪里。"],
            "渡船在天亮前一个小时离开了港口，船上没有人问她要去哪里。",
        ),
    ],
)
def test_other_scripts_come_in_logical_order(tmp_path, drawn, expected):
    letters = sorted(set("".join(drawn)))
    codes = [bytes(65 + letters.index(letter) for letter in line) for line in drawn]
    page = "".join(at(60, 100 + 12 * n, line, font="U") for n, line in enumerate(codes))
    assert texts(prose_of(tmp_path, "a.pdf", pdf([page], letters))) == [expected]


def test_an_indic_script_gets_a_line_to_compare(tmp_path):
    prose = prose_of(tmp_path, "a.pdf", pdf([at(60, 100, "ABC" * 9, font="U")], "कमल"))
    assert 'Compare "कमलकमल' in told(prose)


def test_a_scanned_page_among_others_is_named(tmp_path):
    prose = prose_of(tmp_path, "a.pdf", pdf([at(60, 100, "One."), PICTURE, at(60, 100, "Two.")]))
    assert "1 page (2), scanned" in told(prose)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: pdf([PICTURE]), "no text layer: it is scanned"),
        (lambda: pdf([PICTURE, PICTURE, at(60, 100, "Index")]), "mostly scanned"),
        (lambda: pdf([at(60, 100, "ABAB", font="U")], "\ue001\ue002"), "do not say which letters"),
        (lambda: pdf([at(60, 100, "One.")])[:-200], "damaged or unfinished"),
        (lambda: pdf([" " * 65_000_000]), "expands past the limit"),
        (
            lambda: pdf([at(60, 100, "One.")]).replace(
                b"trailer<<",
                b"trailer<</Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>"
                % (b"a" * 32, b"b" * 32),
            ),
            "password",
        ),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        prose_of(tmp_path, "a.pdf", content())


def test_several_threads_may_read_at_once(tmp_path):
    content = pdf(["".join(column(wrapped(60)))])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: texts(prose_of(tmp_path, f"{n}.pdf", content)), range(12)))
    assert found == [STORY] * 12
