from dataclasses import fields, is_dataclass

import pytest

import wordweft
from tests.app.projects import trained
from wordweft.app.storage.schema import RECORDS, resolved


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_has_a_key_for_every_field(name):
    kind, held = resolved(RECORDS[name].code), list(RECORDS[name].fields.values())
    if is_dataclass(kind):
        unstored = {"path"} if name == "input" else set()  # a project names no folder
        assert set(held) == {field.name for field in fields(kind) if field.init} - unstored
    else:
        assert held == list(kind._fields)


@pytest.mark.parametrize("model", ["weft", "hmm"])
def test_a_model_with_other_constants_is_refused(model, tmp_path, monkeypatch):
    wordweft.save_project(trained(model), tmp_path / "p.weft")
    monkeypatch.setitem(resolved(RECORDS[model.replace("hmm", "ibm")].constants), "reach", 3)
    with pytest.raises(wordweft.InputError, match="lays out its tables"):
        wordweft.open_project(tmp_path / "p.weft")
