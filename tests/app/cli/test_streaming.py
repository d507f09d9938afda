import gzip
import json
import lzma
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wordweft as api
from tests.app.projects import PAIRS
from wordweft.app.cli import align, streaming
from wordweft.app.workflows import oversize, teachers
from wordweft.app.workflows import streaming as workflow
from wordweft.core import memory
from wordweft.core.align import sampling
from wordweft.core.formats.corpora import streams
from wordweft.core.formats.files import arriving, limits

# Model-written. Some are known to the model, in any case; some share nothing with it.
NEW = [
    ("the child reads a big book", "das Kind liest ein großes Buch"),
    ("The HOUSE is small", "das Haus ist klein"),
    ("xx", "qqq www"),
    ("a child is big, l'enfant &amp; co.", "ein Kind ist GROSS, l'enfant &amp; co."),
    ("a book", ""),
    ("the house reads", "das Haus liest"),
    ("a house", "ein Haus"),
]
BARS = "".join(f"{source} ||| {target}\n" for source, target in NEW)
PIPED = [sys.executable, "-m", "wordweft", "align", "-", "--using", "m.weft", "--stream"]


def write(name, text):
    Path(name).write_bytes(text.encode())


@pytest.fixture
def model(wordweft):
    wordweft("align s.txt t.txt --save m.weft")
    write("new.txt", BARS)
    for name, lines in zip(("new.en", "new.de"), zip(*NEW, strict=True), strict=True):
        write(name, "\n".join(lines) + "\n")
    return "--using m.weft --scores --confidences"


@pytest.fixture(params=[1, 200, 10**6])
def any_batches(request, monkeypatch):
    monkeypatch.setattr(workflow, "BATCH_LETTERS", request.param)
    monkeypatch.setattr(teachers, "STRETCH", request.param)


@pytest.mark.parametrize(
    "asked", ["new.txt", "new.en new.de", "new.de new.en --swap --symmetrise grow-diag-final"]
)
def test_a_stream_gives_what_reading_whole_does(wordweft, model, any_batches, asked):
    whole = wordweft(f"align {asked} {model}").out
    assert len(whole.splitlines()) == len(NEW)
    assert wordweft(f"align {asked} {model} --stream").out == whole


@pytest.mark.parametrize("name", ["ibm1", "ibm2", "hmm", "ibm3"])
def test_so_does_a_textbook_model(wordweft, model, monkeypatch, name):
    wordweft(f"align s.txt t.txt --model {name} --save m.weft")
    monkeypatch.setattr(workflow, "BATCH_LETTERS", 1)
    assert wordweft(f"align new.txt {model} --stream").out == wordweft(f"align new.txt {model}").out


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_the_projects_edits_lists_and_sides_hold(wordweft, model, any_batches):
    project = api.use_word_list(api.open_project("m.weft"), ["big book"])
    project = api.join_tokens(project, 0, "target", 0, 2, everywhere=True)
    project = api.align(api.correct(project, 5, [(0, 1), (1, 0)]))
    project = api.insert_pair(project, 2, "the house reads", "das Haus liest")
    api.save_project(api.swap_sides(project), "m.weft")
    whole = wordweft(f"align new.de new.en {model}").out
    assert "big\xa0book" in whole and "das\xa0Haus" in whole
    assert whole.splitlines()[-1].split("\t")[2] == "0-1:1.00 1-0:1.00"
    assert wordweft(f"align new.de new.en {model} --stream").out == whole


def test_known_pairs_get_their_trained_links(wordweft, model, any_batches):
    trained = wordweft("align m.weft --scores --confidences").out
    assert wordweft(f"align s.txt t.txt {model} --stream").out == trained


FILES = {
    "a.gz": gzip.compress(BARS.encode()),
    "a.xz": lzma.compress(BARS.encode()),
    "windows.txt": BARS.replace("\n", "\r\n").encode("utf-16"),
    "mac.txt": BARS.replace("\n", "\r").removesuffix("\r").encode("utf-8-sig"),
    "a.tsv": (
        "id\ten\tde\n" + "".join(f"{n}\t{s}\t{t}\n" for n, (s, t) in enumerate(NEW))
    ).encode(),
    "a.csv": ("en,de\r\n" + "".join(f'"{s}","{t}"\r\n' for s, t in NEW)).encode(),
    "ending.txt": (BARS + "\n \n").encode(),
    "ending.tsv": ("".join(f"{s}\t{t}\n" for s, t in NEW) + "\t\n\n").encode(),
    "breaks.csv": (
        "en,de\r\n" + "".join(f'"{s}","{t}"\r\n' for s, t in NEW).replace(" ", "\n", 7)
    ).encode(),
    "a.jsonl": "".join(json.dumps({"t": {"en": s, "de": t}}) + "\n" for s, t in NEW).encode(),
    "a.json": json.dumps([{"en": s, "de": t} for s, t in NEW]).encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_other_files_stream_or_if_small_are_read_whole(wordweft, model, monkeypatch, name):
    monkeypatch.setattr(streaming, "LARGEST_WHOLE", 10**6 * (name == "a.json"))
    Path(name).write_bytes(FILES[name])
    whole = wordweft(f"align {name} {model}").out
    assert len(whole.splitlines()) == len(NEW)
    assert wordweft(f"align {name} {model} --stream").out == whole


def test_a_document_that_is_the_other_way_round_is_turned(wordweft, model):
    write("a.tsv", "en\tde\n" + "".join(f"{s}\t{t}\n" for s, t in NEW) + "\n")
    write("b.tsv", "de\ten\n" + "".join(f"{t}\t{s}\n" for s, t in PAIRS))
    streamed = wordweft(f"align a.tsv b.tsv {model} --stream")
    assert streamed.out == wordweft(f"align a.tsv b.tsv {model}").out
    assert "b.tsv has its languages the other way round" in streamed.err


@pytest.mark.parametrize("name", ["late.tsv", "late.jsonl"])
def test_a_column_may_start_late(wordweft, model, monkeypatch, name):
    monkeypatch.setattr(streams, "_LAYOUT_ROWS", 20)
    monkeypatch.setattr(streaming, "LARGEST_WHOLE", 0)
    rows = [{"en": source} for source, _ in NEW * 3] + [{"en": s, "de": t} for s, t in NEW * 3]
    lines = map(json.dumps, rows) if "json" in name else ("\t".join(r.values()) for r in rows)
    write(name, "\n".join(lines))
    asked = f"align {name} {model} --format {name[5:]}"
    assert wordweft(f"{asked} --stream").out == wordweft(asked).out


def test_a_stream_tells_what_its_files_lack(wordweft, model):
    told = wordweft(f"align new.en new.de {model} --stream --lemmas --source en").err
    assert "no lemmas" in told and "no columns" in told


def test_every_line_is_answered_and_each_fault_named(wordweft, model, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 300_000)
    good = b"a house ||| ein Haus"
    bad = [b"", b"no bars", b"a ||| b ||| c", b"\xff ||| x", b"a " * 400_000, b"a b c d ||| e"]
    Path("bad.txt").write_bytes(b"\n".join(x for line in bad for x in (good, line, good)))
    result = wordweft("align bad.txt --using m.weft --stream --max-length 3 --encoding utf-8")
    assert result.out.split("\n")[:-1] == ["0-0 1-1", "", "0-0 1-1"] * len(bad)
    reasons = "an empty", "there is no", "||| stands", "it is not valid", "it is longer", "over the"
    for number, (told, why) in enumerate(zip(result.err.splitlines(), reasons, strict=True)):
        assert f"ine {3 * number + 2}: {why}" in told


def test_what_cannot_stream_is_refused_before_any_answer(wordweft, model, monkeypatch):
    def refusal(line):
        result = wordweft(line, status=2)
        assert not result.out
        return result.err

    assert "--using" in refusal("align new.txt --stream")
    assert "--out cannot" in refusal(f"align new.txt {model} --stream --out o")
    assert "has 7 lines but t.txt has 11" in refusal(f"align new.en t.txt {model} --stream")
    assert "other way round" in refusal(f"align t.txt s.txt {model} --stream")
    monkeypatch.setattr(streaming, "LARGEST_WHOLE", 10)
    Path("a.json").write_bytes(FILES["a.json"])
    assert "cannot be streamed" in refusal(f"align a.json {model} --stream")


def test_a_pipe_that_cannot_be_decoded_at_all_is_refused():
    with pytest.raises(api.InputError, match="utf-16-le"):
        list(arriving._lines([BARS.encode("utf-16-le")], "utf-16", "\n"))


@pytest.mark.parametrize("ending", ["input", "output", "ctrl-c"])
def test_a_pipe_is_answered_line_by_line_and_ends_cleanly(wordweft, model, ending):
    if ending != "input" and sys.platform == "win32":
        pytest.skip("needs signals")
    expected, pipe = wordweft("align new.txt --using m.weft").out.splitlines(), subprocess.PIPE
    with subprocess.Popen(PIPED, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as process:
        for line, links in zip(BARS.splitlines(keepends=True), expected, strict=True):
            process.stdin.write(line.encode())
            assert process.stdout.readline().decode() == links + "\n"
        if ending == "input":
            process.stdin.close()
        elif ending == "output":
            process.stdout.close()
            process.stdin.write(b"a ||| ein\n")
        else:
            process.send_signal(signal.SIGINT)
        assert process.wait(60) == {"input": 0, "output": 1, "ctrl-c": 130}[ending]
        assert process.stderr.read().strip() == b"Notice: Line 5: an empty side, so no links."


def test_scores_end_each_line_and_such_links_can_be_read_back(wordweft):
    plain = wordweft("align s.txt t.txt --tokenised").out.splitlines()
    scored = wordweft("align s.txt t.txt --tokenised --scores --save m.weft").out
    links, scores = zip(*(line.split("\t") for line in scored.splitlines()), strict=True)
    assert list(links) == plain and scores[3] == "0.0000"
    assert float(scores[0]) == pytest.approx(
        api.open_project("m.weft").run.trained.pair_scores[0], abs=1e-4
    )
    write("scored.txt", scored)
    assert (
        wordweft("score s.txt t.txt --links scored.txt --gold scored.txt").out.split()[-1] == "0.00"
    )


def test_pairs_that_are_all_too_long_score_nothing(wordweft, model):
    assert wordweft(f"align new.txt {model} --max-length 1").out == "\t0.0000\n" * len(NEW)


@pytest.fixture
def little_memory(monkeypatch):
    """Room to train on 7 of the 11 pairs."""

    def memory(_, pairs, *__, real=oversize.Survey.memory):
        return real(_, pairs, *__) if pairs <= 7 else 10**18

    monkeypatch.setattr(align, "MOST_MEMORY_A_BYTE", 10**18)
    monkeypatch.setattr(oversize.Survey, "memory", memory)
    monkeypatch.setattr(sampling, "STEPS", (5, 7, 10))


@pytest.mark.parametrize("more", ["", "--tokenised --model hmm"])
def test_files_too_large_are_sampled_as_the_notice_says(wordweft, request, more):
    asked = f"align s.txt t.txt --scores --confidences {more}"
    in_memory = wordweft(f"{asked} --train-pairs 7").out
    request.getfixturevalue("little_memory")
    result = wordweft(asked)
    assert "trained on 7 of 11 pairs" in result.err and "--train-pairs 7" in result.err
    assert result.out == in_memory and len(result.out.splitlines()) == len(PAIRS)


def test_their_results_can_be_written_and_their_model_used(wordweft, request):
    wordweft("align s.txt t.txt --train-pairs 7 --out whole")
    request.getfixturevalue("little_memory")
    assert "just the pairs" in wordweft("align s.txt t.txt --out large --save m.weft").err
    assert len(api.open_project("m.weft").text) == 7
    wordweft("align s.txt t.txt --using m.weft --out again")
    for folder in "large", "again":
        for name in "links.txt", "source.tok", "target.tok":
            assert Path(folder, name).read_bytes() == Path("whole", name).read_bytes()
        made, whole = (json.loads(Path(f, "summary.json").read_bytes()) for f in (folder, "whole"))
        assert made["counts"]["links"] == whole["counts"]["links"]


def test_their_ids_are_written_too(wordweft, little_memory):
    rows = "".join(f"v{n}\t{s}\t{t}\n" for n, (s, t) in enumerate(PAIRS))
    write("a.tsv", f"id\ten\tde\n{rows}\n")
    write("b.tsv", "a house\tein Haus\n")
    assert "too little memory" in wordweft("align a.tsv b.tsv --out large --save m.weft").err
    ids = Path("large/ids.txt").read_text("utf-8").split("\n")
    assert ids == [*(f"v{n}" for n in range(len(PAIRS))), str(len(PAIRS) + 1), ""]
    saved = api.open_project("m.weft").corpus
    assert list(map(saved.label, range(7))) == [ids[row] for row in sampling.spread_rows(12, 7)]


def test_a_fault_in_them_is_refused_before_the_work(wordweft, little_memory):
    write("bad.txt", BARS * 2 + "no bars\n")
    result = wordweft("align bad.txt", status=2)
    assert "bad.txt, line 15" in result.err and not result.out
    write("good.txt", BARS + "\n" + BARS + " ||| \n\n\n")
    assert len(wordweft("align good.txt").out.splitlines()) == 2 * len(NEW) + 2


def test_room_for_batches_is_not_kept_during_training(wordweft, monkeypatch):
    monkeypatch.setattr(align, "MOST_MEMORY_A_BYTE", 10**18)
    monkeypatch.setattr(oversize, "memory_to_train", lambda _: 10**9)
    monkeypatch.setattr(memory, "available_memory", lambda: 1.2e9)
    assert "too little memory" not in wordweft("align s.txt t.txt").err


def test_a_stated_limit_is_heeded(wordweft, monkeypatch):
    monkeypatch.setenv("WORDWEFT_MEMORY", "")
    assert "like 4G" in wordweft("align s.txt t.txt --memory lots", status=2).err
    assert "wordweft align" in wordweft("run s.txt t.txt --out o --memory 1M", status=2).err
