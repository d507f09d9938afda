"""No input and none of the user's work is written over, and a folder holds one set of results."""

import lzma
import shutil
from pathlib import Path

import pytest

import wordweft as api
from wordweft.core.messages import InputError

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
FILES = {
    "three.tsv": "id\tsource\ttarget\ns1\tthe cat sleeps\tle chat dort\n"
    "s2\tthe dog sleeps\tle chien dort\ns3\ta cat runs\tun chat court\n",
    "two.tsv": "red wine\tvin rouge\nwhite wine\tvin blanc\n",
    "words.tsv": "cat\tchat\ndog\tchien\n",
    "given.txt": "0-0\n1-1\n2-2\n",
    "own.classes": "cat\t2\ndog\t2\nthe\t3\n",
}
BROUGHT = ["--dictionary words.tsv", "--links given.txt", "--source-classes own.classes"]


@pytest.fixture(autouse=True)
def files(wordweft, tmp_path, monkeypatch):
    (tmp_path / "confidential").mkdir()
    monkeypatch.chdir(tmp_path / "confidential")
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("option", BROUGHT)
def test_what_the_user_brought_is_kept_but_the_same_job_runs_again(wordweft, option):
    for _ in range(2):
        wordweft(f"run three.tsv {option} --out out")
    before = contents("out")
    for command in "run two.tsv --out out", "run three.tsv --out out", "align two.tsv --out out":
        assert "would be lost" in wordweft(command, status=2).err
    brought = option.split()[1]
    export = wordweft(f"export out/project.weft --format pharaoh --out {brought}", status=2)
    assert "is an input" in export.err
    assert (contents("out"), Path(brought).read_text(encoding="utf-8")) == (before, FILES[brought])


def test_a_project_names_no_folder_and_still_knows_its_inputs(wordweft):
    whole = [Path(name).resolve() for name in ("three.tsv", "words.tsv", "given.txt")]
    wordweft("align {} --dictionary {} --ids {} --save p.weft".format(*whole))
    assert b"confidential" not in Path("p.weft").read_bytes()
    shutil.copy("three.tsv", "moved.tsv")
    Path("words.tsv").write_text("edited\tsince\n", encoding="utf-8")
    for name in "moved.tsv", "words.tsv":
        assert (
            "is an input" in wordweft(f"export p.weft --format lexicon --out {name}", status=2).err
        )
    wordweft("export p.weft --format lexicon --out two.tsv")


def test_an_export_that_equals_an_input_can_be_written_again(wordweft):
    wordweft("cluster three.tsv --links given.txt --out classes --save p.weft")
    for _ in range(2):
        wordweft("export p.weft --format pharaoh --out out")
    assert Path("out/links.txt").read_text(encoding="utf-8") == FILES["given.txt"]


def test_a_released_project_is_not_replaced_with_its_gold_and_dictionary(wordweft):
    packed = (Path(__file__).parents[1] / "storage/version-1.weft.xz").read_bytes()
    Path("old.weft").write_bytes(lzma.decompress(packed))
    assert "gold; a dictionary" in wordweft("align two.tsv --save old.weft", status=2).err


def test_the_api_saves_to_its_own_file_unless_work_would_go():
    plain = api.align(api.read("three.tsv"))
    api.save_project(first := api.correct(plain, 0, [(0, 2)]), "p.weft")
    api.save_project(api.correct(first, 0, [(0, 1)]), "p.weft")
    ours, theirs = api.open_project("p.weft"), api.open_project("p.weft")
    api.save_project(api.align(api.correct(theirs, 0, [(2, 2)])), "p.weft")
    stranger = api.correct(api.align(api.read("three.tsv")), 0, [])
    for older in plain, api.correct(ours, 0, []), stranger:
        with pytest.raises(InputError, match="would be lost"):
            api.save_project(older, "p.weft")
    assert [link[:2] for link in api.open_project("p.weft").links[0]] == [(2, 2)]


def test_a_folder_holds_one_corpus(wordweft):
    wordweft("run three.tsv --out out")
    Path("out/notes.txt").write_text("mine", encoding="utf-8")
    everything = set(contents("out"))
    wordweft("align three.tsv --model hmm --out out")
    assert set(contents("out")) == everything
    assert "Removed" in wordweft("align two.tsv --out out").err
    assert set(contents("out")) == {
        "links.txt",
        "source.tok",
        "target.tok",
        "summary.json",
        "notes.txt",
    }


def test_an_export_leaves_no_ids_of_an_earlier_one(wordweft):
    api.save_project(api.correct(api.align(api.read("two.tsv")), 1, []), "p.weft")
    wordweft("export p.weft --format pharaoh --only checked --out out")
    assert Path("out/ids.txt").read_text(encoding="utf-8") == "2\n"
    wordweft("export p.weft --format pharaoh --out out")
    assert not Path("out/ids.txt").exists()
    shutil.copy("given.txt", "ids.txt")  # the user's own
    wordweft("align two.tsv --out .")
    assert Path("ids.txt").exists()


def test_a_run_that_cannot_save_its_project_replaces_nothing(wordweft, monkeypatch):
    wordweft("run three.tsv --out out")
    before = contents("out")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("wordweft.app.storage.database.initialise", full_disk)
    done = wordweft("run two.tsv --out out", status=2)
    assert "Wrote" not in done.err and contents("out") == before


def test_swapped_class_files_are_refused_and_a_swapped_test_corpus_is_turned(wordweft):
    Path("three.tsv").write_text(FILES["three.tsv"] + "s4\tParis .\tParis .\n", encoding="utf-8")
    wordweft("run three.tsv --out out")
    given = "--source-classes out/target.classes --target-classes out/source.classes --as-given"
    assert "other side" in wordweft(f"cluster out/project.weft {given} --out again", status=2).err
    scores = []
    for text in "a dog sleeps\tun chien dort\n", "un chien dort\ta dog sleeps\n":
        Path("test.tsv").write_text(text, encoding="utf-8")
        scores.append(wordweft("cluster out/project.weft --test test.tsv --out again").err)
    assert scores[0] == scores[1] and "held-out perplexity" in scores[0]


def test_examples_are_exported_as_they_were_typed(wordweft):
    Path("c.tsv").write_text("I run, Tom's dog runs.\t我跑，狗跑。\n" * 2, encoding="utf-8")
    wordweft("align c.tsv --save p.weft")
    assert "I [run], Tom's dog runs." in wordweft("lookup p.weft run --out hits.tsv").out
    row = Path("hits.tsv").read_text(encoding="utf-8-sig").splitlines()[1].split("\t")
    assert row[1:4] + row[5:6] == ["I", "run", ", Tom's dog runs.", "我跑，狗跑。"]
