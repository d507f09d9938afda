"""TMX, XLIFF, PO and CoNLL-U."""

from xml.sax.saxutils import escape

import pytest

from tests.core.formats.saving import conllu, job, memory, pairs_of, read, refusal, told, xliff
from wordweft.core.formats.options import ChoiceNeeded


def test_tmx_codes_breaks_and_missing_sides(tmp_path):
    coded = '<ph>&lt;img alt="<sub>x</sub>"&gt;</ph>a <hi>red</hi> <it>{</it>car<ut>}</ut>'
    text = memory({"DE": "ja", "en-GB": "oh\n\tyes"}, {"EN": coded, "de-at": "Auto"}, {"en": "so"})
    reading = read(tmp_path, {"c.xml": "\n" + text})
    assert pairs_of(reading) == [("oh yes", "ja"), ("a red car", "Auto"), ("so", "")]


def test_old_tmx_names_languages_without_a_namespace(tmp_path):
    text = memory({"en": "yes", "de": "ja"}, srclang="*all*").replace("xml:lang", "lang")
    assert pairs_of(read(tmp_path, {"c.tmx": text})) == [("yes", "ja")]
    assert pairs_of(read(tmp_path, {"c.tmx": text}, target="en")) == [("ja", "yes")]


def test_tmx_of_three_languages_asks_which(tmp_path):
    files = {"c.tmx": memory({"fi": "kyllä", "en": "yes", "de-DE": "ja"})}
    with pytest.raises(ChoiceNeeded, match="fi, en, de-DE") as needed:
        read(tmp_path, files)
    assert needed.value.choices.source == "en"
    assert pairs_of(read(tmp_path, files, target="DE")) == [("yes", "ja")]


def test_varieties_in_one_unit_are_two_languages(tmp_path):
    files = {
        "c.tmx": memory({"en-US": "color", "en-GB": "colour", "fr": "couleur"}, {"en-GB": "lift"})
    }
    reading = read(tmp_path, files, source="en-us", target="en-gb")
    assert pairs_of(reading) == [("color", "colour"), ("", "lift")]
    assert "more than one" in refusal(tmp_path, files, source="en", target="fr")


def test_broken_xml_is_refused_at_its_line(tmp_path):
    assert "line 3" in refusal(tmp_path, {"c.tmx": memory({"en": "this & that", "de": "x"})})
    assert "root is <html>" in refusal(tmp_path, {"c.tmx": "<html/>"})


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_bytes(b"private")
    prologue = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert "entity" in refusal(tmp_path, {"c.tmx": prologue + memory({"en": "&e;", "de": "x"})})


def test_xliff_segments_alternatives_and_untranslated_units(tmp_path):
    def marks(*segments):
        return "".join(f'<mrk mtype="seg" mid="{mid}">{text}</mrk>' for mid, text in segments)

    units = (
        f'<group><trans-unit id="a"><source>One Two</source><seg-source>'
        f"{marks((1, 'One'), (2, 'Two'))}"
        f"</seg-source><target>{marks((2, 'Deux'), (1, '<g>Un</g>'))}</target></trans-unit></group>"
        '<trans-unit id="b"><source>Three</source><alt-trans><target>Tri</target></alt-trans>'
        '</trans-unit><trans-unit id="c"><source>so<x ctype="lb"/>long<ph>%s</ph></source>'
        "<target>adieu</target></trans-unit>"
    )
    reading = read(tmp_path, {"c.sdlxliff": xliff(job(units))})
    assert pairs_of(reading) == [("One", "Un"), ("Two", "Deux"), ("so long", "adieu")]
    assert [reading.corpus.label(row) for row in range(3)] == ["a/1", "a/2", "c"]
    assert "1 untranslated" in told(reading)


def test_xliff_of_several_languages_asks_which(tmp_path):
    unit = "<trans-unit><source>yes</source><target>{}</target></trans-unit>"
    files = {"c.xlf": xliff(job(unit.format("oui")), job(unit.format("ja"), "de"))}
    assert "en to fr, en to de" in refusal(tmp_path, files)
    assert pairs_of(read(tmp_path, files, target="de")) == [("yes", "ja")]
    assert pairs_of(read(tmp_path, files, source="fr")) == [("oui", "yes")]


CATALOGUE = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=KOI8-R\n"

#, fuzzy
msgid "maybe"
msgstr "x"

msgid "never"
msgstr ""

msgctxt "menu"
msgid "one\n"
"file"
msgid_plural "files"
msgstr[0] "Файл"
msgstr[1] "y"

#~ msgid "old"
#~ msgstr "z"
"""


@pytest.mark.parametrize("encoding", ["koi8-r", "utf-8"])
def test_po(tmp_path, encoding):
    reading = read(tmp_path, {"c.po": CATALOGUE.encode(encoding)})
    assert pairs_of(reading) == [("one file", "Файл")]
    assert "1 fuzzy and 1 untranslated" in told(reading)


def test_a_long_po_loses_no_entry_and_names_a_faulty_line(tmp_path):
    text = "".join(f'#, c-format\nmsgid "a{n}"\nmsgstr "b"\n\n' for n in range(2000))
    assert len(read(tmp_path, {"c.po": text}).corpus) == 2000
    assert "line 8001" in refusal(tmp_path, {"c.po": text + "stray\n"})


def test_conllu_pairs_by_id_and_aligns_on_lemmas(tmp_path):
    source = conllu(("a", [("Saw", "see"), ("saw", "saw")]), ("b", ["10 000"]))
    target = conllu(("b", ["mille"]), ("a", ["de", "le"]))
    target = target.replace("1\tde", "1-2\tdu" + "\t_" * 8 + "\n1\tde")
    target = target.replace("2\tle", "1.1\tghost" + "\t_" * 8 + "\n2\tle")
    reading = read(tmp_path, {"s.conllu": source, "t.conllu": target}, lemmas=True)
    assert pairs_of(reading) == [("Saw saw", "de le"), ("10\xa0000", "mille")]
    side = reading.corpus.source
    assert [side.words[word] for word in side.words_in(0)] == ["see", "saw"]
    assert reading.choices.has_lemmas
    assert reading.corpus.label(1) == "b"


def test_conllu_with_other_ids_pairs_in_order_or_not_at_all(tmp_path):
    source = conllu(("a", ["one"]), ("b", ["two"]))
    reading = read(
        tmp_path, {"s.conllu": source, "t.conllu": conllu(("a", ["un"]), ("c", ["deux"]))}
    )
    assert "in order" in told(reading)
    assert "2 sentences" in refusal(
        tmp_path, {"s.conllu": source, "t.conllu": conllu(("a", ["un"]))}
    )


def test_treebanks_that_each_lack_a_sentence_are_not_paired_in_order(tmp_path):
    files = {ids: conllu(*((label, ["x"]) for label in ids)) for ids in ("abcd", "acde")}
    assert "first at sentence 2" in refusal(tmp_path, files)


@pytest.mark.parametrize("mark", ["\f", "\v", "&#xB;", "&#x1F;", "&#12;"])
def test_control_characters_that_xml_forbids_are_spaces(tmp_path, mark):
    units = [{"en": f"a{mark}" * 60_000 + "b &amp; &#65;", "fr": "x"}] * 2  # across chunks
    reading = read(tmp_path, {"c.tmx": memory(*units)})
    assert pairs_of(reading) == [("a " * 60_000 + "b & A", "x")] * 2


def test_xliff_keeps_two_regions_apart(tmp_path):
    unit = "<trans-unit><source>bus</source><target>{}</target></trans-unit>"
    files = {
        "c.xlf": xliff(job(unit.format("ônibus"), "pt-BR"), job(unit.format("carro"), "pt-PT"))
    }
    assert pairs_of(read(tmp_path, files, target="PT-pt")) == [("bus", "carro")]
    assert "en to pt-BR, en to pt-PT" in refusal(tmp_path, files, target="pt")


def test_a_copy_that_awaits_translation_is_no_pair(tmp_path):
    unit = '<trans-unit><source>taxi</source><target state="{}">taxi</target></trans-unit>'
    reading = read(tmp_path, {"c.xlf": xliff(job(unit.format("new") + unit.format("final")))})
    assert len(reading.corpus) == 1
    assert "1 untranslated" in told(reading)


def xliff_2(units):
    return {"c.xlf": f'<xliff srcLang="en" trgLang="de"><file>{units}</file></xliff>'}


def segment(source, target, state=""):
    return f"<segment {state}><source>{source}</source><target>{target}</target></segment>"


@pytest.mark.parametrize(
    ("code", "gap"),
    [
        *[(f"<ph>{escape(code)}</ph>", " ") for code in ("<br/>", "<BR>", "</p>", "<w:tab/>")],
        *[(f"<ut>{code}</ut>", " ") for code in ("\\line ", "{\\tab}", "\\par", "\\n", " ")],
        ("<ph>&amp;nbsp;</ph>", " "),
        ('<ph type="cb"/>', " "),
        ('<x equiv-text=" "/>', " "),
        ('<ph equiv="&#10;"/>', " "),
        ('<ph disp="&lt;br/&gt;"/>', " "),
        ('<ph dataRef="d1"/>', " "),
        *[(f"<ph>{escape(code)}</ph>", "") for code in ("<b>", "<ph/>", "\\pard", "<price>")],
        ('<x equiv-text="" ctype="bold"/>', ""),
        ('<ph dataRef="d2"/>', ""),
    ],
)
def test_a_code_for_a_break_is_a_space_and_no_other_is(tmp_path, code, gap):
    data = '<originalData><data id="d1">&lt;br/></data><data id="d2">&lt;i></data></originalData>'
    files = xliff_2(f"<unit>{data}{segment(f'one{code}two', 'x')}</unit>")
    assert pairs_of(read(tmp_path, files)) == [(f"one{gap}two", "x")]


@pytest.mark.parametrize("codes", [("zh-CN", "zh-TW"), ("sr-Latn", "sr-Cyrl"), ("zh", "zh-HK")])
def test_tmx_keeps_two_scripts_apart(tmp_path, codes):
    units = {"en": "a", codes[0]: "x"}, {"eng": "b", codes[1]: "y"}
    files = {"c.tmx": memory(*units)}
    assert ", ".join(codes) in refusal(tmp_path, files)
    assert pairs_of(read(tmp_path, files, target=codes[1])) == [("a", ""), ("b", "y")]
    assert "no language" in refusal(tmp_path, {"c.tmx": memory(units[1])}, target="sr-Latn")


def test_xml_may_declare_its_code_page(tmp_path):
    text = '<?xml version="1.0" encoding="koi8-r"?>' + memory({"en": "I", "ru": "я"})
    assert pairs_of(read(tmp_path, {"c.tmx": text.encode("koi8-r")})) == [("I", "я")]


def test_xliff_2_leaves_out_copies_and_what_is_not_to_be_translated(tmp_path):
    states = 'state="initial"', "", 'state="final"'
    units = "".join(f"<unit>{segment(n, n, state)}</unit>" for n, state in enumerate(states))
    units += f"<unit>{segment('a', 'b', states[0])}</unit>"
    units += f'<group translate="no"><unit>{segment("c", "d")}</unit>'
    units += f'<unit translate="yes">{segment("e", "f")}</unit></group>'
    reading = read(tmp_path, xliff_2(units))
    assert pairs_of(reading) == [("2", "2"), ("a", "b"), ("e", "f")]
    assert "2 untranslated" in told(reading)
    assert '1 unit marked translate="no"' in told(reading)


def test_a_name_is_its_own_translation_where_no_states_are_kept(tmp_path):
    units = f"<unit>{segment('Ann', 'Ann')}{segment('yes', 'ja')}</unit>"
    assert len(read(tmp_path, xliff_2(units)).corpus) == 2


def messages(folder, *pairs, header=""):
    text = f'msgid ""\nmsgstr "{header}"\n\n'
    text += "".join(f'msgid "{source}"\nmsgstr "{target}"\n\n' for source, target in pairs)
    corpus = read(folder, {"c.po": text}).corpus
    return [(corpus.source.text(row), corpus.target.text(row)) for row in range(len(corpus))]


LITERAL = [
    ("AT&T and R&D", "AT&T und F&E"),
    ("Use snake_case", "Nutze snake_case"),
    ("bad file_name", "mauvais nom_fichier"),
    ("Cut & paste ~/x", "Couper & coller ~/x"),
    ("Call _exit for %(user_name)s", "Rufe _exit für %(user_name)s"),
    ("See a.org/?x=1&y=2", "Siehe a.org/?x=1&y=2"),
]


@pytest.mark.parametrize("marker", "&_~")
def test_accelerators_go(tmp_path, marker):
    marked = [("Re|name", "Um|benennen"), ("|OK", "|OK"), ("Save |as", "另存为(|A)")]
    marked += [("For|mat", "For|mat"), ("Page set|up", "Seite ein|richten")]
    pairs = [tuple(text.replace("|", marker) for text in pair) for pair in marked]
    assert messages(tmp_path, *pairs, *LITERAL) == [
        *[("Rename", "Umbenennen"), ("OK", "OK"), ("Save as", "另存为"), ("Format", "Format")],
        ("Page setup", "Seite einrichten"),
        *LITERAL,
    ]


def test_a_catalogue_without_accelerators_keeps_its_signs(tmp_path):
    pairs = [*LITERAL, ("Set max_size", "Fixer taille_max"), ("a && b", "a && b")]
    assert messages(tmp_path, *pairs) == pairs


@pytest.mark.parametrize(("charset", "escaped"), [("UTF-8", r"\303\xa9"), ("ISO-8859-1", r"\351")])
def test_po_escapes(tmp_path, charset, escaped):
    header = rf'"{chr(10)}"Content-Type: text/plain; charset={charset}\n'
    found = messages(tmp_path, (r"\101\042 \\101", f"caf{escaped} là"), header=header)
    assert found == [(r'A" \101', "café là")]


@pytest.mark.parametrize(
    ("rule", "forms", "singular"),
    [
        ("n==0 ? 0 : n==1 ? 1 : 2", 3, "b"),
        ("n != 1", 2, "a"),
        ("0", 1, "a"),
        ("EXPRESSION", 6, "b"),
    ],
)
def test_a_plural_gives_the_form_for_one(tmp_path, rule, forms, singular):
    text = f'msgid ""\nmsgstr "Plural-Forms: nplurals={forms}; plural={rule};\\n"\n\n'
    text += 'msgid "file"\nmsgid_plural "files"\n'
    text += "".join(f'msgstr[{n}] "{"abcdef"[n]}"\n' for n in range(forms))
    assert pairs_of(read(tmp_path, {"c.po": text})) == [("file", singular)]
