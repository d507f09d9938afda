import gzip
import os
import threading

import pytest

from tests.core.formats.prose.making import at, docx, odt, pdf, prose_of, run, texts, told, zipped
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose.reading import kind_of, read_prose
from wordweft.core.messages import InputError
from wordweft.core.work import finish

OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)
SAMPLES = {
    "docx": docx(f"<p>{run('It rained.')}</p>"),
    "odt": odt("<text:p>It rained.</text:p>"),
    "pdf": pdf([at(60, 100, "It rained.")]),
    "html": b"<!doctype html>\n<p>It rained.",
    "subtitles": b"1\n00:00:01,000 --> 00:00:02,000\nIt rained.\n",
}


def field(instruction, result):
    begin, separate, end = (
        f'<r><fldChar fldCharType="{x}"/></r>' for x in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{instruction}</instrText></r>{separate}{result}{end}"


def test_docx(tmp_path):
    styles = (
        '<style styleId="berschrift1"><name val="heading 1"/></style>'
        '<style styleId="Kapitel"><name val="Kapitel"/><basedOn val="berschrift1"/></style>'
    )
    box = f"<txbxContent><p>{run('In a box.')}</p></txbxContent>"
    entries = run("One") + field("PAGEREF a", run("1")) + "</p><p>" + run("Two 2")
    body = (
        f"<p>{field('TOC', entries)}</p>"
        f'<p><pPr><pStyle val="Kapitel"/></pPr>{run("One")}</p>'
        f'<p><pPr><outlineLvl val="1"/></pPr>{run("Two")}</p>'
        f"<p>{run('She ')}<ins>{run('came')}</ins><del><r><delText>went</delText></r></del>"
        f'<r><footnoteReference id="1"/></r>{run(" not", "<vanish/>")}'
        f"<r><AlternateContent><Choice>{box}</Choice>"
        f"<Fallback>{box}</Fallback></AlternateContent></r>"
        f"<hyperlink>{run(' home')}</hyperlink><r><br/></r>{field('DATE', run('today.'))}</p>"
        f"<p><pPr><rPr><del/></rPr></pPr>{run('Ten m')}</p>"
        f"""<p>{run("2", '<vertAlign val="superscript"/>')}{run(".")}</p>"""
        f"<tbl><tr><tc><sdt><sdtContent><p>{run('A cell.')}</p></sdtContent></sdt></tc></tr></tbl>"
    )
    prose = prose_of(tmp_path, "a.docx", docx(body, styles))
    assert texts(prose) == [
        "# One",
        "# Two",
        "She came home today.",
        "In a box.",
        "Ten m².",
        "A cell.",
    ]
    assert told(prose) == (
        "a.docx: left out 1 tracked deletion, 1 footnote, the table of contents "
        "and the hidden text."
    )


def test_odt(tmp_path):
    styles = (
        '<style:style style:name="T"><style:text-properties text:display="none"/></style:style>'
    )
    body = (
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>Gone.</text:p>"
        "</text:deletion></text:changed-region></text:tracked-changes>"
        "<text:table-of-content><text:p>One 1</text:p></text:table-of-content><text:h>One</text:h>"
        "<text:p>She<text:s/>came<text:note><text:note-citation>1</text:note-citation>"
        '<text:p>A note.</text:p></text:note><text:span text:style-name="T"> not</text:span>'
        "<drawing:frame><drawing:text-box><text:p>In a box.</text:p>"
        "</drawing:text-box></drawing:frame>"
        "<office:annotation><text:p>Why?</text:p></office:annotation>"
        " <text:a>home</text:a>.</text:p>"
        "<text:list><text:list-item><text:p>An item.</text:p></text:list-item></text:list>"
    )
    prose = prose_of(tmp_path, "a.odt", odt(body, styles))
    assert texts(prose) == ["# One", "She came home.", "In a box.", "An item."]
    assert "1 footnote, 1 comment" in told(prose)


def test_html(tmp_path):
    page = """<html lang="fr"><meta charset="iso-8859-1"><title>Site</title><script>a<b</script>
        <body class="sidebar"><nav><a href="/">Home</a></nav><h1>Un <i>été</i></h1>
        <p>Le c&oelig;ur<sup><a href="#n1">1</a></sup> d’une
        femme<br>qui part.<br><br>Elle<!-- no --> <ruby>rit<rt>ri</rt></ruby>.<p hidden>Caché.
        <table><tr><td>Oui.<td>Non.</table><pre>Une ligne.\nUne autre.</pre>
        <p id="n1">1. Une note.</p><footer>Contact</footer></body></html><p>Fin."""
    prose = prose_of(tmp_path, "a.html", page.encode("cp1252"))
    assert texts(prose) == [
        *("# Un été", "Le cœur d’une femme qui part.", "Elle rit.", "Oui.", "Non."),
        *("Une ligne.", "Une autre.", "Fin."),
    ]
    assert prose.language == "fr"
    assert "1 footnote" in told(prose)


def test_xhtml_may_close_any_tag_at_once(tmp_path):
    page = (
        '<?xml version="1.0"?>\n<html><head><title/><script/></head><p><a id="b"/>Yes.</p></html>'
    )
    assert texts(prose_of(tmp_path, "a.xml", page)) == ["Yes."]


def test_srt(tmp_path):
    cues = [
        (1, "{\\an8}<i>If you go to\nthe island...</i>"),
        (3, "...take a coat."),
        (5, "- Why?\n- It rains."),
        (20, "Room\n101"),
        (22, "is locked."),
    ]
    content = "\n".join(
        f"{n}\n00:00:{at:02},000 --> 00:00:{at + 2:02},000\n{text}\n"
        for n, (at, text) in enumerate(cues, 1)
    )
    expected = ["If you go to the island take a coat.", "Why?", "It rains.", "Room 101 is locked."]
    assert texts(prose_of(tmp_path, "a.srt", content.replace("\n", "\r\n"))) == expected


def test_webvtt(tmp_path):
    content = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000 align:left\n"
        "<v Marta>Salt <00:01.200>&amp; <00:01.500>bread\n\nNOTE check this\n\n"
        "second\n00:02.000 --> 00:03.000\nfor the journey.\n\n"
        "00:03.000 --> 00:04.000\nSeats for\n12\n"
    )
    expected = ["Salt & bread for the journey. Seats for 12"]
    assert texts(prose_of(tmp_path, "a.vtt", content)) == expected


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_content_tells_the_kind_even_when_compressed(tmp_path, kind):
    assert texts(prose_of(tmp_path, "a.gz", gzip.compress(SAMPLES[kind]))) == ["It rained."]
    with InputFile(tmp_path / "a.gz") as file:
        assert kind_of(file) == kind


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_pipe_will_do(tmp_path, kind):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[SAMPLES[kind]], daemon=True).start()
    with InputFile(pipe) as file:
        assert texts(finish(read_prose(file))) == ["It rained."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"It rained.\n"),
        ("a.tsv", b"<html> is a tag\t<html> est une balise\n"),
        ("a.tmx", b'<?xml version="1.0"?>\n<tmx></tmx>'),
        ("a.xlsx", zipped({"xl/workbook.xml": "<a/>"})),
        ("a.ods", zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"})),
        ("a.xls", OLD_OFFICE),
    ],
)
def test_other_files_are_left_to_other_readers(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with InputFile(tmp_path / name) as file:
        assert kind_of(file) is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", lambda: OLD_OFFICE, "old format"),
        ("a.docx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.rtf", lambda: b"{\\rtf1 Yes}", "RTF"),
        ("a.epub", lambda: zipped({"mimetype": "application/epub+zip"}), "EPUB"),
        ("a.docx", lambda: SAMPLES["docx"][:-40], "damaged or unfinished DOCX"),
        ("a.docx", lambda: b"", "damaged or unfinished DOCX"),
        ("a.docx", lambda: docx("<p>"), "XML is broken"),
        ("a.docx", lambda: docx(""), "no text"),
        ("a.docx", lambda: docx(" " * 65_000_000), "expands past the limit"),
        ("a.docx", lambda: docx("<p>" * 300 + "</p>" * 300), "limit of depth"),
        ("a.html", lambda: "<div>" * 5000 + "Deep.", "limit of depth"),
        ("a.docx", lambda: docx(run("&a;"), prologue='<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
        ("a.srt", lambda: SAMPLES["subtitles"] + b"\n2\n00:00:03 -> 00:04\nNo.\n", "line 6"),
        ("a.txt", lambda: " \n", "no text"),
    ],
)
def test_refusals_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        prose_of(tmp_path, name, content())


def test_no_other_file_is_read(tmp_path):
    (other := tmp_path / "other.txt").write_text("Private.", encoding="utf-8")
    prologue = f'<!DOCTYPE html [<!ENTITY a SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="entities"):
        prose_of(tmp_path, "a.docx", docx(f"<p>{run('&a;')}</p>", prologue=prologue))
    assert "Private" not in str(texts(prose_of(tmp_path, "a.html", prologue + "<p>&a;</p>")))
