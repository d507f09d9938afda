"""The user's work that no longer fits the text. It is kept until the user dismisses it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from wordweft.app.project.edits import Company, Placement
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import PROBLEMS, Flag, Review
from wordweft.app.project.team import Team
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import Notice, counted
from wordweft.core.tables.table import Table
from wordweft.core.text.text import Text

Owner = Literal["review", "gold", "pin", "name", "colleague", "original"]
LINKS = {"sure": "link", "possible": "possible link", "none": "removed link"}
OTHER_WORK = {
    "unchecked": "check",
    "excluded": "exclusion",
    "revised": "note or exclusion",
    "overruled": "text",
    "deleted": "work",
}
PAIR_GONE, WORD_GONE = "Its pair is no longer there", "The word is no longer in the text"
CLASS_GONE = "No class fits its words"
SHOWN_WORDS = 5  # of a name that has lost its class


class Flagged(NamedTuple):
    row: int | None  # None if its pair is gone, or it is about a word
    work: str  # such as "link", "note" or "gold"
    source: str
    target: str
    problem: str
    owner: Owner
    key: int | Placement | Company  # a segment id, the pin, or the name
    colleague: str = ""


def flagged(project: Project) -> list[Flagged]:
    """Pins are looked for in the flat corpus, so this is not for the interface thread."""
    return [*_of_pairs(project), *_of_words(project)]


def of_pair(project: Project, row: int) -> list[Flagged]:
    in_gold = project.gold and row in project.gold.flagged
    if not (project.review(row).flags or in_gold or project.team.colleagues):
        return []
    return [each for each in _of_pairs(project) if each.row == row]


def sentence(item: Flagged) -> str:
    words = " – ".join(f"“\u2068{word}\u2069”" for word in (item.source, item.target) if word)
    return f"Flagged {item.work}{f', {words}' * bool(words)}. {item.problem}."


def flag_notice(project: Project) -> str:
    """A sentence on the pairs with flagged work; nothing if there are none."""
    found = list(_of_pairs(project))
    pairs = counted(len({each.key for each in found}), "pair")
    whose = "The" if any(each.colleague for each in found) else "Your"
    return f"{whose} work on {pairs} no longer fits the text, and is flagged." * bool(found)


def news(before: Project, after: Project) -> list[Notice]:
    """What a change of the text has to tell: of new documents, new links and newly flagged work."""
    read = {(each.number, each.notices) for each in before.documents}
    told = after.reading_notices(d for d in after.documents if (d.number, d.notices) not in read)
    if before.run and after.run:
        known = {notice.text for notice in before.notices_of(before.run)}
        told += [notice for notice in after.notices_of(after.run) if notice.text not in known]
    if {item[1:] for item in _of_pairs(after)} - {item[1:] for item in _of_pairs(before)}:
        told.append(Notice(flag_notice(after)))
    return told


def flagged_table(project: Project) -> Table:
    rows = (
        ("" if row is None else project.text.label(row), *told)
        for row, *told in (each[:5] for each in flagged(project))
    )
    return Table("Flagged work", ("Pair", "Work", "Source", "Target", "Problem"), rows)


def dismiss(project: Project, item: Flagged) -> Project:
    """Accept the item's pair as it now stands, and let go of what is gone."""
    if isinstance(item.key, Placement | Company):
        grouping = project.require_grouping()
        said = project.class_edits(grouping)
        kept = replace(
            said,
            placements=tuple(each for each in said.placements if each != item.key),
            companies=tuple(each for each in said.companies if each != item.key),
        )
        return replace(project, edits=project.edits.with_classes(grouping.key, kept))
    if item.owner == "gold" and (gold := project.kept_gold):
        accepted = Review()
        if item.row is not None:
            links = gold.on(project.text).review(item.row).over([])
            accepted = Review.of_links(links, project.text.wording(item.row))
        return replace(project, kept_gold=gold.with_reviews({item.key: accepted}))
    if item.owner in ("colleague", "original"):
        return replace(project, team=_accepting(project, item, item.key))
    if item.row is None:
        return replace(project, edits=project.edits.with_review(item.key, Review()))
    review = project.review(item.row)
    review = review.approving(project.model_links_in(item.row)) if review.checked else review
    return project.with_review(item.row, replace(review, flags=()))


def described(flag: Flag) -> tuple[str, str, str, str]:
    """The work, its words, and the problem."""
    work = LINKS[flag.verdict] if flag.verdict else OTHER_WORK[flag.problem]
    return work, flag.source, flag.target, PROBLEMS[flag.problem]


def _of_pairs(project: Project) -> Iterator[Flagged]:
    text, gold = project.text, project.kept_gold
    yield from _of_rows(text, project.reviews, "", "review")
    rows = text.rows_of(list(project.edits.reviews))
    for row, (id, review) in zip(rows.tolist(), project.edits.reviews.items(), strict=True):
        if row < 0:
            yield _orphan(id, review, _summary(review), "review")
    if gold:
        yield from _of_rows(text, gold.on(text).flagged, "gold ", "gold")
        for id, review in gold.orphans(text).items():
            yield _orphan(id, review, f"gold: {_links(review)}", "gold")
    for each in project.team.colleagues:
        said = {opinion.id: opinion.review for opinion in each.opinions}
        for item in _put_by(text, said, each.on(text), f"{each.name}'s", "colleague"):
            yield item._replace(colleague=each.name)
    said = {id: each.original for id, each in project.team.settlements.items()}
    yield from _put_by(text, said, project.team.originals(text), "original", "original")


def _of_rows(
    text: Text, by_row: Mapping[int, Review], prefix: str, owner: Owner
) -> Iterator[Flagged]:
    for row, review in by_row.items():
        for work, source, target, problem in map(described, review.flags):
            yield Flagged(row, prefix + work, source, target, problem, owner, int(text.ids[row]))


def _put_by(
    text: Text, by_id: dict[int, Review], by_row: dict[int, Review], whose: str, owner: Owner
) -> Iterator[Flagged]:
    yield from _of_rows(text, by_row, f"{whose} ", owner)
    present = set(text.ids[list(by_row)].tolist())
    for id, review in by_id.items():
        if id not in present and not review.is_blank:
            yield _orphan(id, review, f"{whose} work, {_summary(review)}", owner)


def _accepting(project: Project, item: Flagged, id: int) -> Team:
    """A colleague's work, or the user's original, as it now stands on the pair."""
    team, text, row = project.team, project.text, item.row

    def accepted(by_row: dict[int, Review]) -> Review:
        review = Review() if row is None else by_row[row]
        return replace(review, flags=(), unchecked_words=((), ()))

    if (colleague := team.find(item.colleague)) and id in colleague.by_id:
        opinion = colleague.by_id[id]._replace(review=accepted(colleague.on(text)))
        return team.with_colleague(colleague.with_opinions([opinion]))
    if item.owner == "original" and id in team.settlements:
        kept = team.settlements[id]._replace(original=accepted(team.originals(text)))
        return team.with_settlements({id: kept})
    return team


def _orphan(id: int, review: Review, work: str, owner: Owner) -> Flagged:
    return Flagged(None, work, review.wording[0].text, review.wording[1].text, PAIR_GONE, owner, id)


def _summary(review: Review) -> str:
    said = (
        f"{'checked' if review.checked else 'corrected'}: {_links(review)}" * review.sets_links,
        "excluded" * review.excluded,
        f"note: {review.note}" * bool(review.note),
        *("{}: {}–{}".format(*described(flag)[:3]) for flag in review.flags),
    )
    return "; ".join(filter(None, said))


def _links(review: Review) -> str:
    source, target = (side.tokens for side in review.wording)
    return ", ".join(f"{source[link.source]}–{target[link.target]}" for link in review.over([]))


def _of_words(project: Project) -> Iterator[Flagged]:
    def on(side: SideName, text: str) -> tuple[str, str]:
        return (text, "") if side == "source" else ("", text)

    if project.grouping is None:
        return
    said = project.class_edits(project.grouping)
    for each in said.placements:
        if each.word not in project.corpus.side(each.side).id_of:
            work = "pin" if each.pinned else "move"
            yield Flagged(None, work, *on(each.side, each.word), WORD_GONE, "pin", each)
    for lost in said.lost_names:
        words = on(lost.side, f"{lost.name}: {' '.join(lost.words[:SHOWN_WORDS])}")
        yield Flagged(None, "class name", *words, CLASS_GONE, "name", lost)
