"""Group a project's forms under their words, and change the groups.

A side is grouped by the corpus's lemmas, else by the lemmatiser, else by stem and translation.
Each step is kept for as long as what it was made from, so only the first look-up waits.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.app.project.project import Project
from wordweft.core.corpus.annotations import LEMMA, Layer
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, Side, SideName, require_side
from wordweft.core.lexicon import lemmatiser
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.edits import AUTOMATIC, BY_STEM, FormPlacement
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.lexicon.forms import Analysis, FormGroups, GroupedCorpus, Member, group_forms
from wordweft.core.lexicon.glossary import spelling_key
from wordweft.core.lexicon.stems import by_stem
from wordweft.core.messages import InputError
from wordweft.core.text.text import Text
from wordweft.core.words.languages import language_in
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Work, portion, waiting

LEAST_LEMMATISED = 0.5  # of a side's tokens, for its own lemmas to be used
LONGEST_HEAD = 200

_languages: WeakKeyDictionary[Side, str] = WeakKeyDictionary()
_lemmas: WeakKeyDictionary[Side, dict[str, dict[str, str]]] = WeakKeyDictionary()  # by language
_analyses: WeakKeyDictionary[Text, tuple[object, dict[SideName, Analysis]]] = WeakKeyDictionary()
_grouped: WeakKeyDictionary[Text, tuple[object, GroupedCorpus]] = WeakKeyDictionary()


def grouping_state(project: Project) -> object:
    """Equal for two projects with one text if their forms are grouped alike."""
    return _basis(project), project.lexicon_edits.placements


def grouped(project: Project) -> Work[GroupedCorpus]:
    text, state = project.text, grouping_state(project)
    if (kept := _grouped.get(text)) and kept[0] == state:
        return kept[1]
    known = _analyses.get(text)
    if known is None or known[0] != _basis(project):
        known = _analyses[text] = _basis(project), (yield from portion(_analyse(project), 0, 0.9))
    edits, keep_case = project.lexicon_edits, text.splitting.keep_case
    work = group_forms(project.corpus, known[1], edits.placements, keep_case)
    groups = yield from portion(work, 0.9, 1)
    _grouped[text] = state, groups
    return groups


def lemmatiser_languages(project: Project) -> Work[dict[SideName, str]]:
    """Nothing for a side that is not grouped by the lemmatiser."""
    stated = {name: _stated_language(project, name) for name in SIDES}
    unstated = {name: project.text.sample.side(name) for name in SIDES if stated[name] is None}
    if new := [side for side in unstated.values() if side not in _languages]:
        _languages.update(zip(new, (yield from lemmatiser.languages_of(new)), strict=True))
    return {n: _languages[unstated[n]] if own is None else own for n, own in stated.items()}


def _basis(project: Project) -> object:
    return project.run and project.run.links, project.lexicon_edits.languages


def _analyse(project: Project) -> Work[dict[SideName, Analysis]]:
    corpus = project.corpus
    languages = yield from lemmatiser_languages(project)
    source = yield from portion(_by_lemma(project, "source", languages["source"]), 0, 0.3)
    target = yield from portion(_by_lemma(project, "target", languages["target"]), 0.3, 0.6)
    found = dict(zip(SIDES, (source, target), strict=True))
    waiting_sides = [name for name in SIDES if found[name].way == "none"]
    if not waiting_sides or project.run is None or not project.own_links.has_links.any():
        return found
    # The run's own links in every pair: no correction or sub-corpus shifts the groups.
    links = CountedLinks(project.own_links, corpus.two_sided)
    lexicon = yield from portion(build_lexicon(corpus, links), 0.6, 0.7)
    turns = [*waiting_sides, *waiting_sides[:-1]]  # each side's groups sharpen the other's
    for done, name in enumerate(turns):
        heads = found[OTHER_SIDE[name]].word_heads(corpus.side(OTHER_SIDE[name]))
        work = portion(by_stem(lexicon, name, heads), done / len(turns), (done + 1) / len(turns))
        heads = yield from portion(work, 0.7, 1)
        found[name] = Analysis.by_word(corpus.side(name), heads, "stem")
    return found


def _by_lemma(project: Project, name: SideName, language: str) -> Work[Analysis]:
    """Of the way "none" if neither the corpus nor the lemmatiser has lemmas."""
    side = project.corpus.side(name)
    if layer := _lemma_layer(project, name):
        keep_case = project.text.splitting.keep_case
        return (
            yield from waiting(
                lemmatiser.STAGE, 0, lambda: Analysis.by_lemma(side, layer, keep_case)
            )
        )
    if not language:
        return Analysis.by_word(side, side.words, "none")
    # Under the largest batch's side, which outlasts an edit of the text.
    known = _lemmas.setdefault(project.text.sample.side(name), {}).setdefault(language, {})
    new = [word for word in side.words if word not in known]
    known.update(zip(new, (yield from lemmatiser.lemmas_of(new, language)), strict=True))
    return Analysis.by_word(
        side, [side.id_of.spelt(known[w]) for w in side.words], "library", language
    )


def _lemma_layer(project: Project, name: SideName) -> Layer | None:
    if project.lexicon_edits.languages[SIDES.index(name)] != AUTOMATIC:
        return None
    for layer in project.text.whole.layers:
        if (layer.side, layer.name) == (name, LEMMA) and len(layer.ids):
            filled = np.array(list(map(bool, layer.values)))
            return layer if filled[layer.ids].mean() >= LEAST_LEMMATISED else None
    return None


def _stated_language(project: Project, name: SideName) -> str | None:
    """As the user chose it, or named it on reading. None leaves it to the text."""
    if chosen := project.lexicon_edits.languages[SIDES.index(name)]:
        return chosen if chosen in lemmatiser.languages() else ""  # "stem", or not installed
    if _lemma_layer(project, name):
        return ""
    read_as = project.text.splitting.languages[SIDES.index(name)]
    named = map(_code, (project.documents[0].options.languages or "").split(","))
    return lemmatiser.code_of(read_as) if read_as and read_as in named else None


def _code(named: str) -> str:
    return language_in(named) or named.strip().lower()


# Changes. Each pins all the forms of the groups that it touches, so that no later run parts them.


def with_language(project: Project, side: SideName, language: str | None) -> Project:
    """`language` is one of the lemmatiser's, or "stem"; None or "auto" leaves the choice to us."""
    code = (language or "auto").strip().lower()
    if code == "auto":
        code = AUTOMATIC
    elif code != BY_STEM:
        code = lemmatiser.code_of(code)
        if not code:
            raise InputError(
                f"The lemmatiser does not know {language!r}. Choose stem, auto, or one of: "
                f"{', '.join(lemmatiser.languages())}."
            )
    source, target = project.lexicon_edits.languages
    languages = (code, target) if side == "source" else (source, code)
    return replace(project, lexicon_edits=replace(project.lexicon_edits, languages=languages))


def group_of(
    project: Project, word: str | None, side: SideName | None
) -> Work[tuple[FormGroups, str | None]]:
    """A side's groups, and the word's head. By default the side is the one with more of it."""
    corpus = yield from grouped(project)
    if word is None:
        return corpus.side(require_side(side or "source")), None

    def size(groups: FormGroups) -> int:
        head, own = groups.head_of(word.strip()), groups.index.side
        return 0 if head is None else int(own.counts[own.id_of[head]])

    groups = corpus.side(require_side(side)) if side else max(map(corpus.side, SIDES), key=size)
    return groups, require_head(groups, word)


def require_head(groups: FormGroups, word: str) -> str:
    if (head := groups.head_of(word.strip())) is None:
        raise InputError(f"The {groups.name} has no word “{word}”.")
    return head


def members_named(groups: FormGroups, head: str, forms: Iterable[str]) -> list[Member]:
    members, fold = groups.members(head), groups.index.fold
    wanted = {fold(form.strip()): form for form in forms}
    if missing := wanted.keys() - {fold(member.word) for member in members}:
        raise InputError(f"“{wanted[min(missing)]}” is not among the forms of “{head}”.")
    return [member for member in members if fold(member.word) in wanted]


def move(
    project: Project, groups: FormGroups, head: str, moved: Sequence[Member], to: str
) -> Project:
    """Put some of a group's forms with the word `to`: in its group, or a new one of that name."""
    to = _name(to)
    return _moved(project, groups, head, moved, groups.head_of(to) or to)


def join(project: Project, groups: FormGroups, head: str, word: str) -> Project:
    """Bring the group of `word` into this one."""
    other = require_head(groups, word)
    return _moved(project, groups, other, groups.members(other), head)


def part(project: Project, groups: FormGroups, head: str, parted: Sequence[Member]) -> Project:
    """Make a group of some forms, under the commonest. The name goes with the form that it is."""
    rest = [member for member in groups.members(head) if member not in parted]
    if not rest or not parted:
        raise InputError(f"Choose some of the forms of “{head}” to part from the others.")
    if head not in (member.word for member in parted):
        return _pinned(project, groups, {head: rest, parted[0].word: parted})
    return _pinned(project, groups, {head: parted, rest[0].word: rest})


def rename(project: Project, groups: FormGroups, head: str, name: str) -> Project:
    if (owner := groups.head_of(name := _name(name))) not in (None, head):
        raise InputError(f"“{name}” belongs to the group “{owner}”. Join the two groups first.")
    return _moved(project, groups, head, groups.members(head), name)


def reset(project: Project, groups: FormGroups, head: str | None = None) -> Project:
    """Forget the user's changes to one group's forms, or to all those of its side."""
    words = {member.word for member in groups.members(head)} if head else set()
    analysed = list(zip(groups.analysis.words, groups.analysis.heads, strict=True))
    natural = {h for w, h in analysed if w in words}
    words |= {w for w, h in analysed if h in natural}
    kept = tuple(
        each
        for each in project.lexicon_edits.placements
        if each.side != groups.name or (head and each.word not in words and each.head != head)
    )
    return replace(project, lexicon_edits=replace(project.lexicon_edits, placements=kept))


def _name(text: str) -> str:
    if not 0 < len(name := "\xa0".join(cleaned(text).split())) <= LONGEST_HEAD:
        raise InputError(f"Give the group a name of 1 to {LONGEST_HEAD} characters.")
    return name


def _moved(
    project: Project, groups: FormGroups, head: str, moved: Sequence[Member], to: str
) -> Project:
    if to == head or not moved:
        return project
    rest = [member for member in groups.members(head) if member not in moved]
    there = groups.members(to) if groups.head_of(to) == to != head else []
    if not rest:
        project = _with_head_renamed(project, groups, head, to)
    elif head in (member.word for member in moved):
        head = rest[0].word
    return _pinned(project, groups, {head: rest, to: [*there, *moved]})


def _with_head_renamed(project: Project, groups: FormGroups, old: str, new: str) -> Project:
    """A name that is no form would find nothing any more, so the glossary takes the new one."""
    if old in groups.analysis.words:
        return project

    def renamed(text: str) -> str:
        return " ".join(new if spelling_key(w) == spelling_key(old) else w for w in text.split(" "))

    edits, name = project.lexicon_edits, groups.name
    glossary = tuple(t._replace(**{name: renamed(t.side(name))}) for t in edits.glossary)  # type: ignore[arg-type]
    return replace(project, lexicon_edits=replace(edits, glossary=glossary))


def _pinned(project: Project, groups: FormGroups, new: dict[str, Sequence[Member]]) -> Project:
    placed = [
        FormPlacement(groups.name, member.word, head, member.lemma)
        for head, members in new.items()
        for member in members
    ]
    every = {(p.side, p.word, p.lemma): p for p in (*project.lexicon_edits.placements, *placed)}
    newest = {*placed}
    ordered = tuple(sorted(every.values(), key=newest.__contains__))  # the last one holds
    return replace(project, lexicon_edits=replace(project.lexicon_edits, placements=ordered))
