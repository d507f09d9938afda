"""One small glossed text, as each of the field's tools saves it. Its language is made up."""

TOOLBOX = """\\_sh v3.0  400  Text
\\id The dogs

\\ref d.1
\\tx Kúrani   mbéle,
\\mb kúra -ni mbéle
\\ge dog  -PL run off
\\gf chien -PL fuir
\\ps n    -sfx v

\\tx asóo.
\\mb a-   sóo
\\ge 3SG- see
\\gf 3SG- voir
\\ps pfx- v

\\ft The dogs ran off, she
saw.
\\ftf Les chiens ont fui, elle a pu voir.

\\ref d.2
\\tx Kúra sóo.
\\ft
"""


def _item(kind, text, language="xx"):
    return f'<item type="{kind}" lang="{language}">{text}</item>'


def _word(form, *morphs, gloss=""):
    inner = "".join(
        f"<morph>{_item('txt', m)}{_item('cf', m)}{_item('gls', g, 'en')}</morph>"
        for m, g in morphs
    )
    own = _item("gls", gloss, "en") * bool(gloss)
    return f"<word>{_item('txt', form)}<morphemes>{inner}</morphemes>{own}</word>"


def _mark(sign):
    return f"<word>{_item('punct', sign)}</word>"


FLEX = f"""<?xml version="1.0"?>
<document><interlinear-text>{_item("title", "The dogs")}<paragraphs><paragraph><phrases>
<phrase speaker="Ana" begin-time-offset="1500">{_item("segnum", "1")}<words>
{_word("Kúrani", ("kúra", "dog"), ("-ni", "PL"), gloss="dogs")}{_word("mbéle", gloss="run off")}
{_mark(",")}{_word("asóo", ("a-", "3SG"), ("sóo", "see"))}{_mark(".")}</words>
{_item("gls", "The dogs ran off, she saw.", "en")}
{_item("gls", "Les chiens ont fui.", "fr")}</phrase>
<phrase>{_item("segnum", "2")}<words>{_word("Kúra")}{_word("sóo")}{_mark(".")}</words></phrase>
</phrases></paragraph></paragraphs></interlinear-text></document>"""

CLDF = """ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text
d.1,"Kúrani mbéle, asóo.",kúra-ni\\tmbéle\\ta-sóo,\
dog-PL\\trun off\\t3SG-see,"The dogs ran off, she saw."
d.2,Kúra sóo.,,,
"""


def eaf(*tiers):
    """A tier is its id, its parent's, and annotations: an id, a parent or two slots, and a value.

    A slot is its time, or a name if it has none.
    """
    slots, body = {}, ""
    for name, parent, annotations in tiers:
        body += f'<TIER TIER_ID="{name}"' + f' PARENT_REF="{parent}"' * bool(parent) + ">"
        for id, place, value in annotations:
            if isinstance(place, tuple):
                slots |= {at: f' TIME_VALUE="{at}"' * isinstance(at, int) for at in place}
                kind, own = (
                    "ALIGNABLE",
                    f'TIME_SLOT_REF1="t{place[0]}" TIME_SLOT_REF2="t{place[1]}"',
                )
            else:
                above, _, before = place.partition(" after ")
                kind, own = "REF", f'ANNOTATION_REF="{above}"'
                own += f' PREVIOUS_ANNOTATION="{before}"' * bool(before)
            body += (
                f'<ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID="{id}" {own}><ANNOTATION_VALUE>'
                f"{value}</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>\n"
            )
        body += "</TIER>"
    order = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{at}"{time}/>' for at, time in slots.items())
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{order}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>"


ELAN = eaf(
    ("tx@B", "", [("s2", (2000, 5000), "Kúra sóo.")]),
    ("tx@A", "", [("s1", (1500, 3000), "Kúrani mbéle, asóo.")]),
    ("ft@A", "tx@A", [("f1", "s1", "The dogs ran off, she saw.")]),
    (
        "word@A",
        "tx@A",
        [("w1", (1500, "x"), "Kúrani"), ("w2", ("x", "y"), "mbéle"), ("w3", ("y", 3000), "asóo")],
    ),
    (
        "mb@A",
        "word@A",
        [
            *(("m2", "w1 after m1", "-ni"), ("m1", "w1", "kúra"), ("m3", "w2", "mbéle")),
            *(("m4", "w3", "a-"), ("m5", "w3 after m4", "sóo")),
        ],
    ),
    (
        "ge@A",
        "mb@A",
        [(f"g{n}", f"m{n}", g) for n, g in enumerate(("dog", "PL", "run off", "3SG", "see"), 1)],
    ),
)
FILES = {"d.txt": TOOLBOX, "d.flextext": FLEX, "d.eaf": ELAN, "d.csv": CLDF}
