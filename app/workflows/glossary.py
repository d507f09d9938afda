"""Keep a project's glossary: approve and reject renderings, read a glossary, and guide a run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Guidance
from wordweft.app.workflows.forms import grouped
from wordweft.app.workflows.imports import LONGEST_ENTRY
from wordweft.core.arrays import Mask
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName, require_side
from wordweft.core.formats.lexicons.glossaries import read_glossary
from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status, Term
from wordweft.core.lexicon.glossary import Glossary, spelling_key
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.identity import has_letters
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Work, portion

LONGEST_TERM = 200  # characters
MOST_FORMS = 20  # of a word, the commonest, that an entry teaches a run


def glossary_of(project: Project) -> Work[Glossary]:
    return Glossary(project.lexicon_edits.glossary, (yield from grouped(project)))


def pairs_to_check(project: Project) -> Mask:
    return project.counted_in_view if project.run else project.in_view & project.text.two_sided


def side_of(project: Project, word: str, side: SideName | None) -> Work[SideName]:
    """As given; or else the one that has the word in more pairs, or has entries for it."""
    if side:
        return require_side(side)
    glossary = yield from glossary_of(project)
    checks = {name: glossary.check(name, word, project.text.two_sided) for name in SIDES}
    sizes = {name: (len(check.found.rows), len(check.terms)) for name, check in checks.items()}
    if max(sizes.values()) == (0, 0):
        raise InputError(f"No pair has “{word}”. To mean it all the same, name its side (--side).")
    return max(SIDES, key=sizes.__getitem__)


def term_of(side: SideName, word: str, rendering: str, status: Status, note: str = "") -> Term:
    """`word` is of that side, and `rendering` of the other. Three dots stand for a gap."""
    texts = [" ".join(cleaned(text).replace("...", " … ").split()) for text in (word, rendering)]
    if not all(text.strip("… ") and len(text) <= LONGEST_TERM for text in texts):
        raise InputError(f"Give a word and its rendering, each of 1 to {LONGEST_TERM} characters.")
    term = Term(texts[0], texts[1], status, " ".join(cleaned(note).split()))
    return term if side == "source" else term.swapped()


def with_terms(project: Project, new: Iterable[Term], gone: Iterable[Term] = ()) -> Project:
    """An entry takes the place of one with the same words, and its note if it has none."""
    dropped = set(map(_words, gone))
    terms = {_words(t): t for t in project.lexicon_edits.glossary if _words(t) not in dropped}
    for term in new:
        old = terms.get(_words(term), term)
        terms[_words(term)] = term._replace(note=term.note or old.note)
    edits = replace(project.lexicon_edits, glossary=tuple(terms.values()))
    return replace(project, lexicon_edits=edits)


def with_note(project: Project, term: Term, note: str) -> Project:
    """On the entry with those words, as it is now."""
    now = [each for each in project.lexicon_edits.glossary if _words(each) == _words(term)]
    note = " ".join(cleaned(note).split())
    return with_terms(project, [each._replace(note=note) for each in now], now)


def judge(
    project: Project,
    side: SideName,
    word: str,
    rendering: str,
    status: Status | None,
    note: str | None = None,
) -> Work[Project]:
    """With no `status`, the entry is withdrawn. The word may be in any of its forms."""
    term = term_of(side, word, rendering, status or APPROVED, note or "")
    glossary = yield from glossary_of(project)
    new, gone = verdict_on(glossary, side, term.side(side), term.side(OTHER_SIDE[side]), status)
    if not new and not gone:
        raise InputError(f"The glossary has no entry for “{word}” and “{rendering}”.")
    noted = new if note is None else [each._replace(note=term.note) for each in new]
    return with_terms(project, noted, gone)


def verdict_on(
    glossary: Glossary | None,
    side: SideName,
    word: str,
    rendering: str,
    status: Status | None,
    whole_group: bool = False,
) -> tuple[list[Term], list[Term]]:
    """The entries that come and go when a rendering is given a status, or with none is withdrawn.

    Those for other forms of it go with `whole_group`, or if it has none to withdraw.
    """
    other = OTHER_SIDE[side]
    group = glossary.of_group(side, word, rendering) if glossary else []
    same = [t for t in group if spelling_key(t.side(other)) == spelling_key(rendering)]
    gone = group if whole_group or (status is None and not same) else same
    if status is None:
        return [], gone
    term = same[0] if same else term_of(side, word, rendering, status)
    note = " ".join(dict.fromkeys(each.note for each in gone if each.note))
    return [term._replace(status=status, note=note)], gone


def with_file(project: Project, path: Path) -> Work[tuple[Project, list[Notice]]]:
    """Its entries join the project's, and win where both have the same words."""
    read, notices = yield from portion(read_glossary(path, project.corpus), 0, 0.9)
    terms = [term_of("source", *each) for each in read if max(map(len, each[:2])) <= LONGEST_TERM]
    if long := len(read) - len(terms):
        notices.append(Notice(f"{path.name}: left out {long:,} of over {LONGEST_TERM} characters."))
    before = {_words(term): term.status for term in project.lexicon_edits.glossary}
    turned = sum(before.get(_words(term), term.status) != term.status for term in terms)
    text = f"{path.name} has {sizes_of(terms)}."
    text += f" It reverses {counted(turned, 'verdict')} of yours." * bool(turned)
    inputs = tuple(dict.fromkeys((*project.glossary_inputs, Input.of(path))))
    return replace(with_terms(project, terms), glossary_inputs=inputs), [*notices, Notice(text)]


def sizes_of(terms: Sequence[Term]) -> str:
    rejected = sum(term.status == REJECTED for term in terms)
    return f"{counted(len(terms) - rejected, 'approved rendering')} and {rejected:,} rejected"


def with_glossary(guidance: Guidance, project: Project) -> Work[Guidance]:
    """With the approved renderings among the dictionary's pairs, and no rejected one."""
    # Imported links may be gold, which must not reach training even as groups of forms.
    is_trained = project.run is not None and project.run.model is not None
    glossary = yield from glossary_of(project if is_trained else replace(project, runs=()))
    approved = [term for term in project.lexicon_edits.glossary if term.status == APPROVED]
    pairs = dict.fromkeys(guidance.dictionary)
    for term in approved:
        pairs |= dict.fromkeys(_word_pairs(project, glossary, term))
    kept = tuple(pair for pair in pairs if not glossary.rejects(*pair))
    return replace(guidance, dictionary=kept, approved=len(approved))


def _word_pairs(project: Project, glossary: Glossary, term: Term) -> Iterable[tuple[str, str]]:
    """A short phrase pairs all its words, as in a dictionary, and a word all its forms."""
    sides = []
    for name in SIDES:
        groups, text = glossary.grouped.side(name), term.side(name)
        if head := groups.head_of(text):
            words = [member.word for member in groups.members(head)[:MOST_FORMS]]
        else:
            tokens = project.text.splitting.wording(name, text).tokens
            words = [
                token.lower() if not project.text.splitting.keep_case else token
                for token in tokens
                if has_letters(token)
            ]
            words = words * (len(words) <= LONGEST_ENTRY)
        sides.append(list(map(project.corpus.side(name).id_of.spelt, words)))
    return product(sides[0], sides[1])


def _words(term: Term) -> tuple[str, str]:
    return spelling_key(term.source), spelling_key(term.target)
