import pytest

import wordweft
from tests.core.formats.saving import conllu, lines, memory, put
from wordweft import InputError
from wordweft.app.exports.registry import EXPORTS

pytestmark = pytest.mark.filterwarnings("ignore")
PAIRS = [("the cat sleeps", "le chat dort"), ("the dog runs", "le chien court")]
MORE = [("the dog sleeps", "le chien dort"), ("the cat runs", "le chat court")]


def table(pairs, header=("en", "fr")):
    return lines(map("\t".join, [header, *pairs] if header else pairs))


def texts(project):
    return [(row["source"], row["target"]) for row in wordweft.pairs(project)]


def told(project):
    return " ".join(notice.text for notice in project.reading_notices())


@pytest.mark.parametrize(
    "second",
    [
        {"b.tsv": table([pair[::-1] for pair in MORE], ("French", "English"))},
        {"b.tsv": table([pair[::-1] for pair in MORE], None)},
        {"b.txt": lines(map(" ||| ".join, MORE))},
        {"b.tmx": memory(*({"de": "x", "fr": t, "en": s} for s, t in MORE), srclang="de")},
        {"b.fr": lines(t for _, t in MORE), "b.en": lines(s for s, _ in MORE)},
    ],
)
def test_documents_get_their_sides_the_same_way_round(tmp_path, second):
    first, *others = put(tmp_path, {"a.tsv": table(PAIRS)} | second)
    for project in wordweft.read(tmp_path), wordweft.add(wordweft.read(first), *others):
        assert texts(project) == PAIRS + MORE
        assert [side.name for side in project.corpus.sides] == ["en", "fr"]


def test_other_languages_are_refused(tmp_path):
    paths = put(tmp_path, {"a.tsv": table(PAIRS), "b.tsv": table(PAIRS, ("en", "de"))})
    with pytest.raises(InputError, match=r"b\.tsv is in en and de"):
        wordweft.read(*paths)


def test_one_named_side_is_enough_to_refuse(tmp_path):
    files = {
        "a.tsv": table(PAIRS, ("source", "French")),
        "b.tsv": table(MORE, ("source", "German")),
    }
    with pytest.raises(InputError, match=r"b\.tsv is in source and German"):
        wordweft.read(*put(tmp_path, files))


def test_files_without_pairs_are_passed_over_and_a_copy_is_told_of(tmp_path):
    files = {"1.tmx": memory(), "2.tsv": table(PAIRS), "3.tsv": "", "4.tsv": table(PAIRS)}
    project = wordweft.read(*put(tmp_path, files))
    assert [document.name for document in project.documents] == ["2.tsv", "4.tsv"]
    assert all(words in told(project) for words in ("1.tmx", "empty: 3.tsv", "copy of 2.tsv"))


def test_a_fault_names_its_file_among_many_of_that_name(tmp_path):
    for number in range(1, 41):
        (folder := tmp_path / f"part{number}").mkdir()
        put(folder, {"c.tmx": memory({"en": f"a {number}", "fr": "b"})})
    project = wordweft.read(tmp_path)
    assert [source for source, _ in texts(project)] == [f"a {n}" for n in range(1, 41)]
    assert len({document.name for document in project.documents}) == 40
    put(tmp_path / "part37", {"c.tmx": "<tmx><body><tu></body></tmx>"})
    with pytest.raises(InputError, match=r"part37.*line 1"):
        wordweft.read(tmp_path)


def test_a_folder_that_has_grown_and_holds_our_results(tmp_path):
    put(tmp_path, {"a.tsv": table(PAIRS)})
    project = wordweft.cluster(wordweft.read(tmp_path), classes=2)
    project = wordweft.compare(project, classes=2)
    wordweft.save_project(project, tmp_path / "mine.weft")
    names = {"pharaoh": "l.txt", "giza": "x.A3", "wpt": "x.wa", "lexicon": "x.csv", "tbx": "x.tbx"}
    for table_file in "x.xlsx", "x.tex", "x.html":
        wordweft.export(project, "pairs", tmp_path / table_file)
    project = wordweft.approve(project, "house", "Haus", side="source")
    for name in EXPORTS:
        wordweft.export(project, name, f"{tmp_path}/out/")
        if name in names:
            wordweft.export(project, name, tmp_path / names[name])
    assert texts(wordweft.read(tmp_path)) == PAIRS
    with pytest.raises(InputError, match="already"):
        wordweft.add(project, tmp_path)
    put(tmp_path, {"b.tsv": table(MORE)})
    assert texts(wordweft.add(project, tmp_path)) == PAIRS + MORE


def test_lemmas_can_be_taken_up_and_dropped_later(tmp_path):
    english, french = conllu((1, [("cats", "cat"), "ran"])), conllu((1, [("chats", "chat")]))
    project = wordweft.read(*put(tmp_path, {"a.conllu": english, "b.conllu": french}))
    lemmatised = wordweft.retokenise(project, lemmas=True)
    assert lemmatised.corpus.source.words == ("cat", "ran")
    assert lemmatised.corpus.source.tokens(0) == ["cats", "ran"]
    assert wordweft.retokenise(lemmatised, lemmas=False).corpus.source.words == ("cats", "ran")
