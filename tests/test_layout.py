import tomllib
from pathlib import Path

from wordweft.ui.pages.registry import PAGES

ROOT = Path(__file__).parent.parent


def test_the_wheel_takes_every_package():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"][
        "setuptools"
    ]
    found = {
        ".".join([name, *module.parent.relative_to(ROOT / folder).parts])
        for name, folder in setup["package-dir"].items()
        for module in (ROOT / folder).rglob("*.py")
    }
    assert set(setup["packages"]) == found


def test_every_page_has_its_icon_and_its_help():
    files = [name for key in PAGES for name in (f"icons/{key}.svg", f"help/{key}.md")]
    assert [name for name in files if not (ROOT / "resources" / name).is_file()] == []
