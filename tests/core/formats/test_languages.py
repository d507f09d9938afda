import subprocess
import sys

import pytest

from wordweft.core.words.languages import language_in, matching


@pytest.mark.parametrize(
    ("code", "names"),
    {
        "en": ["EN", "eng", "en_US", "text_en", "English", "anglais", "English (UK)"],
        "zh": ["zh-TW", "cmn", "zho_Hant", "中文", "Traditional Chinese", "Mandarin"],
        "tpi": ["Tok Pisin"],
        "fi": ["suomi", "Finnish"],
        "grc": ["grc", "Ancient Greek"],
        "kto": ["Kuot", "kto_Latn"],
        None: ["src", "tok", "txt", "dev", "Label", "Englishman", "English notes", "", "2", "()"],
    }.items(),
)
def test_names_and_codes(code, names):
    assert [language_in(name) for name in names] == [code] * len(names)


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("zh", ["zh-CN", "zh-TW"]),
        ("zh-Hant", ["zh-TW"]),
        ("zh-HK", ["zh-TW"]),
        ("Simplified Chinese", ["zh-CN"]),
        ("sr", ["sr-Latn"]),
        ("sr-Cyrl", []),
        ("Norwegian", ["nb-NO"]),
        ("x-mine", ["X-Mine"]),
    ],
)
def test_another_script_is_another_language(asked, found):
    assert matching(asked, ["zh-CN", "zh-TW", "sr-Latn", "nb-NO", "X-Mine"]) == found


def test_plain_text_is_read_without_cldr(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"one\n")
    code = (
        "import sys, wordweft; wordweft.read('a.txt', 'a.txt'); print('langcodes' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"False"
