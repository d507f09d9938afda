"""Translation memories: TMX 1.1 to 1.4."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, islice
from xml.etree.ElementTree import Element

from wordweft.core.corpus.lines import Lines
from wordweft.core.formats.corpora.markup import attribute, elements, plain_text
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.languages import folded_code, same_language
from wordweft.core.formats.intake.rows import Rows
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work

_MOST_LANGUAGES = 1000


class _Memory:
    """Every language's text, since only the whole file tells which codes are one language."""

    def __init__(self) -> None:
        self.texts: dict[str, Lines] = defaultdict(Lines)  # by folded code, a row a unit
        self.spellings: dict[str, str] = {}
        self.units: Counter[str] = Counter()  # that have each code
        self.distinct: set[frozenset[str]] = set()  # varieties that stand in one unit
        self.repeats: dict[str, list[int]] = defaultdict(list)  # units that hold a code twice
        self.ids: list[str] = []
        self.source = ""

    def add(self, unit: Element) -> None:
        row, seen = len(self.ids), set()
        for variant in unit.iterfind("tuv"):
            spelling = attribute(variant, "lang") or "und"
            code = folded_code(spelling)
            if code in seen:
                self.repeats[code].append(row)
                continue
            seen.add(code)
            self.spellings.setdefault(code, spelling)
            self.texts[code].pad(row)
            self.texts[code].append(plain_text(variant.find("seg")))
        self.units.update(seen)
        if len(set(map(_primary, seen))) < len(seen):
            pairs = combinations(islice(seen, _MOST_LANGUAGES), 2)
            self.distinct |= {frozenset((a, b)) for a, b in pairs if _primary(a) == _primary(b)}
        self.ids.append(unit.get("tuid", ""))

    def languages(self) -> dict[str, list[str]]:
        """Each language's name and its codes, the commonest first, in order of appearance."""
        groups: list[list[str]] = []
        for code in self.spellings:
            group = next((g for g in groups if all(self._alike(code, c) for c in g)), None)
            if group is None:
                groups.append([code])
            else:
                group.append(code)
        ranked = [sorted(codes, key=lambda code: -self.units[code]) for codes in groups]
        return {self.spellings[codes[0]]: codes for codes in ranked}

    def _alike(self, code: str, other: str) -> bool:
        """Whether two codes are one language. Once a unit tells varieties apart, so do we."""
        if _primary(code) != _primary(other) or frozenset((code, other)) in self.distinct:
            return False
        told_apart = any(_primary(min(pair)) == _primary(code) for pair in self.distinct)
        return not told_apart or _primary(code) in (code, other)

    def lines(self, codes: list[str]) -> Lines:
        """A row for every unit, from the first of the codes that it has."""
        for code in codes:
            self.texts[code].pad(len(self.ids))
        if len(codes) == 1:
            return self.texts[codes[0]]
        variants = zip(*(self.texts[code] for code in codes), strict=True)
        return Lines.of(next(filter(None, texts), "") for texts in variants)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, memory = files[0], _Memory()
    for element in elements(file, "tmx", ("header", "tu")):
        if element is None:
            yield file.progress
            continue
        if memory.source in ("", "*all*"):
            memory.source = attribute(element, "srclang").lower()
        if element.tag == "tu":
            memory.add(element)
        if len(memory.texts) > _MOST_LANGUAGES:
            raise InputError(
                f"{file.name} has more language codes than the limit of {_MOST_LANGUAGES:,}. "
                "Export only the languages that you need."
            )
    languages = memory.languages()
    if not languages:
        return Rows()
    source, target = _chosen(file.name, languages, memory.source, options)
    codes = languages[source], languages[target] if target else []
    rows = Rows((source, target or "target"), memory.lines(codes[0]))
    rows.target = memory.lines(codes[1])
    rows.target.pad(len(rows))
    rows.label(memory.ids)
    rows.choices = Choices(tuple(languages), source, target)
    if repeats := tuple(
        sorted({row for code in codes[0] + codes[1] for row in memory.repeats[code]})
    ):
        text = "Where a unit has several texts in one language, only the first was read."
        rows.notices.append(Notice(text, repeats))
    return rows


def _chosen(
    name: str, languages: dict[str, list[str]], srclang: str, options: ReadOptions
) -> tuple[str, str | None]:
    """The source and the target: as asked, else `srclang` and the only other language."""

    def ask(problem: str, source: str | None = None) -> ChoiceNeeded:
        return ChoiceNeeded(
            f"{name} {problem}. It has: {', '.join(languages)}. Choose two (--source, --target).",
            Choices(tuple(languages), source),
        )

    asked: list[str | None] = []
    for code in (options.source, options.target):
        matches = _matches(languages, code or "")
        if code and len(matches) != 1:
            raise ask(f"has {'more than one' if matches else 'no'} language '{code}'")
        asked.append(matches[0] if code else None)
    source, target = asked
    if source is None:
        stated = [language for language in _matches(languages, srclang) if language != target]
        others = [language for language in languages if language != target]
        if not stated and target and len(others) != 1:
            raise ask("does not say which language is the source")
        source = (stated or others)[0]
    others = [language for language in languages if language != source]
    if target is None and len(others) > 1:
        raise ask("has more than two languages", source)
    target = target or next(iter(others), None)
    if source == target or (target is None and not options.one_sided):
        raise ask("gives no pair: source and target must be two languages", source)
    return source, target


def _matches(languages: dict[str, list[str]], asked: str) -> list[str]:
    """The language that has this very code, or else all that are varieties of it."""
    code = folded_code(asked)
    exact = [name for name, codes in languages.items() if code in codes]
    return exact or [name for name in languages if same_language(name, code)]


def _primary(code: str) -> str:
    return code if code.startswith(("x-", "i-")) else code.partition("-")[0]
