"""The kernels that read CoNLL-U and A3, against plain Python."""

import re

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.core.formats.saving import lines, pairs_of, read, refusal
from wordweft.core.formats.corpora import treebank
from wordweft.core.formats.links import giza

FIELDS = ["a", "é语", "_", "", "a b", "\ufeff", "\r", "1", "#"]
NUMBERS = ["1", "2", "3", "01", "1-2", "2.1", " 2", "", "# x", "1234567890"]
word_lines = st.builds(
    lambda number, fields: "\t".join([number, *fields]),
    st.sampled_from(NUMBERS[:3] * 4 + NUMBERS),
    st.lists(st.sampled_from(FIELDS[:3] * 6 + FIELDS), min_size=2, max_size=5),
)
TOKENS = ["NULL", "null", "({", "})", "({ })", "1", "12", "1234567890", "é", "x1", ""]
groups = st.sampled_from(["a ({ })", "({ ({ 1 })", "}) ({  2 10 })", "语 ({ 0 })"] * 5 + TOKENS)
third_lines = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(["NULL ({ })", "Null ({ 3 })"] * 3 + TOKENS),
    st.lists(groups, max_size=4),
)


@settings(max_examples=300)
@given(st.lists(word_lines | st.just(""), min_size=1, max_size=8))
@example(["1\ta\tb\tc\td", "2\te\tf\tg", "3\th i\tj\tk", "", "1\ta\tb\tc", "1\ta\tb\tc"])
def test_plain_words_that_follow_one_another_are_one_run(rows):
    wanted = []
    for row in rows:
        plain = re.match(r"([1-9][0-9]{0,8})" + r"\t([^\0- \ufeff]+)" * 3 + r"(\t|\Z)", row)
        if not plain:
            wanted.append((0, 1, row, "", ""))
        elif wanted and wanted[-1][0] and sum(wanted[-1][:2]) == int(plain[1]):
            first, count, *columns = wanted.pop()
            longer = (f"{column} {plain[n]}" for n, column in enumerate(columns, 2))
            wanted.append((first, count + 1, *longer))
        else:
            wanted.append((int(plain[1]), 1, *plain.group(2, 3, 4)))
    assert list(treebank._runs(lines(rows))) == wanted


def test_a_sentence_may_span_blocks_and_a_fault_keeps_its_line(tmp_path):
    words = ["\t".join([str(n), f"w{n}", *"_" * 7, "x" * 300]) for n in range(1, 1001)]
    reading = read(tmp_path, {"a.conllu": lines(words), "b.conllu": lines(words[:2])})
    assert pairs_of(reading) == [(" ".join(f"w{n}" for n in range(1, 1001)), "w1 w2")]
    files = {"a.conllu": lines(words[:950] + words[951:]), "b.conllu": lines(words[:2])}
    assert "line 951: expected word 951" in refusal(tmp_path, files)


@settings(max_examples=300)
@given(st.lists(third_lines, min_size=1, max_size=3))
def test_third_lines_of_a3_are_read_up_to_the_first_faulty_one(rows):
    group = r"([^ ]+) +\(\{((?: +[0-9]{1,9})*) +\}\)(?: +|\Z)"
    sources, links = [], []
    for row, line in enumerate(rows):
        found = re.findall(group, line) if re.fullmatch(f" *(?:{group})+", line) else []
        if not found or found[0][0].upper() != "NULL":
            break
        sources.append([word for word, _ in found[1:]])
        links += [[row, i, int(j) - 1] for i, (_, js) in enumerate(found, -1) for j in js.split()]
    text = np.frombuffer(lines(rows).encode(), np.uint8)
    words, lengths = np.empty_like(text), np.empty(len(rows), np.int32)
    table = np.empty((len(text) // 2, 3), np.int32)
    sound, letters, linked = giza._parse(text, words, lengths, table)
    assert lengths[:sound].tolist() == list(map(len, sources))
    assert words[:letters].tobytes().decode().split("\n")[:-1] == list(map(" ".join, sources))
    assert [link for link in table[:linked].tolist() if link[0] < sound] == links
