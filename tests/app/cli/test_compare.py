import csv
import json
from pathlib import Path

import pytest

COMPARE = "compare s.txt t.txt --model ibm1 --effort 0.1 --held-out 0.3"


def saved(name="table.tsv"):
    with Path(name).open(encoding="utf-8") as file:
        return {(r["Classes"], r["Method"]): r for r in csv.DictReader(file, delimiter="\t")}


def test_every_method_is_tried_at_every_size(wordweft):
    lines = wordweft(f"{COMPARE} --classes 3:2,2 --out table.tsv").out.splitlines()
    methods = "hierarchical", "flat", "hybrid", "annealed"
    cells = [(size, method) for size in ("2", "3:2") for method in methods]
    assert [tuple(line.split()[:2]) for line in lines[1:]] == list(saved()) == cells
    flat, hybrid = (float(saved()["2", m]["Held-out perplexity"]) for m in ("flat", "hybrid"))
    gain = float(saved()["2", "hybrid"]["Gain over flat %"])
    assert gain == pytest.approx(100 * (1 - hybrid / flat), abs=0.05)
    assert saved()["2", "hybrid"]["Flat (s)"]
    assert not saved()["2", "hierarchical"]["Flat (s)"]


def test_a_cell_is_what_the_cluster_command_makes(wordweft):
    wordweft(f"{COMPARE} --classes 3 --seed 4 --out table.tsv")
    wordweft(f"{COMPARE} --classes 3 --seed 4 --out made".replace("compare", "cluster"))
    summary = json.loads(Path("made/summary.json").read_text(encoding="utf-8"))
    found = float(saved()["3", "annealed"]["Held-out perplexity"])
    assert found == pytest.approx(summary["held_out_perplexity"], abs=0.001)


def test_seeds_repeat_the_random_methods(wordweft):
    assert "±" in wordweft(f"{COMPARE} --classes 3 --seeds 3 --out table.tsv").out
    assert [row["Seeds"] for row in saved().values()] == ["1", "3", "1", "3"]
    assert saved()["3", "hybrid"]["Training SD"] == "0"


def test_one_file_with_nothing_held_out(wordweft):
    outcome = wordweft("compare s.txt --monolingual --held-out 0 --effort 0.1 --classes 400")
    assert "Held-out" not in outcome.out
    assert "nan" not in outcome.out
    assert outcome.err.count("not 400") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--classes many", "like 100,200"),
        ("--classes 2,0,3", "from 1 to"),
        ("--classes 2,99999", "from 1 to"),
        ("--out table.docx", ".xlsx"),
        ("--out s.txt", "is an input"),
    ],
)
def test_bad_requests_are_refused_before_the_work(wordweft, options, message):
    outcome = wordweft(f"{COMPARE} {options}", status=2)
    assert message in outcome.err
    assert not outcome.out
