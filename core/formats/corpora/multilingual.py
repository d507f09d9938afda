"""Units of text in any number of languages, and the choice of two of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import InputError, Notice
from wordweft.core.words.languages import folded_code, matching, written_language
from wordweft.core.words.lines import Lines

_MOST_LANGUAGES = 1000


class Units:
    """Every language's text, since only the whole file tells which codes are one language."""

    def __init__(self, name: str) -> None:
        self._name = name  # of the file
        self._texts: dict[str, Lines] = defaultdict(Lines)  # by folded code, a row a unit
        self._spellings: dict[str, str] = {}
        self._written: dict[str, tuple[str, str | None]] = {}  # each code's language and script
        self._counts: Counter[str] = Counter()  # units that have each code
        self._distinct: set[frozenset[str]] = set()  # varieties that stand in one unit
        self._repeats: dict[str, list[int]] = defaultdict(list)  # units that hold a code twice
        self._ids: list[str] = []

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, label: str, texts: Iterable[tuple[str, str]]) -> None:
        """`texts` are a language's code and its text."""
        row, seen, written = len(self._ids), set(), self._written
        for spelling, text in texts:
            code = folded_code(spelling) or "und"
            if code in seen:
                self._repeats[code].append(row)
                continue
            if code not in written:
                self._meet(code, spelling or code)
            seen.add(code)
            self._texts[code].pad(row)
            self._texts[code].append(text)
        self._counts.update(seen)
        if len(set(map(written.get, seen))) < len(seen):
            pairs = combinations(seen, 2)
            self._distinct |= {frozenset((a, b)) for a, b in pairs if written[a] == written[b]}
        self._ids.append(label)

    def rows(self, stated_source: str, options: ReadOptions) -> RawPairs:
        languages = self._languages()
        if not languages:
            return RawPairs()
        source, target = _chosen(self._name, languages, stated_source, options)
        codes = languages[source], languages[target] if target else []
        rows = RawPairs((source, target or "target"), self._lines(codes[0]), self._lines(codes[1]))
        rows.target.pad(len(rows))
        rows.label(self._ids)
        rows.choices = Choices(tuple(languages), source, target)
        if repeats := {row for code in codes[0] + codes[1] for row in self._repeats[code]}:
            text = "Where a unit has several texts in one language, only the first was read."
            rows.notices.append(Notice(text, tuple(sorted(repeats))))
        return rows

    def _meet(self, code: str, spelling: str) -> None:
        self._spellings[code], self._written[code] = spelling, written_language(code)
        if len(self._written) > _MOST_LANGUAGES:
            raise InputError(
                f"{self._name} has more language codes than the limit of {_MOST_LANGUAGES:,}. "
                "Export only the languages that you need."
            )

    def _languages(self) -> dict[str, list[str]]:
        """Each language's name and its codes, the commonest first, in order of appearance."""
        groups: list[list[str]] = []
        for code in self._spellings:
            group = next((g for g in groups if all(self._alike(code, c) for c in g)), None)
            if group is None:
                groups.append([code])
            else:
                group.append(code)
        ranked = [sorted(codes, key=lambda code: -self._counts[code]) for codes in groups]
        return {self._spellings[codes[0]]: codes for codes in ranked}

    def _alike(self, code: str, other: str) -> bool:
        """Whether two codes are one language. Once a unit tells varieties apart, so do we."""
        language = self._written[code]
        if language != self._written[other] or frozenset((code, other)) in self._distinct:
            return False
        told_apart = any(self._written[min(pair)] == language for pair in self._distinct)
        return not told_apart or "-" not in code or "-" not in other

    def _lines(self, codes: list[str]) -> Lines:
        """A row for every unit, from the first of the codes that it has."""
        for code in codes:
            self._texts[code].pad(len(self._ids))
        if len(codes) == 1:
            return self._texts[codes[0]]
        variants = zip(*(self._texts[code] for code in codes), strict=True)
        return Lines.of(next(filter(None, texts), "") for texts in variants)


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
    fitting = matching(asked, (code for codes in languages.values() for code in codes))
    return [name for name, codes in languages.items() if any(code in fitting for code in codes)]
