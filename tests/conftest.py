import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# Seeded, and without a deadline: the first example may wait for a kernel to compile.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and independent scorers, which is not part of the project."""
    folder = os.environ.get("WORDWEFT_SHARED")
    if not folder:
        pytest.skip("WORDWEFT_SHARED is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """Preferences and untitled projects never touch the user's own."""
    monkeypatch.setenv("WORDWEFT_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def sample_project():
    """The sample corpus, aligned and clustered. It is frozen, so tests can share it."""
    from wordweft.app.sample import SAMPLE
    from wordweft.app.workflows import pipeline, reading
    from wordweft.core.align.settings import AlignSettings
    from wordweft.core.cluster.settings import ClusterSettings
    from wordweft.core.work import finish

    project = finish(reading.read([SAMPLE]))
    project = project.with_run(finish(pipeline.train(project, AlignSettings())))
    grouping = finish(pipeline.group(project, ClusterSettings(method="hybrid")))
    return project.with_grouping(project.run.key, grouping)


@pytest.fixture
def tiny_encoder(tmp_path_factory, monkeypatch):
    """The folder of an encoder with random weights, which knows a few words of two languages."""
    pytest.importorskip("onnx")
    from tests.core.encoder.tiny import write_model
    from wordweft.core.encoder import models

    monkeypatch.setattr(models, "_folders", {})
    return write_model(tmp_path_factory.mktemp("encoders") / "tiny")


@pytest.fixture
def hub(tiny_encoder, monkeypatch):
    """A local server that offers that encoder as LaBSE."""
    from tests.core.encoder.tiny import published

    with published(tiny_encoder, monkeypatch) as server:
        yield server
