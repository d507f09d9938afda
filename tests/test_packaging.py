"""The set-up scripts, the locks and the bundle's licences, with no download."""

import importlib
import subprocess
import sys
import tomllib
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PACKAGING = Path(__file__).parent.parent / "packaging"
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
PROJECT = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text(encoding="utf-8"))
DECLARED = [Requirement(line) for line in PROJECT["project"]["dependencies"]]
DECLARED += map(Requirement, PROJECT["project"]["optional-dependencies"]["encoder"])


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    monkeypatch.syspath_prepend(PACKAGING / "bundle")
    return importlib.import_module


def specifiers(requirements, system):
    here = [each for each in requirements if not each.marker or each.marker.evaluate(system)]
    return [(each.name.lower(), each.specifier) for each in here]


def lock(name, system):
    lines = (PACKAGING / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pins = specifiers(map(Requirement, lines), system)
    return {name: str(pin).removeprefix("==") for name, pin in pins}


@pytest.mark.parametrize("system", [{}, INTEL_MAC])
def test_both_locks_meet_what_is_declared(system):
    locked = lock("requirements", system)
    assert locked.items() <= lock("requirements-dev", system).items()
    assert [name for name, fit in specifiers(DECLARED, system) if locked[name] not in fit] == []


def test_set_up_takes_only_wheels_and_may_go_below_the_lock(script, monkeypatch, capfd):
    def pip(command, **_):
        assert command[command.index("--only-binary") + 1] == ":all:"
        limits = command[command.index("--constraint") + 1].read_text(encoding="utf-8")
        for system in {}, INTEL_MAC:
            allowed = dict(specifiers(map(Requirement, limits.splitlines()), system))
            assert {
                name: f"<={pin}" for name, pin in lock("requirements", system).items()
            } == allowed
        return subprocess.CompletedProcess(command, 1, b"No matching distribution")

    environment = script("environment")
    monkeypatch.setattr(environment.platform, "platform", lambda: "an old system")
    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(SystemExit, match=r"glibc 2\.28.*on an old system"):
        environment.install(Path("python"), "requirements", "wordweft.whl")
    assert "No matching distribution" in capfd.readouterr().err


def test_a_set_up_that_was_stopped_starts_afresh(script, monkeypatch, tmp_path):
    def stopped(*_):
        (tmp_path / "half a package").touch()
        raise KeyboardInterrupt

    environment = script("environment")
    monkeypatch.setattr(environment, "FOLDER", tmp_path)
    monkeypatch.setattr(environment, "_install_system_packages", lambda: None)
    monkeypatch.setattr(environment, "_run", stopped)
    with pytest.raises(KeyboardInterrupt):
        environment.prepare("requirements")
    monkeypatch.setattr(environment, "_run", lambda *_: None)
    environment.prepare("requirements")
    assert not (tmp_path / "half a package").exists()
    (tmp_path / "a whole package").touch()
    environment.prepare("requirements-dev")
    assert (tmp_path / "a whole package").exists()


def test_every_dependency_has_a_licence_text_for_the_bundle(script, monkeypatch, tmp_path):
    licences = script("licences")
    (tmp_path / "data").mkdir()
    for name in "LGPL-3.0.txt", "GPL-3.0.txt", "MIT.txt", "Apache-2.0.txt":
        (tmp_path / "data" / name).write_text(name, encoding="utf-8")
    monkeypatch.setitem(sys.modules, "spdx", type("spdx", (), {"__file__": tmp_path / "x.py"}))
    packages = [distribution(name) for name, _ in specifiers(DECLARED, {})]
    monkeypatch.setattr(licences, "distributions", lambda: packages)
    licences.gather(tmp_path / "out", [])
    assert len(list((tmp_path / "out").glob("*/"))) == len({each.name for each in packages}) + 1
    assert list(tmp_path.glob("out/Python-*/LICENSE.txt"))
    assert list(tmp_path.glob("out/PySide6*/LGPL-3.0.txt"))
    assert list(tmp_path.glob("out/icu4py-*/LICENSE*"))

    bare = tmp_path / "bare-1.dist-info"
    bare.mkdir()
    (bare / "METADATA").write_text("Name: bare\nVersion: 1\n", encoding="utf-8")
    packages.append(Distribution.at(bare))
    with pytest.raises(SystemExit, match="No licence text was found for bare-1"):
        licences.gather(tmp_path / "out", [])
