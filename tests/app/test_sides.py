import pytest

from wordweft.app.views.sides import named


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Chinese", " (Chinese)"),
        ("zh.txt", " (zh)"),
        ("draft 2.txt", " (draft 2.txt)"),
        ("a rather long name for a file.txt", " (a rather long name …)"),
        ("source.txt", ""),
        ("source", ""),
    ],
)
def test_a_side_goes_by_its_language_or_else_its_name(name, shown):
    assert named("source", name) == shown
