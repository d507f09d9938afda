"""Valid files that use much of their formats, to be damaged. Their text is model-written."""

import json
import textwrap

from tests.core.formats import glossed
from tests.core.formats.prose.making import STORY, at, docx, odt, pdf, run
from tests.core.formats.saving import (
    conllu,
    every_format,
    job,
    lines,
    ods,
    ods_row,
    termbase,
    xliff,
    xlsx,
)
from tests.core.formats.test_marked_up_files import CATALOGUE
from tests.core.formats.test_usfm import MARKED, USX

PAIRS = [
    ("The cat sleeps .", "Le chat dort ."),
    ('NULL ({ <b> \\ " 0-0 &amp;', "à , côté ; 中"),
    ("A dog runs 2 miles .", "Un chien court 3 km ."),
]
TABLE = [("id", "en", "fr", "genre"), *((f"MRK 1:{n}", *p, "x") for n, p in enumerate(PAIRS, 1))]
TERMS = [("source", "target", "status", "note"), ("cat", "chat", "approved", "a pet")]
TERMS += [("dog", "chien; toutou", "rejected", ""), ("runs ... miles", "court", "approved", "")]

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en-GB" segtype="sentence"/><body>
<tu tuid="1" creationdate="20200101T000000Z"><prop type="x-genre">talk</prop><note>So.</note>
<tuv xml:lang="en-GB"><seg>A <bpt i="1">&lt;b></bpt>cat<ept i="1">&lt;/b></ept>.</seg></tuv>
<tuv xml:lang="fr"><seg>Un<ph type="lb">&lt;br/><sub>x</sub></ph><hi>chat</hi>.</seg></tuv></tu>
<tu tuid="2"><tuv lang="EN-GB"><seg>Yes&#33;</seg></tuv><tuv lang="fr"><seg>Oui</seg></tuv></tu>
</body></tmx>"""
XLIFF_1 = xliff(
    job(
        '<group translate="yes"><trans-unit id="a"><source>One Two</source><seg-source>'
        '<mrk mtype="seg" mid="1">One</mrk> <mrk mtype="seg" mid="2">Two</mrk></seg-source>'
        '<target state="final"><mrk mtype="seg" mid="2">Deux</mrk><mrk mtype="seg" mid="1">'
        '<g id="1">Un</g></mrk></target></trans-unit></group><trans-unit id="b"><source>so'
        '<x ctype="lb"/>long<ph>%s</ph></source><target>adieu</target><note>Hm.</note>'
        "<alt-trans><target>Salut</target></alt-trans></trans-unit>"
    )
)
XLIFF_2 = """<xliff version="2.0" srcLang="en" trgLang="de"><file id="f"><unit id="1">
<originalData><data id="d1">&lt;br/></data></originalData>
<segment id="s" state="translated"><source>one<ph dataRef="d1"/><pc id="1">two</pc></source>
<target order="2">eins<cp hex="0009"/>zwei</target></segment><ignorable><source> </source>
</ignorable><segment><source>three</source><target order="1">drei</target></segment>
</unit></file></xliff>"""
LIFT = """<lift version="0.13"><entry id="1"><lexical-unit><form lang="en"><text>cat</text></form>
</lexical-unit><sense><gloss lang="fr"><text>chat</text></gloss><note><form lang="en"><text>A pet.
</text></form></note><subsense><trait name="status" value="Disproved"/><gloss lang="fr">
<text>chien</text></gloss></subsense></sense></entry></lift>"""
_CLDF = "http://cldf.clld.org/v1.0/terms.rdf#"
_COLUMNS = [
    {"name": name, "propertyUrl": _CLDF + term, "separator": "\\t"}
    for name, term in zip(
        glossed.CLDF.partition("\n")[0].split(","),
        ("id", "primaryText", "analyzedWord", "gloss", "translatedText"),
        strict=True,
    )
]
_EXAMPLES = {"url": "x.csv", "dc:conformsTo": f"{_CLDF}ExampleTable"}
_EXAMPLES |= {"dialect": {"delimiter": ","}, "tableSchema": {"columns": _COLUMNS}}
_TREEBANK = conllu(("a", [("Saw", "see"), "de", "le"]), ("b", ["10 000"])).replace(
    "2\tde", "2-3\tdu" + "\t_" * 8 + "\n2\tde"
)
A3 = lines(
    f"# Sentence pair ({n}) source length 2 target length 3 alignment score : 1e-05\n"
    "Le chat dort\nNULL ({ 3 }) The ({ 1 }) cat ({ 2 })"
    for n in (1, 2)
)

CORPORA = every_format(PAIRS) | {
    "table with ids": {"c.tsv": lines(map("\t".join, TABLE))},
    "quoted csv": {"c.csv": 'sep=;\nid;en;fr\n1;"a ""b""\nc";d\n2;"e; f";"g"\n'},
    "sheets": {"c.xlsx": xlsx(One=[*TABLE, (4, 1.5, True, "")], Two=[])},
    "ods repeats": {"c.ods": ods([ods_row(PAIRS[0], 2), ods_row([""], 9, 9), ods_row(PAIRS[2])])},
    "json": {
        "c.json": json.dumps([{"id": 1, "translation": {"en": s, "fr": t}} for s, t in PAIRS])
    },
    "json tokens": {
        "c.jsonl": lines(json.dumps({"source": s.split(), "target": t.split()}) for s, t in PAIRS)
    },
    "tmx with codes": {"c.tmx": TMX},
    "xliff 1 with marks": {"c.xlf": XLIFF_1},
    "xliff 2 with codes": {"c.xlf": XLIFF_2},
    "po with plurals": {"c.po": CATALOGUE + '\nmsgid "Pri&nt\\101"\nmsgstr "Im&primer\\x41"\n'},
    "conllu with ranges": {"s.conllu": f"# newdoc id = d\n{_TREEBANK}", "t.conllu": _TREEBANK},
    "a3 with links": {"c.A3.final": A3},
    "wpt with links": every_format(PAIRS)["wpt"] | {"c.wa": "1 1 1 S\n1 2 3 P 0.5\n2 0 1\n"},
    **{f"glossed {name}": {name: text} for name, text in glossed.FILES.items()},
    "cldf with metadata": {
        "cldf-metadata.json": json.dumps({"@context": "", "tables": [_EXAMPLES]}),
        "x.csv": glossed.CLDF,
    },
    "usfm and usx": {"a.sfm": MARKED, "b.usx": USX},
    "usfm and verses": {
        "a.usfm": "\\id MRK\n\\c 1\n\\v 1-2 a b\n\\v 3a c\n\\v 3b d\n\\c 2\n\\v 1 e\n",
        "b.txt": "MRK 1:1\tA\nMRK 1:2-3\tB\nMRK 2:1\tC\nMRK 2:2\t<range>\n",
    },
}

_FIELD = '<r><fldChar fldCharType="{}"/></r>'.format
_WRAPPED = [line for text in STORY for line in textwrap.wrap(text, 36, initial_indent="  ")]
PROSE = {
    "a.docx": docx(
        f'<p><pPr><pStyle val="K"/><outlineLvl val="1"/></pPr>{run("One")}</p>'
        f"<p>{run('She ')}<ins>{run('came')}</ins><del><r><delText>went</delText></r></del>"
        f'<r><footnoteReference id="1"/><br/><sym char="F0B7"/></r>{run(" not", "<vanish/>")}'
        f"<r><AlternateContent><Choice><txbxContent><p>{run('A box.')}</p></txbxContent></Choice>"
        f"</AlternateContent></r>{_FIELD('begin')}<r><instrText>TOC</instrText></r>"
        f"{_FIELD('separate')}{run('today.')}{_FIELD('end')}</p><tbl><tr><tc><p>"
        f"""{run("Ten m")}{run("2", '<vertAlign val="superscript"/>')}</p></tc></tr></tbl>""",
        '<style styleId="H"><name val="heading 1"/><rPr><lang val="en-GB"/></rPr></style>'
        '<style styleId="K"><name val="Kapitel"/><basedOn val="H"/></style>',
        '<?xml version="1.0" encoding="UTF-8"?>',
    ),
    "a.odt": odt(
        '<text:h text:outline-level="1">One</text:h><text:p>She<text:s text:c="2"/>came<text:note>'
        '<text:p>A note.</text:p></text:note><text:span text:style-name="T"> not</text:span>'
        "<drawing:frame><drawing:text-box><text:p>A box.</text:p></drawing:text-box>"
        "</drawing:frame><text:line-break/></text:p><text:list><text:list-item><text:p>An item."
        "</text:p></text:list-item></text:list>",
        '<style:style style:name="T" style:parent-style-name="U"><style:text-properties '
        'text:display="none" style:text-position="33% 58%"/></style:style>',
    ),
    "a.pdf": pdf(
        [
            at(60, 40, "The Ferry", 16, "B")
            + "".join(at(60 + n // 6 * 250, 120 + n % 6 * 12, x) for n, x in enumerate(part))
            + at(60, 300, "ABC D", font="U")
            + at(60, 750, "1 The town is larger.", 8)
            + at(290, 800, str(number))
            for number, part in enumerate([_WRAPPED[:11], _WRAPPED[11:]], 7)
        ],
        ["ذ", "ه", "ب", "fi"],
    ),
    "a.html": """<!doctype html><html lang="fr"><meta charset="utf-8"><title>Site</title>
<body><nav><a href="/">Home</a></nav><main><h1>Un <i>été</i></h1><p>Le c&oelig;ur<sup>
<a href="#n1">1</a></sup> qui<br>part.<!-- no --> <ruby>rit<rt>ri</rt></ruby></p>
<table><tr><td>Oui.</td></tr></table><pre>Une.\nDeux.</pre><p id="n1">1. Note.</p></main></html>""",
    "a.srt": "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}<i>If you go...</i>\n\n"
    "2\n00:00:03,000 --> 00:00:05,000\n- Why?\n- It rains.\n",
    "a.vtt": "WEBVTT\n\nNOTE so\n\nfirst\n00:01.000 --> 00:02.000 align:left\n"
    "<v Marta>Salt <00:01.200>&amp; bread\n\n00:02.000 --> 00:03.000\nfor two.\n",
    "a.txt": "CHAPTER 1\n\n" + lines(_WRAPPED) + "\f2\n\n• 他来了。\n- well-\nknown\n",
    "a.md": "# One\n\nShe *came* [home](a.html).[^1]\n\n1. An item.\n\n[^1]: A note.\n",
}
FOLDERS = {
    "by name": {
        **{f"{n}.en.txt": lines(s for s, _ in PAIRS) for n in (1, 2)},
        **{f"{n}.fr.txt": lines(t for _, t in PAIRS) for n in (1, 2)},
        "more.tsv": lines(map("\t".join, TABLE)),
    },
    "running text": {
        "a.en.html": f"<html><p>{STORY[0]}<p>{STORY[1]}",
        "a.fr.txt": lines(STORY[:2]),
    },
}
LINKS = {
    "pharaoh": "0-0 1-2 3?3\n\n0p0 2-2:0.5\n",
    "with tokens": lines(f"{s}\t{t}\t0-0 1-1" for s, t in PAIRS),
    "with ids": "1\t0-0 1-1\n2\t0-0\n3\t2-2\n",
    "wa": "1 1 1 S\n1 2 3 P 0.5\n2 0 1\n3 2 2\n",
    "a3": every_format(PAIRS)["giza"]["c.A3.final"].replace("({ })\n", "({ 1 2 })\n"),
}
LEXICONS = {
    "t.tsv": lines(map("\t".join, TERMS)),
    "t.csv": lines(map(",".join, TERMS)),
    "t.txt": "cat chat\ndog chien\n",
    "t.xlsx": xlsx(One=TERMS),
    "t.tbx": termbase({"en": ["cat"], "fr": ["chat", "minet"]}, {"en": ["dog"], "fr": ["chien"]}),
    "t.lift": LIFT,
}
CLASSES = "the\t2\ncat\t3\n1\t3\n", "0\tthe\t9\n10\tcat\t4\n11\t1\t2\n"
QUERIES = (
    "should go* ? ... the",
    '[lemma="go|be" & !(upos="AUX")]{1,3} []*? "th.+"%c',
    '("must" | [class="7"])+ [word!="[a-c]{2}\\w"] []{0,2} [upos=="N"]',
    'must|should :has ! [word="deb.*"] :linked ir',
)
