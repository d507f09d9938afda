"""Changes to a project's text. The user's work follows its words, or is flagged.

None of these aligns what it changed: `pipeline.catch_up` does, and may take longer.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from wordweft.app.project.carrying import reshaped
from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.workflows.sentences import marked
from wordweft.core.corpus.annotations import FIXED_BY_USER
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.splitting import languages_for
from wordweft.core.messages import InputError
from wordweft.core.search.scripts import is_chinese_side
from wordweft.core.text import editing, resplitting
from wordweft.core.text.beads import Stretch, is_paired, with_pairing
from wordweft.core.text.departures import departed
from wordweft.core.text.segments import Segment
from wordweft.core.text.splitting import Regrouping
from wordweft.core.text.text import Text
from wordweft.core.words.lines import cleaned
from wordweft.core.words.orthography import NO_BREAK
from wordweft.core.work import Work

SPLITTING_RULES = (
    *("tokenised", "keep_case", "word_characters", "split_characters", "lemmas"),
    *("icu_chinese", "morphemes"),
)
SPLITTING_OPTIONS = *SPLITTING_RULES, "languages"


def set_text(project: Project, row: int, side: SideName, text: str) -> Project:
    return _by_hand(project, editing.retype(project.text, row, require_side(side), text))


def insert_pair(project: Project, row: int, source: str, target: str) -> Project:
    return _by_hand(project, editing.insert(project.text, row, source, target))


def delete_pair(project: Project, row: int) -> Project:
    return _by_hand(project, editing.delete(project.text, row))


def split_pair(project: Project, row: int, source: int, target: int, fix: bool = False) -> Project:
    """The second part begins with those tokens. For `fix`, see `merge_pairs`."""
    make = partial(editing.split, source=source, target=target)
    return _reshaped(project, [project.text.require_row(row)], make, fix)


def merge_pairs(project: Project, row: int, fix: bool = False) -> Project:
    """That pair and the next. It is fixed if it had a confidence, and with `fix` in any case."""
    return _reshaped(project, [row, editing.require_next(project.text, row)], editing.merge, fix)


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
        raise InputError("This text has no lemmas. They come from CoNLL-U and FLEx files.")
    if options.morphemes and not text.splitting.morphemes and not text.has_morphemes:
        raise InputError("This text has no morphemes. They come from glossed texts.")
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


def _tokens(project: Project, row: int, side: SideName, start: int, stop: int) -> tuple[str, ...]:
    tokens = project.text[row].side(require_side(side)).tokens
    if not (isinstance(start, int) and isinstance(stop, int) and 0 <= start < stop <= len(tokens)):
        raise InputError(f"The {side} of row {row} has the tokens from 0 to {len(tokens) - 1}.")
    return tokens[start:stop]


def restructured(project: Project, text: Text, stretches: Sequence[Stretch]) -> Project:
    """Some segments have become others, so the work on them must find its new segment."""
    old = project.text

    def moved(said: Callable[[int], Review]) -> Iterator[tuple[int, Review]]:
        return (each for stretch in stretches for each in reshaped(said, old, text, stretch))

    edits, gold = project.edits, project.kept_gold
    for id, review in dict(moved(project.review)).items():
        edits = edits.with_review(id, review)
    if gold and (reviews := dict(moved(gold.on(old).review))):
        gold = gold.with_reviews(reviews)
    documents = _departed(project, text, stretches)
    team = project.team.following(project.reviews, old, text, stretches)
    project = project.with_text(text, stretches)
    return replace(project, documents=documents, edits=edits, kept_gold=gold, team=team)


def _reshaped(
    project: Project,
    rows: list[int],
    make: Callable[[Text, list[Segment]], list[Segment]],
    fix: bool,
) -> Project:
    text, start = project.text, rows[0]
    if fix or any(is_paired(text[row]) for row in rows):
        made = make(text, [marked(text, row) for row in rows])
        new = [with_pairing(segment, FIXED_BY_USER) for segment in made]
    else:
        new = make(text, [text[row] for row in rows])
    stretch = Stretch(range(len(rows)), range(len(new))).shifted(start)
    return restructured(project, text.replaced(start, start + len(rows), new), [stretch])


def _by_hand(project: Project, text: Text) -> Project:
    if text is project.text:
        return project
    documents = _departed(project, text, [Stretch.between(project.text, text)])
    return replace(project.with_text(text), documents=documents)


def _departed(project: Project, text: Text, stretches: Sequence[Stretch]) -> tuple[Document, ...]:
    """Those pairs of one document now read otherwise than in its file."""
    if not stretches:
        return project.documents
    old, (before, after) = project.text, stretches[0]
    number = old[before[0]].document if before else text[after[0]].document
    changes = ((map(old.__getitem__, b), text.ids[a.start : a.stop].tolist()) for b, a in stretches)
    return tuple(
        replace(d, departures=departed(d.departures, changes)) if d.number == number else d
        for d in project.documents
    )
