"""Chinese projects from before jieba, in both formats. Never write the fixtures again."""

import lzma
from pathlib import Path

import pytest

import wordweft

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


def opened(version, folder):
    packed = Path(__file__).with_name(f"chinese-{version}.weft.xz").read_bytes()
    (folder / "p.weft").write_bytes(lzma.decompress(packed))
    return wordweft.open_project(folder / "p.weft")


@pytest.fixture(params=[1, 2])
def project(request, tmp_path):
    return opened(request.param, tmp_path)


def cut(project, row):
    return " ".join(project.text[row].target.tokens)


def test_all_its_text_is_cut_the_old_way_until_it_is_retokenised(project, tmp_path):
    assert cut(project, 0) == "我 骑 自行 车 去 图书 馆 。"
    (tmp_path / "more.tsv").write_text("The library is big.\t图书馆很大。\n", encoding="utf-8")
    project = wordweft.add(project, tmp_path / "more.tsv")
    project = wordweft.set_text(project, 0, "target", "我骑自行车去办公室。")
    project = wordweft.retokenise(project, keep_case=True)
    wordweft.save_project(project, tmp_path / "q.weft")
    project = wordweft.insert_pair(wordweft.open_project(tmp_path / "q.weft"), 7, "club", "俱乐部")
    old = ["我 骑 自行 车 去 办公 室 。", "图书 馆 很大 。", "俱 乐 部"]
    assert [cut(project, row) for row in (0, 6, 7)] == old
    assert [link[:2] for link in project.links_in(0)][:3] == [(1, 1), (3, 2), (3, 3)]

    project = wordweft.retokenise(project, wordweft.ReadOptions())
    new = ["我 骑 自行车 去 办公室 。", "图书馆 很 大 。", "俱乐部"]
    assert [cut(project, row) for row in (0, 6, 7)] == new
    assert [link[:2] for link in project.links_in(0)][:2] == [(1, 1), (3, 2)]
    assert cut(wordweft.set_text(project, 7, "target", "公交车"), 7) == "公交车"


def test_the_users_own_joins_outlast_the_old_cuts(tmp_path):
    project = wordweft.retokenise(opened(2, tmp_path), icu_chinese=False)
    assert [cut(project, row) for row in (2, 5)] == ["公交车 在 办公室旁边 。", "我 喜欢书 。"]
    assert cut(wordweft.insert_pair(project, 0, "x", "他在办公室旁边"), 0) == "他 在 办公室旁边"


def test_its_model_says_that_new_text_is_cut_otherwise(tmp_path):
    new = wordweft.from_pairs([("I like books.", "我喜欢书。")])
    with pytest.warns(wordweft.NoticeWarning, match="cuts Chinese words"):
        wordweft.align(new, using=opened(1, tmp_path))
