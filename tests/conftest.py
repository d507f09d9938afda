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
