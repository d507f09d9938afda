import gzip
import json
import os

import pytest

from tests.core.formats.saving import conllu, every_format, lines, memory, put
from wordweft.core.formats.documents.finding import find_documents
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.messages import InputError
from wordweft.core.work import finish

PAIRS = [("the cat sleeps", "le chat dort"), ("a dog runs", "un chien court"), ("I go", "je pars")]
OTHERS = [("we eat bread", "nous mangeons"), ("it rains", "il pleut"), ("you see", "tu vois")]
TEXT, TMX = "One sentence.\nAnd another, longer.\n", memory({"en": "cat", "fr": "chat"})
FORMATS = every_format(PAIRS)


def laid_out(folder, files):
    files = files if isinstance(files, dict) else dict.fromkeys(files.split(), TEXT)
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    return put(folder, files)


def files_of(paths):
    return [each.files for each in finish(find_documents(paths, ReadOptions()))[0]]


def found(folder, *paths, **options):
    documents, notices = finish(find_documents(paths or [folder], ReadOptions(**options)))
    names = ["+".join(f.relative_to(folder).as_posix() for f in each.files) for each in documents]
    return " ".join(names), " ".join(map(str, notices))


@pytest.mark.parametrize("name", FORMATS)
def test_the_files_of_one_corpus_stay_one_document(tmp_path, name):
    paths = put(tmp_path, FORMATS[name])
    assert files_of(paths) == [tuple(paths)]


@pytest.mark.parametrize("name", [name for name, files in FORMATS.items() if len(files) == 1])
def test_files_with_both_sides_are_a_document_each(tmp_path, name):
    ((file, content),) = every_format(OTHERS)[name].items()
    for first in FORMATS[name], FORMATS["tsv"], FORMATS["bars"]:
        paths = put(tmp_path, first | {f"other-{file}": content})
        assert files_of(paths) == [(path,) for path in paths]


@pytest.mark.parametrize(
    ("suffix", "line"),
    [
        ("tsv", "s{n}\t{text}"),
        ("tsv", "({n}a)\t{text}"),
        ("tsv", "Genesis\t1\t{n}\t{text}"),
        ("csv", "Well, {text}"),
        ("jsonl", '{{"id": {n}, "text": "{text}"}}'),
    ],
)
def test_labelled_lines_are_one_side(tmp_path, suffix, line):
    sides = [lines(line.format(n=n, text=p[s]) for n, p in enumerate(PAIRS)) for s in (0, 1)]
    paths = put(tmp_path, {f"a.en.{suffix}": sides[0], f"a.fr.{suffix}": sides[1]})
    assert files_of(paths) == [tuple(paths)]
    assert files_of([tmp_path]) == [tuple(paths)]


def test_tables_with_the_same_ids_are_still_two_documents(tmp_path):
    tables = [lines(f"{n}\t{s}\t{t}" for n, (s, t) in enumerate(p)) for p in (PAIRS, OTHERS)]
    paths = put(tmp_path, {"a.txt": tables[0], "b.txt": tables[1]})
    assert found(tmp_path, *paths)[0] == "a.txt b.txt"
    assert found(tmp_path, *paths, format="text")[0] == "a.txt+b.txt"


def test_text_files_with_a_tab_in_every_line_are_told_apart_by_their_words(tmp_path):
    sides = {"s.txt": "the\tdog\na\tcat\n", "t.txt": "le\tchien\nun\tchat\n"}
    assert found(tmp_path, *put(tmp_path, sides))[0] == "s.txt+t.txt"
    tables = {"s.txt": "a cat\tun chat\nI go\tje pars\n", "t.txt": "I see\tje vois\nno\tnon\n"}
    assert found(tmp_path, *put(tmp_path, tables))[0] == "s.txt t.txt"


def test_records_with_a_key_chosen_from_each_file_are_two_sides(tmp_path):
    records = lines(json.dumps({"title": s, "text": t}) for s, t in PAIRS)
    paths = put(tmp_path, {"a.jsonl": records, "b.jsonl": records})
    assert found(tmp_path, *paths, source="text", target="text")[0] == "a.jsonl+b.jsonl"


@pytest.mark.parametrize(
    ("files", "documents"),
    [
        ("c10.de c10.en c2.de c2.en", "c2.de+c2.en c10.de+c10.en"),
        ("c1_en.txt C1_FR.txt", "c1_en.txt+C1_FR.txt"),
        ("en/c1.txt fr/c1.txt en/c2.txt fr/c2.txt", "en/c1.txt+fr/c1.txt en/c2.txt+fr/c2.txt"),
        ("English/a.en French/a.fr", "English/a.en+French/a.fr"),
        ("e.de-en.de e.de-en.en", "e.de-en.de+e.de-en.en"),
        ("a.pt_BR.txt a.en.txt", "a.en.txt+a.pt_BR.txt"),
        ("a.zh-CN a.zh-TW", "a.zh-CN+a.zh-TW"),
        ("dan.en dan.fr heb.en heb.fr", "dan.en+dan.fr heb.en+heb.fr"),
        ("1.output 1.source", "1.source+1.output"),
        ("a.qaa a.qab b.qaa b.qab", "a.qaa+a.qab b.qaa+b.qab"),
        ("qqq/a.txt zzz/a.txt", "qqq/a.txt+zzz/a.txt"),
        ("may/a.en may/a.fr june/a.en june/a.fr", "june/a.en+june/a.fr may/a.en+may/a.fr"),
    ],
)
def test_one_sided_files_pair_by_name(tmp_path, files, documents):
    laid_out(tmp_path, files)
    names, told = found(tmp_path)
    assert names == documents
    assert "by name" in told


def test_the_source_is_what_is_given_first_or_asked_for(tmp_path):
    paths = laid_out(tmp_path, "x/1.fr x/1.en x/2.fr x/2.en")
    assert found(tmp_path, *paths)[0] == "x/1.fr+x/1.en x/2.fr+x/2.en"
    assert found(tmp_path, source="French")[0] == "x/1.fr+x/1.en x/2.fr+x/2.en"
    laid_out(tmp_path, "new/1.fr new/2.fr old/1.en old/2.en")
    names, _ = found(tmp_path, tmp_path / "old", tmp_path / "new")
    assert names == "old/1.en+new/1.fr old/2.en+new/2.fr"


def test_a_third_language_needs_a_choice(tmp_path):
    laid_out(tmp_path, "a.de a.en a.fr")
    with pytest.raises(ChoiceNeeded, match="de, en, fr"):
        found(tmp_path)
    names, told = found(tmp_path, source="fr", target="en")
    assert names == "a.fr+a.en"
    assert "another language: a.de" in told


@pytest.mark.parametrize(
    ("files", "culprit"),
    [("1.en 1.fr 2.en", "2.en"), ("one.txt two.txt", "one.txt"), ("1.en 1.fr notes.txt", "notes")],
)
def test_a_file_without_a_partner_is_named(tmp_path, files, culprit):
    laid_out(tmp_path, files)
    with pytest.raises(InputError, match=f"{culprit}.* only one side"):
        found(tmp_path)


def test_two_possible_partners_are_refused(tmp_path):
    put(tmp_path, {"a.en": TEXT, "a.fr": TEXT, "a.fr.gz": gzip.compress(TEXT.encode())})
    with pytest.raises(InputError, match=r"a\.en could go with"):
        found(tmp_path)


def test_only_clutter_is_passed_over_in_silence(tmp_path):
    clutter = dict.fromkeys([".DS_Store", "~$a.xlsx", ".git/x", "Thumbs.db", "p.weft"], b"\0\1")
    laid_out(tmp_path, clutter | {"a.tmx": TMX})
    assert found(tmp_path) == ("a.tmx", "")
    others = {"README.md": TEXT, "b.pdf": "%PDF-1.4", "c.tmx": "", "a.tmx.bak": TMX}
    put(tmp_path, others)
    names, told = found(tmp_path, tmp_path, tmp_path / "a.tmx")
    assert names == "a.tmx"
    assert all(name in told for name in (*others, "given twice: a.tmx"))


def test_treebanks_and_linked_sentences_in_a_folder(tmp_path):
    trees = dict.fromkeys(["en_pud.conllu", "fr_pud.conllu"], conllu((1, ["a"])))
    paths = put(tmp_path, FORMATS["wpt"] | {"c.wa": "1 1 1\n"} | trees)
    assert found(tmp_path)[0] == "c.wa en_pud.conllu+fr_pud.conllu"
    assert found(tmp_path, *paths[:3])[0] == "c.e+c.f+c.wa"


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no text to read"):
        found(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_are_not_looked_into(tmp_path):
    for name in "ab":
        os.mkfifo(tmp_path / name)
    assert found(tmp_path, tmp_path / "a", tmp_path / "b")[0] == "a+b"
