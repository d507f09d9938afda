"""FLEx's interlinear export: texts of phrases, words and morphs, each with items in languages."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.markup import elements
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.interlinear.records import Record, clock, pairs_of
from wordweft.core.formats.interlinear.tiers import Chosen, Role, Tier, select
from wordweft.core.formats.interlinear.words import morph_of, word_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.text.glossing import Morph, Word
from wordweft.core.work import Progress, Work, portion

# By the level and type of an item: what its tier is called, and what it is for.
_TIERS: dict[tuple[str, str], tuple[str, Role]] = {
    ("word", "txt"): ("text", "text"),
    ("phrase", "txt"): ("text", "text"),
    ("morph", "txt"): ("morphemes", "morphemes"),
    ("morph", "cf"): ("citation form", "lemma"),
    ("morph", "gls"): ("gloss", "gloss"),
    ("morph", "msa"): ("category", "pos"),
    ("word", "gls"): ("word gloss", "other"),
    ("word", "pos"): ("category", "pos"),
    ("phrase", "gls"): ("translation", "translation"),
    ("phrase", "lit"): ("literal translation", ""),
    ("phrase", "note"): ("note", "other"),
}
_OPENING = "([{“‘«„¿¡"
_TIMES = {"start": "begin-time-offset", "end": "end-time-offset"}


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, texts = files[0].uncut(), []
    for element in elements(file, ("document",), {"interlinear-text"}):
        if element is None:
            yield Progress("Reading", file.progress.fraction / 2)
        elif element.tag == "interlinear-text":
            texts.append(element)
    phrases, tiers = [phrase for text in texts for phrase in _phrases(text)], dict[str, Tier]()
    for phrase in phrases:
        words = [("word", word) for word in phrase.iterfind("words/word")]
        for level, unit in (
            *words,
            *(("morph", m) for m in phrase.iter("morph")),
            ("phrase", phrase),
        ):
            for name, role, item in _items(level, unit):
                tier = tiers.setdefault(name, Tier(name, role, item.get("lang", "")))
                tier.count("".join(item.itertext()))
    if not any(tier.role == "gloss" and tier.filled for tier in tiers.values()):
        for tier in (tier for tier in tiers.values() if tier.name.startswith("word gloss")):
            tier.role = "gloss"
    selection = select(file.name, tiers.values(), options)
    records = (record for text in texts for record in _records(text, selection.chosen))
    return (yield from portion(pairs_of(records, len(phrases), selection, options), 0.5, 1))


def _phrases(text: Element) -> list[Element]:
    """Some versions call a phrase <word>."""
    return text.findall(".//phrases/*")


def _items(level: str, unit: Element) -> Iterator[tuple[str, Role, Element]]:
    for item in unit.iterfind("item"):
        if tier := _TIERS.get((level, item.get("type", ""))):
            yield tier[0] + f" ({item.get('lang')})" * ("lang" in item.attrib), tier[1], item


def _values(level: str, unit: Element) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, _, item in _items(level, unit):
        values[name] = f"{values.get(name, '')} {''.join(item.itertext())}".strip()
    return values


def _first(unit: Element, kind: str) -> str:
    items = ("".join(item.itertext()) for item in unit.iterfind(f"item[@type='{kind}']"))
    return next(filter(None, map(str.strip, items)), "")


def _records(text: Element, chosen: Chosen) -> Iterator[Record]:
    title = _first(text, "title")
    name = _first(text, "title-abbreviation") or title
    for number, phrase in enumerate(_phrases(text), 1):
        values = _values("phrase", phrase)
        words = list(_words(phrase, chosen)) or list(
            map(word_of, values.get(chosen.text, "").split())
        )
        metadata = [("title", title), ("speaker", phrase.get("speaker", ""))]
        for field, key in _TIMES.items():
            time = phrase.get(key, "")
            metadata.append(
                (field, clock(int(time)) if time.isdecimal() and not time[12:] else time)
            )
        metadata += [(tier, value) for tier, value in values.items() if tier not in chosen]
        label = f"{name} {_first(phrase, 'segnum') or number}"
        yield Record(label, words, values.get(chosen.translation, ""), metadata)


def _words(phrase: Element, chosen: Chosen) -> Iterator[Word]:
    """Punctuation is a word of its own, and the file does not say where the spaces were."""
    opened = quoted = False
    for word in phrase.iterfind("words/word"):
        values = _values("word", word)
        for mark in _first(word, "punct").split() if not values else ():
            opens = mark[0] in _OPENING or (mark == '"' and not quoted)
            yield word_of(mark)._replace(clings=opened or not (opens or mark[0].isalnum()))
            opened, quoted = opens, quoted ^ (mark.count('"') % 2 == 1)
        if values:
            morphs = [_morph(morph, chosen) for morph in word.iterfind("morphemes/morph")]
            # A word that lacks the chosen spelling or a gloss of its morphs still has its own.
            form = values.get(chosen.text) or _first(word, "txt")
            gloss = values.get(chosen.gloss) or values.get(f"word {chosen.gloss}", "")
            kept = morphs if chosen.morphemes and all(morph.form for morph in morphs) else []
            gloss = gloss or "-".join(filter(None, (morph.gloss for morph in morphs if not kept)))
            yield word_of(form, kept, gloss, values.get(chosen.pos, ""))._replace(clings=opened)
            opened = False


def _morph(morph: Element, chosen: Chosen) -> Morph:
    values = _values("morph", morph)
    form = values.get(chosen.morphemes) or _first(morph, "txt") or _first(morph, "cf")
    mark = "=" if "clitic" in (kind := morph.get("type", "")) else "-"
    if form and Morph(form).is_stem:  # FLEx leaves the boundary off some forms
        form = (
            mark * (kind in ("suffix", "enclitic"))
            + form
            + mark * (kind in ("prefix", "proclitic"))
        )
    return morph_of(
        form, *(values.get(name, "") for name in (chosen.gloss, chosen.pos, chosen.lemma))
    )
