"""Whether what was made from one corpus fits another: a model, a dictionary, classes."""

from collections.abc import Iterable, Mapping

from wordweft.app.project.project import Project
from wordweft.app.workflows.editing import has_icu_chinese
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, Corpus, Side, SideName
from wordweft.core.messages import InputError, Notice
from wordweft.core.words.languages import language_in

FAMILIAR = 0.4  # with a smaller share of known tokens, a model has little to go on
FOREIGN, ENOUGH_TOKENS = 0.1, 100  # with a smaller share of so many, it is for another language
TELLING = 10  # times commoner on one side; the other may quote a word now and then
SPLITTING = {
    "keep_case": "one keeps capitals and the other folds them",
    "lemmas": "one uses lemmas and the other the words as written",
    "morphemes": "one uses morphemes and the other whole words",
    "split_characters": "one splits Chinese by character and the other by word",
    "word_characters": "they count different characters as parts of words",
    "regroupings": "tokens were joined or split throughout one of them",
    "word_list": "they have different word lists",
}


def is_reversed(words: Mapping[SideName, Iterable[str]], corpus: Corpus) -> bool:
    """Whether the words belong to the opposite sides. What both use alike tells nothing."""
    straight = crossed = 0
    for name, spellings in words.items():
        sides = corpus.side(name), corpus.side(OTHER_SIDE[name])
        for spelling in spellings:
            here, there = (
                int(s.counts[s.id_of[spelling]]) if spelling in s.id_of else 0 for s in sides
            )
            straight, crossed = (
                straight + (here > TELLING * there),
                crossed + (there > TELLING * here),
            )
    return crossed > max(2 * straight, 1)


def vocabularies(corpus: Corpus, most: int = 5000) -> dict[SideName, tuple[str, ...]]:
    return {name: corpus.side(name).words[:most] for name in SIDES}


def languages_of(corpus: Corpus) -> list[str | None]:
    """Those that its sides are named for: by a heading, or as `train.de` is."""
    names = ([side.name, *side.name.split(".")[:0:-1]] for side in corpus.sides)
    return [next(filter(None, map(language_in, parts)), None) for parts in names]


def is_turned(document: Corpus, named: Corpus, known: Corpus, name: str) -> bool:
    """By the languages that the sides are `named` for, or else by the words that are `known`."""
    theirs, ours = languages_of(document), languages_of(named)
    straight, crossed = (
        any(a and a == b for a, b in zip(own, ours, strict=True)) for own in (theirs, theirs[::-1])
    )
    turned = crossed if straight != crossed else is_reversed(vocabularies(document), known)
    facing = zip(theirs[::-1] if turned else theirs, ours, strict=True)
    if any(a and b and a != b for a, b in facing):
        raise InputError(
            f"{name} is in {document.source.name} and {document.target.name}, but the corpus is in "
            f"{named.source.name} and {named.target.name}. Choose its languages (--source, "
            "--target), or open it as a corpus of its own."
        )
    return turned


def strangeness(document: Corpus, known: Corpus) -> list[Notice]:
    """Where no name tells, a side in another language still shows by its words."""
    shares = {name: _familiar(document.side(name), known.side(name)) for name in SIDES}
    return [
        Notice(
            f"Its {name} may be in another language: the corpus has only {met / tokens:.0%} of "
            "its running words."
        )
        for name, (met, tokens) in shares.items()
        if min(tokens, len(known.side(name).words)) >= ENOUGH_TOKENS and met < FOREIGN * tokens
    ]


def words_of(project: Project) -> Corpus:
    """A corpus with its usual words. To gather an edited text for the last few would be slow."""
    sample = project.text.sample
    return sample if 2 * len(sample) >= len(project.text) else project.corpus


def mismatches(project: Project, teacher: Project) -> list[str]:
    """Why the teacher's model may fit the project badly. One that cannot fit is refused."""
    known = words_of(teacher)
    if is_reversed(vocabularies(project.corpus), known):
        raise InputError(
            "The sides are the other way round: this corpus's source is the model's target "
            "language. Swap the sides as you read it (--swap)."
        )
    ours, theirs = project.text.splitting, teacher.text.splitting
    reasons = [
        why for name, why in SPLITTING.items() if getattr(ours, name) != getattr(theirs, name)
    ]
    if ours.icu_chinese != theirs.icu_chinese and any(map(has_icu_chinese, (project, teacher))):
        reasons.append("one cuts Chinese words as version 0.1.0 did")
    for name in SIDES:
        met, tokens = _familiar(project.corpus.side(name), known.side(name))
        share = f"the model has met only {met / max(tokens, 1):.0%} of the {name}'s running words"
        if tokens >= ENOUGH_TOKENS and met < FOREIGN * tokens:
            raise InputError(
                f"This text seems to be in another language: {' and '.join([share, *reasons])}. "
                "Train a model on it, or choose another."
            )
        reasons += [share] * (met < FAMILIAR * tokens)
    return reasons


def _familiar(side: Side, known: Side) -> tuple[int, int]:
    """How many tokens are known, and of how many. Signs and numbers are known in any language."""
    counts = side.counts * [any(map(str.isalpha, word)) for word in side.words]
    return int(counts[side.ids_in(known.id_of) >= 0].sum()), int(counts.sum())
