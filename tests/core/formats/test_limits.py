import gzip
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest

from tests.core.formats.saving import memory, ods, ods_row, put, read, xlsx, zipped
from wordweft.core.formats.files.limits import LINE_LENGTH

# Warm up first, so that the cap is on what the files take and not on the libraries.
CAPPED = """
import resource, sys
from pathlib import Path
import psutil
from wordweft.core.formats.corpora.reading import InputError, ReadOptions, read_corpus
from wordweft.core.work import finish
finish(read_corpus([Path(sys.argv[1])], ReadOptions()))
cap = psutil.Process().memory_info().vms + 400_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[2:]:
    try:
        finish(read_corpus([Path(path)], ReadOptions()))
        print("read")
    except InputError as error:
        print(error)
"""


def with_sheet(cells, shared=""):
    with zipfile.ZipFile(BytesIO(xlsx(One=[["a", "b"]]))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    members["xl/sharedStrings.xml"] = f"<sst><si><t>{shared}</t></si></sst>"
    return zipped(members)


def oversized():
    """Each file, and what its refusal says."""
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(11))
    laughs = f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]>' + memory({"en": "&e11;", "de": "x"})
    corners = '<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    repeats = '<row><c t="s"><v>0</v></c></row>' * 50_000
    return {
        "line.txt": ("a ||| b\n" + "a" * (LINE_LENGTH + 1) + " ||| b\n", "line 2 is longer"),
        "segment.tmx": (memory({"en": "a\n" * LINE_LENGTH, "de": "x"}), "pair 1 is longer"),
        "endless.gz": (gzip.compress(b"a ||| " * 10**5) * 100, "line 1 is longer"),
        "bomb.gz": (gzip.compress(b"a ||| " + b"b" * 999_990 + b"\n") * 2000, "200 times"),
        "laughs.tmx": (laughs, "entities expand"),
        "padded.xlsx": (with_sheet(" " * 70_000_000), "200 times"),
        "corners.xlsx": (with_sheet(corners), "limit of 20,000,000"),
        "shared.xlsx": (with_sheet(repeats, "a" * 30_000), "200 times"),
        "repeats.ods": (ods([ods_row(["a"], 10**6, 1000)]), "limit of 20,000,000"),
        "heavy.ods": (ods([ods_row([""], 10**6, 7)]), "of memory"),
        "huge.txt": ("a ||| b\n" * 1_100_000, "of memory"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_oversized_input_is_refused_under_a_cap_on_memory(tmp_path):
    cases = oversized()
    paths = put(tmp_path, {"small.xlsx": xlsx(One=[["yes", "ja"]])})
    paths += put(tmp_path, {name: content for name, (content, _) in cases.items()})
    with (tmp_path / "huge.txt").open("ab") as sparse:
        sparse.truncate(10**9)
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, check=True)
    messages = done.stdout.decode().splitlines()
    for (name, (_, cause)), message in zip(cases.items(), messages, strict=True):
        assert name in message
        assert cause in message


def test_a_line_at_the_limit_is_read_whole(tmp_path):
    reading = read(tmp_path, {"s.txt": "a " * (LINE_LENGTH // 2) + "\n", "t.txt": "x\n"})
    assert reading.corpus.source.lengths.tolist() == [LINE_LENGTH // 2]
