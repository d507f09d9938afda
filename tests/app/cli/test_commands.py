import json
import re
from pathlib import Path

import pytest

import wordweft as api
from tests.app.projects import PAIRS, clustered, trained, with_every_kind_of_work
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.sample import SAMPLE
from wordweft.app.workflows import writing
from wordweft.core.align.registry import MODELS
from wordweft.core.work import finish

RESULTS = {
    "source.tok",
    "target.tok",
    "links.txt",
    "source.classes",
    "target.classes",
    "classes.tsv",
}


def text(name):
    return Path(name).read_text(encoding="utf-8")


def write(name, content):
    Path(name).write_text(content, encoding="utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def worked_on(path):
    project = with_every_kind_of_work(clustered(trained()))
    finish(writing.save(project, Path(path)))
    return project


def test_read_prints_every_row_as_typed(wordweft):
    outcome = wordweft("read s.txt t.txt")
    assert outcome.out.splitlines() == ["\t".join(pair) for pair in PAIRS]
    assert "1 pair has an empty side" in outcome.err


def test_links_never_travel_without_their_tokens(wordweft):
    bare = wordweft("align s.txt t.txt --tokenized").out.split("\n")
    assert bare[0] == "0-0 1-1 2-2 3-3"
    assert bare[3] == ""
    with_tokens = wordweft("align s.txt t.txt").out.splitlines()
    assert with_tokens == ["\t".join((*p, links)) for p, links in zip(PAIRS, bare, strict=False)]


def test_rows_stay_even_if_all_are_too_long(wordweft):
    outcome = wordweft("align s.txt t.txt --tokenised --max-length 1")
    assert outcome.out == "\n" * len(PAIRS)
    assert "no links for 10 pairs" in outcome.err


def test_run_writes_the_files_of_the_contract(wordweft):
    wordweft("run s.txt t.txt --out out --classes 3:2")
    assert contents("out").keys() == RESULTS | {"summary.json", "project.weft"}
    assert text("out/target.tok") == text("t.txt")
    classes = dict(line.split("\t") for line in text("out/target.classes").splitlines())
    assert classes.keys() == {*text("t.txt").split(), *text("t.txt").lower().split()}
    assert set(classes.values()) == {"2", "3"}
    summary = json.loads(text("out/summary.json"))
    assert summary["counts"]["pairs"] == len(PAIRS)
    assert summary["training_perplexity"] > 1 < summary["held_out_perplexity"]
    assert {"read", "align", "cluster"} <= summary["seconds"].keys()
    assert summary["notices"][0]["pairs"] == [4]
    assert str(Path.cwd()) not in text("out/summary.json")


@pytest.mark.parametrize("model", ["weft", "ibm3"])
def test_the_number_of_threads_changes_no_byte(wordweft, model):
    write("large.tsv", text(SAMPLE) + text(SAMPLE).partition("\n")[2] * 7)
    results = []
    for threads in 1, 2, 5:
        wordweft(f"run large.tsv --out o --model {model} --effort 0.2 --threads {threads}")
        results.append({name: contents("o")[name] for name in RESULTS})
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("model", MODELS)
def test_a_saved_project_gives_the_links_that_it_gave(wordweft, model):
    links = wordweft(f"align s.txt t.txt --tokenised --model {model} --save p.weft").out
    saved = Path("p.weft").read_bytes()
    assert wordweft("align p.weft").out == links
    assert wordweft("align s.txt t.txt --tokenised --using p.weft").out == links
    wordweft("export p.weft --format pharaoh --out again.txt")
    assert text("again.txt") == links
    assert text("again.source.tok") == text("s.txt")
    assert Path("p.weft").read_bytes() == saved


def test_symmetrisation_and_threshold_change_without_training(wordweft, monkeypatch):
    wordweft("align --save p.weft", SAMPLE)
    fresh = wordweft("align --symmetrise union", SAMPLE).out
    monkeypatch.delattr("wordweft.app.workflows.pipeline.train")
    assert wordweft("align p.weft --symmetrise union").out == fresh
    few, many = (wordweft(f"align p.weft --threshold {p}").out.count("-") for p in (0.9, 0.2))
    assert few < many


def test_a_dictionary_decides_what_the_corpus_cannot(wordweft):
    write("c.txt", "kiwi plum ||| aaa bbb\n")
    write("words.tsv", "Kiwi\tbbb\nplum\taaa\n")
    assert wordweft("align c.txt --dictionary words.tsv").out == "0-1 1-0\n"
    write("c.txt", "bananas cherries ||| zzzzzo yyyyyo\n")
    write("words.tsv", "banana\tyyyyya\ncherry\tzzzzza\ncherries\tzzzzzi\na b c d e f\tg\n")
    outcome = wordweft("align c.txt --dictionary words.tsv")
    assert outcome.out == "0-1 1-0\n"
    assert "left out 1 line" in outcome.err
    write("words.tsv", "yyyyyo\tbananas\n")
    assert "first column" in wordweft("align c.txt --dictionary words.tsv", status=2).err


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_exports_to_a_file_or_folder_of_that_name(wordweft, name):
    worked_on("p.weft")
    wordweft("glossary p.weft house --approve Haus")
    if name == "comparison":
        api.save_project(api.compare(api.open_project("p.weft"), classes=2), "p.weft")
    for number, suffix in enumerate((*EXPORTS[name].suffixes, "")):
        out = Path(f"out{number}{suffix}")
        wordweft(f"export p.weft --format {name} --out {out}")
        assert all(contents(out).values()) if out.is_dir() else out.stat().st_size


def test_exports_carry_the_corrections(wordweft):
    worked_on("p.weft")
    wordweft("export p.weft --format pharaoh --out out")
    assert text("out/links.txt").startswith("0?1 1-1 2-2 3-3\n")
    outcome = wordweft("export p.weft --format giza --out out")
    assert "NULL ({ 1 })" in text("out/forward.A3").splitlines()[2]
    assert re.search(r"\d+ links? did not fit in the forward file", outcome.err)


def test_cluster_takes_links_a_test_corpus_or_a_single_file(wordweft):
    write("links.txt", wordweft("align s.txt t.txt --tokenised").out)
    wordweft("cluster s.txt t.txt --links links.txt --out given --classes 3")
    wordweft("cluster s.txt t.txt --out aligned --classes 3")
    assert text("given/source.classes") == text("aligned/source.classes")

    wordweft("cluster s.txt t.txt --out o --held-out 0")
    assert json.loads(text("o/summary.json"))["held_out_perplexity"] is None
    wordweft("cluster s.txt t.txt --out o --test s.txt --test t.txt")
    assert json.loads(text("o/summary.json"))["held_out_perplexity"] > 1

    wordweft("cluster s.txt --monolingual --out one --classes 2")
    assert len(text("one/source.classes").splitlines()) == len(set(text("s.txt").split()))


@pytest.mark.parametrize("option", ["--dictionary", "--target-classes"])
def test_a_guessed_encoding_is_named_for_every_file(wordweft, option):
    words = ["groß", "größer", "schön", "Häuser", "Bücher", "für", "Mädchen", "Straße"]
    lines = (f"big\t{word}\n" if option == "--dictionary" else f"{word}\t2\n" for word in words)
    Path("words.tsv").write_bytes("".join(lines).encode("cp1252"))
    assert (
        "words.tsv was read as" in wordweft(f"cluster s.txt t.txt --out o {option} words.tsv").err
    )


def test_given_classes_score_as_they_did(wordweft):
    wordweft("cluster s.txt t.txt --out made --classes 3")
    given = "--source-classes made/source.classes --target-classes made/target.classes"
    wordweft(f"cluster s.txt t.txt --out scored --as-given {given}")
    made, scored = (json.loads(text(f"{name}/summary.json")) for name in ("made", "scored"))
    assert scored["held_out_perplexity"] == pytest.approx(made["held_out_perplexity"])


def test_score_counts_sure_and_possible_links(wordweft):
    write("links.txt", "0-0 1-1 2-3\n" + "\n" * (len(PAIRS) - 1))
    write("gold.txt", "0-0 1?1 2-2 3-3\n")
    outcome = wordweft("score s.txt t.txt --links links.txt --gold gold.txt")
    assert outcome.out.endswith("precision 66.67 recall 33.33 f 44.44 aer 50.00\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run s.txt missing.txt --out out", "missing.txt"),
        ("run s.txt t.txt --out s.txt", "s.txt is a file"),
        ("run s.txt t.txt --out mine", "not replaced"),
        ("run mine/project.weft --out mine", "is an input"),
        ("align s.txt t.txt --save t.txt", "is an input"),
        ("align s.txt t.txt --save mine/project.weft", "not replaced"),
        ("align s.txt mine/target.tok --out mine", "is an input"),
        ("align s.txt t.txt --schedule 1,2,3,4,5,6,7", "schedule"),
        ("run s.txt t.txt --max-length 1 --out out", "limit"),
        ("align mine/project.weft --keep-case", "--keep-case"),
        ("align s.txt t.txt --using s.txt", "not a Wordweft project"),
        ("cluster s.txt t.txt --out out --classes 0", "at least 1"),
        ("cluster s.txt t.txt --out out --classes many", "100:80"),
        ("export mine/project.weft --format classes --out c.docx", ".xlsx"),
        ("export mine/project.weft --format pharaoh --out mine/project.weft", "is an input"),
        ("export mine/project.weft --format giza --out a --run nope", "no run 'nope'"),
        ("score s.txt t.txt --gold t.txt", "--links"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(wordweft, line, cause):
    worked_on("mine/project.weft")
    write("mine/target.tok", text("t.txt"))
    before = contents("."), contents("mine")
    outcome = wordweft(line, status=2)
    assert cause in outcome.err
    assert not outcome.out
    assert (contents("."), contents("mine")) == before
    assert not Path("out").exists()


def test_with_no_display_the_sample_runs_in_the_terminal(wordweft, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for variable in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(variable, raising=False)
    assert "no display" in wordweft("open", status=2).err
    assert "model-written" in wordweft("sample").err
    assert contents("wordweft-sample").keys() >= RESULTS
