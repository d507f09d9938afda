import csv
import io
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from wordweft.app.cli.glance import glance
from wordweft.app.exports import classes as exports
from wordweft.app.exports.export import ExportOptions
from wordweft.app.exports.preparing import prepare
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.classes import view as class_view
from wordweft.app.views.classes.fit import measure_fit
from wordweft.app.views.classes.heat_map import heat_map
from wordweft.app.views.classes.rows import contrast, searched
from wordweft.app.views.classes.view import open_classes
from wordweft.app.workflows import class_editing as editing
from wordweft.app.workflows import pipeline
from wordweft.core.cluster import engine
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def view_of(project):
    return finish(open_classes(project))


def class_of(project, word):
    return int(view_of(project).target.of_word[project.corpus.target.id_of[word]])


def placed(project, word, number, pinned=False):
    words = [project.corpus.target.id_of[word]]
    edits = editing.placed(project, project.grouping, "target", words, number, pinned)
    return replace(project, edits=edits)


def named(project, side, number, name):
    return replace(project, edits=editing.named(project, project.grouping, side, number, name))


def monolingual(pairs, count=2):
    project = Project.of(Corpus.of(pairs))
    project = project.with_run(pipeline.without_links(project))
    settings = ClusterSettings("hybrid", count, count, monolingual=True)
    return project.with_grouping(project.run.key, finish(pipeline.group(project, settings)))


def joined(chunks):
    return b"".join(c.encode() if isinstance(c, str) else c for c in chunks)


def exported(project, name, file):
    made = finish(prepare(EXPORTS[name], project, Path(file), ExportOptions()))
    return {path.name: joined(chunks) for path, chunks in made.files.items()}


def records(data, separator="\t"):
    quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    lines = io.StringIO(data.decode("utf-8-sig"))
    return list(csv.DictReader(lines, delimiter=separator, quoting=quoting))


def test_classes_are_paired_by_counting_the_links(sample_project, monkeypatch):
    monkeypatch.setattr(class_view, "SHARD_LINKS", 700)
    corpus, made = sample_project.corpus, sample_project.grouping.clustering
    expected = Counter(
        (
            made.source[corpus.source.words_in(row)[link.source]],
            made.target[corpus.target.words_in(row)[link.target]],
        )
        for row in range(len(corpus))
        for link in sample_project.links_in(row)
    )
    view = view_of(sample_project)
    assert {cell: n for cell, n in np.ndenumerate(view.source.ties) if n} == expected
    (source, target), most = expected.most_common(1)[0]
    total = sum(n for (own, _), n in expected.items() if own == source)
    assert view.source.partners(source)[0] == (target, pytest.approx(most / total))


def test_unmoved_classes_need_no_counting(sample_project, monkeypatch):
    monkeypatch.setattr(class_view, "count", None)
    project = placed(sample_project, "monday", class_of(sample_project, "monday"), pinned=True)
    assert view_of(project).clustering.perplexity is project.grouping.clustering.perplexity


def test_a_move_is_scored_as_the_engine_scores_those_classes(sample_project):
    project = placed(sample_project, "the", class_of(sample_project, "monday"))
    view, made = view_of(project), project.grouping.clustering
    start = {
        side.side: dict(zip(side.language.words, side.of_word.tolist(), strict=True))
        for side in view.sides
    }
    task = replace(finish(pipeline.cluster_task(project, made.settings)), start=start)
    assert view.moved == 1
    assert view.clustering.perplexity == pytest.approx(finish(engine.imported(task)).perplexity)
    assert view.clustering.perplexity.training > made.perplexity.training
    fit = finish(measure_fit(project, view))
    assert fit.clustering.perplexity == view.clustering.perplexity
    assert fit.unmoved == pytest.approx(made.perplexity)


def test_counts_serve_again_until_the_pairs_change(sample_project):
    first = finish(measure_fit(sample_project, view_of(sample_project)))
    moved = placed(sample_project, "the", 0)
    assert finish(measure_fit(moved, view_of(moved), first)).counts is first.counts
    fewer = moved.with_review(0, Review(excluded=True))
    assert finish(measure_fit(fewer, view_of(fewer), first)).counts is not first.counts


def test_a_word_moved_back_leaves_no_trace(sample_project):
    home = class_of(sample_project, "monday")
    project = placed(placed(sample_project, "monday", home + 1), "monday", home)
    assert project.class_edits(project.grouping) == ClassEdits()


def test_a_new_class_takes_no_name_from_an_emptied_one(sample_project):
    free = view_of(sample_project).target.free_number
    assert free not in view_of(sample_project).target.numbers
    assert view_of(named(sample_project, "target", free, "Gone")).target.free_number == free + 1


def test_moves_and_names_reach_every_export(sample_project):
    new = view_of(sample_project).target.free_number
    project = named(placed(sample_project, "monday", new), "target", new, " <b>First  day ")
    assert f"monday\t{new + 2}\n".encode() in exported(project, "mkcls", "f")["target.classes"]
    full = exported(project, "classes", "t.tsv")["t.tsv"].decode()
    assert "\t<b>First day\tmonday" in full
    assert b"&lt;b&gt;First day" in exported(project, "classes", "t.html")["t.html"]
    assert rb"\textless{}b" in exported(project, "classes", "t.tex")["t.tex"]
    words = records(exported(project, "class-words", "t.csv")["t.csv"], ",")
    assert len(words) == len(project.corpus.source.words) + len(project.corpus.target.words)
    (row,) = (row for row in words if row["Word"] == "monday")
    assert (row["Class"], row["Name"]) == (str(new + 2), "<b>First day")


def test_the_full_table_holds_every_word(sample_project):
    rows = records(exported(sample_project, "classes", "t.tsv")["t.tsv"])
    corpus = sample_project.corpus
    sources = [word for row in rows for word in row["Source words"].split()]
    targets = {word for row in rows for n in "123" for word in row[f"Target words {n}"].split()}
    assert sorted(sources) == sorted(corpus.source.words)
    assert targets == set(corpus.target.words)


def test_a_class_too_long_for_a_cell_is_whole_in_a_workbook():
    project = monolingual([(f"word{n:05}", "") for n in range(5000)], count=1)
    data = io.BytesIO(joined(exports.table(view_of(project), ".xlsx")))
    book = CalamineWorkbook.from_filelike(data)
    cells = [row[-1] for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]]
    assert len(cells) > 1
    assert "".join(cells).split() == list(project.corpus.source.words)


def test_a_table_of_an_unknown_kind_is_refused(sample_project):
    with pytest.raises(InputError, match=r"\.docx"):
        exported(sample_project, "classes", "t.docx")


@pytest.mark.parametrize("targets", [("x y", "y z"), ("", "")])
def test_classes_without_links_are_listed_by_side(targets):
    project = monolingual(list(zip(("a b c", "b c d"), targets, strict=True)))
    project = replace(
        project, edits=editing.placed(project, project.grouping, "source", [0], 5, False)
    )
    view = view_of(project)
    rows = records(joined(exports.table(view, ".tsv")))
    assert not view.paired
    assert view.moved == 1
    found = sorted(word for row in rows for word in row["Words"].split())
    assert found == sorted({*"abcd", *" ".join(targets).split()})
    assert joined(exports.class_files(view)["source.classes"]).startswith(b"b\t7\n")


def test_a_search_finds_words_parts_and_names(sample_project):
    days = class_of(sample_project, "monday")
    view = view_of(named(sample_project, "target", days, "Weekdays"))

    def found(text):
        words = searched(view, "source", text).found["target"].words
        return {view.target.language.words[word] for word in words}

    assert found("MONDAY") == {"monday"}
    assert found("day") == {"day"}
    assert {"tuesday", "wednesday"} <= found("esda")
    assert searched(view, "target", "weekd").numbers[0] == days
    assert searched(view, "source", "qqq").numbers == []
    rows = searched(view, "source", "monday")
    assert all(rows.partners(number)[0].words[0] == "monday" for number in rows.numbers)


def test_every_class_can_be_found_from_either_side(sample_project):
    view = view_of(sample_project)
    for number in view.target.numbers:
        (word,) = view.target.words(number, 1)
        rows = searched(view, "source", word)
        shown = [g for n in rows.numbers for g in (rows.glimpse(n), *rows.partners(n))]
        assert any(word in glimpse.words for glimpse in shown)


def test_two_clusterings_differ_by_the_moved_word(sample_project):
    home = class_of(sample_project, "monday")
    moved = view_of(placed(sample_project, "monday", class_of(sample_project, "the")))
    rows = contrast(sample_project, moved.target, sample_project.grouping)
    assert rows.agreement == pytest.approx(1 - 1 / len(moved.target.of_word))
    (partner,) = rows.partners(home)
    assert [partner.words[place] for place in partner.apart] == ["monday"]


def test_the_heat_map_lays_partners_near_its_diagonal(sample_project):
    view = view_of(sample_project)
    made = heat_map(view)
    assert sorted(made.rows) == view.source.numbers
    assert sorted(made.columns) == view.target.numbers
    assert made.shares[3, 5] == view.source.shares[made.rows[3], made.columns[5]]
    assert np.corrcoef(made.shares.argmax(axis=1), np.arange(len(made.rows)))[0, 1] > 0.8


def test_deleting_a_grouping_takes_its_edits(sample_project):
    project = named(sample_project, "source", 0, "Stops")
    project = editing.without_grouping(project, project.grouping.key)
    assert project.grouping is None
    assert not project.edits.classes


def test_a_glance_fits_a_terminal(sample_project):
    lines = glance(sample_project).splitlines()
    assert sum("%  " in line for line in lines) == 12
    assert sum("->" in line for line in lines) >= 3
    assert max(map(len, lines)) <= 80
