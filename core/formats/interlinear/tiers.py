"""What a tier is for, told from its name, and which tiers are read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wordweft.core.formats.options import NO_TIER, ChoiceNeeded, Choices, ReadOptions
from wordweft.core.messages import Notice

Role = Literal[
    "id", "text", "words", "morphemes", "gloss", "pos", "lemma", "translation", "other", ""
]

# The first that fits a part of the name. Most are Toolbox's markers, which ELAN's users took over.
_ROLES: tuple[tuple[Role, str], ...] = (
    ("other", r"notes?|nt|comments?|com|lit|literal|type|hn|punct|title|source"),
    ("id", r"ref|id|segnum"),
    ("translation", r"m?ft[a-z]{0,3}|f[egnr]?|free|transla\w+|tradu\w+|übersetzung|перевод|tl"),
    ("translation", r"(?:phrase|sentence) (?:gls|gloss)"),
    ("pos", r"ps|p|pos|msa|rx|part of speech"),
    ("lemma", r"cf|lemmas?"),
    ("gloss", r"g[a-z]?|gls|glos\w*|mg"),
    ("morphemes", r"m[bdr]?|mph|morph\w*|gramm units"),
    ("words", r"mot|wd?|words?|tokens?"),
    ("text", r"tx?|txt|te?xto?|trs|orth\w*|utterances?|sentences?|phrases?|transcri\w+"),
)
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 2000  # distinct words of a tier


def role_of(name: str) -> Role:
    parts = " ".join(_WORD.findall(name.casefold()))
    # FLEx ends a name with its language, which may look like a marker: phrase-txt-fr.
    parts = re.sub(r"\b(txt|gls|cf|msa|pos)\b.*", r"\1", parts)
    return next((role for role, names in _ROLES if re.search(rf"\b(?:{names})\b", parts)), "")


@dataclass
class Tier:
    name: str
    role: Role
    language: str = ""
    filled: int = 0  # values
    words: set[str] = field(default_factory=set)  # its first
    roots: set[str] = field(default_factory=set)  # in ELAN, the tiers from which it hangs

    def count(self, value: str) -> None:
        self.filled += bool(value.strip())
        if len(self.words) < _SAMPLE:
            self.words.update(_WORD.findall(value.casefold()))


class Chosen(NamedTuple):
    """The names of the tiers that are read. One that is not has an empty name."""

    text: str
    translation: str
    morphemes: str
    gloss: str
    words: str
    pos: str
    lemma: str


class Selection(NamedTuple):
    chosen: Chosen
    names: tuple[str, str]  # of the sides
    choices: Choices
    notices: list[Notice]


def select(file: str, among: Iterable[Tier], options: ReadOptions) -> Selection:
    """Those that the user names, and else the first of each role that is well filled."""
    tiers = [tier for tier in among if tier.filled]
    names, notices = tuple(tier.name for tier in tiers), list[Notice]()
    asked = options.source, options.target, options.morpheme_tier, options.gloss_tier
    roles: tuple[Role, ...] = "text", "translation", "morphemes", "gloss"
    named = [_named(name, role, tiers) for name, role in zip(asked, roles, strict=True)]

    text: Tier | None = None

    def usual(role: Role, beside: Tier | None = None) -> list[Tier]:
        own = [tier for tier in tiers if tier.role == role and tier not in named[:2]]
        most = max((tier.filled for tier in own), default=0)
        shared = beside.words if beside else set()
        own.sort(key=lambda t: (4 * t.filled < most, "word-" in t.name, -len(t.words & shared)))
        return sorted(own, key=lambda tier: not (text and text.roots & tier.roots))

    def pick(place: int, option: str, found: list[Tier]) -> Tier | None:
        if asked[place]:
            return named[place]
        if others := ", ".join(tier.name for tier in found[1:]):
            text = f"{file}: {found[0].name} was read as the {roles[place]}. It also has {others}"
            notices.append(Notice(f"{text}, which can be chosen instead ({option})."))
        return next(iter(found), None)

    text = pick(0, "--source", usual("text") or usual("words") or usual("morphemes"))
    translation = pick(1, "--target", usual("translation"))
    morphemes = pick(2, "--morpheme-tier", usual("morphemes") or _if_morphemes(text))
    # Of glosses in several languages, those that share most words with the translation.
    gloss = pick(3, "--gloss-tier", usual("gloss", translation))
    words, pos, lemma = (next(iter(usual(role)), None) for role in ("words", "pos", "lemma"))
    picked = text, translation, morphemes, gloss, words, pos, lemma
    chosen = Chosen(*(tier.name if tier else "" for tier in picked))
    choices = Choices(
        names,
        chosen.text or None,
        chosen.translation or None,
        morpheme_tier=chosen.morphemes or NO_TIER,
        gloss_tier=chosen.gloss or NO_TIER,
    )
    listed = f"Its tiers are: {', '.join(names[:40])}." if names else "It has no filled tier."
    for name, tier in zip(asked, named, strict=True):
        if name and name != NO_TIER and not tier:
            raise ChoiceNeeded(f"{file} has no single tier called '{name}'. {listed}", choices)
    unknown = [tier.name for tier in tiers if not tier.role and tier not in picked]
    if not text or text is translation or (unknown and not (translation or options.one_sided)):
        raise ChoiceNeeded(
            f"Choose the tiers of {file} that hold the text and its free translation (--source, "
            f"--target), and any morphemes and glosses (--morpheme-tier, --gloss-tier). {listed}",
            choices,
        )
    if unknown and not (gloss or options.gloss_tier):
        told = f"{file} has no tier that is named as glosses usually are. If one of "
        notices.append(
            Notice(f"{told}{', '.join(unknown[:20])} has them, choose it (--gloss-tier).")
        )
    target = translation.language or translation.name if translation else "target"
    return Selection(chosen, (text.language or text.name, target), choices, notices)


def _if_morphemes(tier: Tier | None) -> list[Tier]:
    return [tier] if tier and tier.role == "morphemes" else []


def _named(name: str | None, role: Role, tiers: Sequence[Tier]) -> Tier | None:
    """By its name, with or without a marker's backslash, by its language, or by its place."""
    plain = (name or "").lstrip("\\").casefold()
    for fits in (
        lambda tier: tier.name == name,
        lambda tier: tier.name.lstrip("\\").casefold() == plain,
        lambda tier: tier.role == role and plain in (tier.language, *tier.name.split("-")[-1:]),
        lambda tier: str(tiers.index(tier) + 1) == plain,
    ):
        if plain and len(found := list(filter(fits, tiers))) == 1:
            return found[0]
    return None
