import os

import pytest

os.environ.setdefault("OMP_NUM_THREADS", "1")  # each of two workers has a core. PyTorch reads this on import.


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    """No test sees or changes the user's own runs."""
    monkeypatch.setenv("CAPSNET_HOME", str(tmp_path / "home"))
