"""Changes to a project's text. The user's work follows its words, or is flagged.

None of these aligns what it changed: `pipeline.catch_up` does, and may take longer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from wordweft.app.project.carrying import carried
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.splitting import languages_for
from wordweft.core.messages import InputError
from wordweft.core.search.scripts import is_chinese_side
from wordweft.core.text import editing, resplitting
from wordweft.core.text.departures import departed
from wordweft.core.text.splitting import Regrouping
from wordweft.core.text.text import Text
from wordweft.core.words.lines import cleaned
from wordweft.core.words.orthography import NO_BREAK
from wordweft.core.work import Work

SPLITTING_RULES = (
    *("tokenised", "keep_case", "word_characters", "split_characters", "lemmas"),
    "icu_chinese",
)
SPLITTING_OPTIONS = *SPLITTING_RULES, "languages"


def set_text(project: Project, row: int, side: SideName, text: str) -> Project:
    return _by_hand(project, editing.retype(project.text, row, require_side(side), text))


def insert_pair(project: Project, row: int, source: str, target: str) -> Project:
    return _by_hand(project, editing.insert(project.text, row, source, target))


def delete_pair(project: Project, row: int) -> Project:
    return _by_hand(project, editing.delete(project.text, row))


def split_pair(project: Project, row: int, source: int, target: int) -> Project:
    """The second part begins with those tokens."""
    return _restructured(project, editing.split(project.text, row, source, target), row, 1, 2)


def merge_pairs(project: Project, row: int) -> Project:
    """That pair and the next."""
    return _restructured(project, editing.merge(project.text, row), row, 2, 1)


def joining(project: Project, row: int, side: SideName, start: int, stop: int) -> Regrouping:
    """The tokens from `start` up to `stop` as one."""
    tokens = _tokens(project, row, side, start, stop)
    if len(tokens) < 2:
        raise InputError("To join tokens, give two or more that follow one another.")
    return Regrouping(side, tokens)


def cutting(
    project: Project, row: int, side: SideName, position: int, pieces: Sequence[str]
) -> Regrouping:
    """That token as these pieces."""
    (token,) = _tokens(project, row, side, position, position + 1)
    pieces = cleaned(pieces if isinstance(pieces, str) else " ".join(pieces)).split()
    letters = [at for at, letter in enumerate(token) if letter != NO_BREAK]
    if len(pieces) < 2 or "".join(pieces) != "".join(token.split()):
        raise InputError(
            f"To split “{token}”, give its letters as they are, in two pieces or more."
        )
    return Regrouping(
        side, (token,), tuple(letters[at] for at in accumulate(map(len, pieces[:-1])))
    )


def regroup_here(project: Project, row: int, position: int, rule: Regrouping) -> Project:
    stop = position + len(rule.tokens)
    text = editing.regroup_tokens(project.text, row, rule.side, position, stop, rule.cuts)
    return project.with_text(text)


def regroup_everywhere(project: Project, *rules: Regrouping) -> Work[Project]:
    """Text that is typed or added later is split so too."""
    return project.with_text((yield from resplitting.regroup_everywhere(project.text, *rules)))


def retokenise(project: Project, options: ReadOptions) -> Work[Project]:
    """By the options that concern splitting and folding."""
    text = project.text
    rules = {name: getattr(options, name) for name in SPLITTING_RULES}
    rules["languages"] = languages_for(text.sample, options, text.splitting.languages)
    splitting = replace(text.splitting, **rules)
    if options.lemmas and not text.splitting.lemmas and not text.has_lemmas:
        raise InputError("This text has no lemmas. They come from CoNLL-U files.")
    if splitting == replace(text.splitting, icu_chinese=has_icu_chinese(project)):
        return project
    if splitting.icu_chinese != text.splitting.icu_chinese:
        splitting = splitting.restated()
    return project.with_text((yield from resplitting.retokenise(text, splitting)))


def splitting_options(project: Project) -> ReadOptions:
    """Those by which `retokenise` would change nothing."""
    now, icu = project.text.splitting, has_icu_chinese(project)
    options = project.reading_options
    return replace(options, tokenised=now.tokenised, lemmas=now.lemmas, icu_chinese=icu)


def has_icu_chinese(project: Project) -> bool:
    """Every older project has the setting, but it matters only to Chinese that was cut by it."""
    now, sides = project.text.splitting, project.text.sample.sides
    by_word = now.icu_chinese and not (now.tokenised or now.split_characters)
    return by_word and any(side.original and is_chinese_side(side) for side in sides)


def require_side(side: str) -> SideName:
    if side not in SIDES:
        raise InputError(f"The side is 'source' or 'target', not {side!r}.")
    return side


def _tokens(project: Project, row: int, side: SideName, start: int, stop: int) -> tuple[str, ...]:
    tokens = project.text[row].side(require_side(side)).tokens
    if not (isinstance(start, int) and isinstance(stop, int) and 0 <= start < stop <= len(tokens)):
        raise InputError(f"The {side} of row {row} has the tokens from 0 to {len(tokens) - 1}.")
    return tokens[start:stop]


def _by_hand(project: Project, text: Text) -> Project:
    """A few pairs now read otherwise than in their document's file."""
    old, new = (
        [batch[row] for batch, start, stop in pieces for row in range(start, stop)]
        for pieces in project.text.difference(text)[1:]
    )
    touched = {segment.document for segment in (*old, *new)}
    documents = tuple(
        replace(d, departures=departed(d.departures, old, new)) if d.number in touched else d
        for d in project.documents
    )
    return replace(project.with_text(text), documents=documents)


def _restructured(project: Project, text: Text, row: int, olds: int, news: int) -> Project:
    """Some segments have become others, so the work on them must find its new segment."""
    old, before, after = project.text, range(row, row + olds), range(row, row + news)

    def moved(said: Callable[[int], Review]) -> dict[int, Review]:
        reviews = [replace(said(each), wording=old.wording(each)) for each in before]
        if all(review.is_blank for review in reviews):
            return {}
        found = zip(after, carried(reviews, list(map(text.wording, after))), strict=True)
        anchored = {int(text.ids[n]): replace(r, edition=int(text.editions[n])) for n, r in found}
        return {int(old.ids[each]): Review() for each in before} | anchored

    edits, gold = project.edits, project.kept_gold
    for id, review in moved(project.review).items():
        edits = edits.with_review(id, review)
    if gold and (reviews := moved(gold.on(old).review)):
        gold = gold.with_reviews(reviews)
    return replace(_by_hand(project, text), edits=edits, kept_gold=gold)
