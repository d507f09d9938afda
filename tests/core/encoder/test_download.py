import shutil

import pytest

from wordweft.core.encoder import models
from wordweft.core.encoder.download import bytes_to_fetch, download
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def labse():
    return models.PUBLISHED["labse"]


def test_it_asks_once_for_the_pinned_files_and_tells_nothing(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "a made-up token")
    with pytest.raises(InputError, match="has not been downloaded"):
        finish(models.require("labse"))
    assert not hub.requests
    fractions = [progress.fraction for progress in download(labse())]
    finish(download(labse()))
    assert fractions == sorted(fractions) and fractions[-1] == 1
    assert finish(models.require("labse")) == labse().folder
    start = f"/{labse().repository}/resolve/{labse().revision}/"
    assert [path for path, _ in hub.requests] == [start + name for name in models.FILES]
    assert not any("token" in str(headers) for _, headers in hub.requests)


def test_a_cancelled_download_goes_on_where_it_stopped(hub):
    hub.flowing.clear()
    work = download(labse())
    next(progress for progress in work if progress.fraction > 0.3)
    with pytest.raises(InputError, match="Another window or command"):
        finish(download(labse()))
    work.close()
    left = bytes_to_fetch(labse())
    assert 0 < left < 0.7 * labse().size and not models.find("labse")
    hub.flowing.set()
    finish(download(labse()))
    assert hub.requests[-1][1]["Range"] == f"bytes={len(hub.files[models.WEIGHTS]) - left}-"
    assert finish(models.require("labse"))


def test_a_file_that_arrives_damaged_is_not_kept(hub):
    sound = hub.files[models.WEIGHTS]
    hub.files[models.WEIGHTS] = sound[:-1] + b"x"
    with pytest.raises(InputError, match="arrived damaged"):
        finish(download(labse()))
    hub.files[models.WEIGHTS] = sound
    finish(download(labse()))
    assert finish(models.require("labse"))


def test_a_refusal_and_a_full_disk_are_told(hub, monkeypatch):
    del hub.files[models.SUBWORDS]
    with pytest.raises(InputError, match=r"Could not download LaBSE.*404.*--encoder FOLDER"):
        finish(download(labse()))
    full = shutil.disk_usage(labse().folder)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(InputError, match="no room"):
        finish(download(labse()))


def test_a_copy_is_known_for_what_it_is_and_one_changed_byte_is_noticed(
    hub, tiny_encoder, monkeypatch
):
    monkeypatch.setattr(models, "_CHUNK", 1000)  # so that its digest is remembered
    assert finish(models.named(str(tiny_encoder))) == "labse"
    models._folders.clear()
    assert finish(models.require("labse")) == tiny_encoder and not hub.requests
    (tiny_encoder / "new").write_bytes(hub.files[models.WEIGHTS][:-1] + b"\0")
    (tiny_encoder / "new").replace(tiny_encoder / models.WEIGHTS)
    with pytest.raises(InputError, match=r"model\.safetensors is damaged"):
        finish(models.require("labse"))
