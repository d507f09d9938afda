import random
from dataclasses import replace

import pytest

import wordweft
from tests.app.projects import flags
from wordweft.app.workflows import class_editing

pytestmark = pytest.mark.filterwarnings("ignore:No new class")

# Six kinds of word, each with a place of its own in the sentence.
KINDS = {kind: [f"{kind}{letter}" for letter in "abcdefgh"] for kind in "pqrstu"}


def pairs(kinds=KINDS, count=300):
    chance = random.Random(0)
    sentences = ([chance.choice(words) for words in kinds.values()] for _ in range(count))
    return [(" ".join(words), " ".join(f"z{word}" for word in words)) for words in sentences]


@pytest.fixture(scope="module")
def project():
    return again(wordweft.from_pairs(pairs()))


def again(project, classes=6, **settings):
    return wordweft.cluster(project, classes=classes, **{"effort": 0.2} | settings)


def number_of(project, word):
    return int(project.grouping.clustering.source[project.corpus.source.id_of[word]])


def words_in(project, number):
    return {word for word in project.corpus.source.words if number_of(project, word) == number}


def names(project):
    said = project.class_edits(project.grouping)
    return {each.name: words_in(project, each.number) for each in said.names}


def named(project, word, name):
    number = number_of(project, word)
    edits = class_editing.named(project, project.grouping, "source", number, name)
    return replace(project, edits=edits)


def pinned(project, words, number):
    ids = [project.corpus.source.id_of[word] for word in words]
    edits = class_editing.placed(project, project.grouping, "source", ids, number, True)
    return replace(project, edits=edits)


@pytest.mark.parametrize("settings", [{}, {"seed": 3}, {"method": "hybrid"}, {"monolingual": True}])
def test_a_pinned_word_stays_with_its_class_s_words_and_so_does_the_name(project, settings):
    project = pinned(named(project, "qa", "Q"), ["sa"], number_of(project, "qa"))
    for _ in range(2):
        project = again(project, **settings)
        assert names(project) == {"Q": {"sa", *KINDS["q"]}}


def test_a_pin_costs_no_more_than_its_move(project):
    moved = pinned(project, ["sa"], number_of(project, "qa"))
    made, then, now = (wordweft.score_classes(p).training for p in (project, moved, again(moved)))
    assert made < now <= then


def test_a_pin_does_not_drift_through_broad_classes(project):
    project = pinned(project, ["sa"], number_of(project, "qa"))
    project = again(again(project, classes=1))
    assert words_in(project, number_of(project, "sa")) == {"sa", *KINDS["q"]}


def test_a_class_of_the_user_s_making_stays_apart(project):
    project = pinned(project, ["qa", "qb", "qc"], 6)
    for _ in range(2):
        project = again(project, classes=7)
        assert words_in(project, 6) == {"qa", "qb", "qc"}


def test_a_split_with_a_pin_in_each_half_holds(project):
    ids = [project.corpus.source.id_of[word] for word in KINDS["q"][4:]]
    edits = class_editing.placed(project, project.grouping, "source", ids, 6, False)
    old = number_of(project, "qa")
    project = again(pinned(pinned(replace(project, edits=edits), ["qa"], old), ["qh"], 6), 7)
    assert [sorted(words_in(project, n)) for n in (old, 6)] == [KINDS["q"][:4], KINDS["q"][4:]]


def test_two_classes_that_are_pinned_together_stay_one(project):
    number = number_of(project, "qa")
    project = again(pinned(project, KINDS["s"], number), classes=5)
    assert words_in(project, number) >= {*KINDS["q"], *KINDS["s"]}


def test_names_follow_without_pins_into_other_sizes_and_a_longer_text(project, tmp_path):
    project = named(named(project, "pa", "P"), "ua", "U")
    more, longer = tmp_path / "more.tsv", KINDS | {"r": ["rx", "ry"], "s": ["sh"]}
    more.write_text("".join(f"{a}\t{b}\n" for a, b in pairs(longer, 90)), "utf-8")
    for each in again(project, 8), again(wordweft.add(project, more), seed=1):
        found = names(each)
        assert found.keys() == {"P", "U"}
        assert all(words <= set(KINDS[name.lower()]) for name, words in found.items())


def test_a_name_that_fits_no_class_is_flagged_saved_and_found_again(project, tmp_path):
    with pytest.warns(match="No new class fits the words of .*Q"):
        broad = again(named(project, "qa", "Q"), classes=1)
    wordweft.save_project(broad, tmp_path / "p.weft")
    broad = wordweft.open_project(tmp_path / "p.weft")
    ((row, work, source, _),) = flags(broad)
    assert not names(broad) and (row, work) == (None, "class name") and source.startswith("Q: q")
    assert flags(wordweft.swap_sides(broad)) == [(None, work, "", source)]
    assert names(again(broad)) == {"Q": set(KINDS["q"])} and not flags(again(broad))
    assert not flags(named(broad, "qa", "Q"))
    assert not names(again(wordweft.dismiss_flags(broad)))


def test_of_two_names_for_one_class_the_closer_wins_and_the_other_is_flagged(project):
    ids = [project.corpus.source.id_of[word] for word in KINDS["q"][5:]]
    edits = class_editing.placed(project, project.grouping, "source", ids, 6, False)
    project = named(replace(project, edits=edits), "qa", "most")
    project = replace(
        project, edits=class_editing.named(project, project.grouping, "source", 6, "few")
    )
    assert names(again(project)) == {"most": set(KINDS["q"])}
    assert [source[:4] for _, _, source, _ in flags(again(project))] == ["few:"]
