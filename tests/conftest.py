import pytest


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    """No test sees or changes the user's own runs."""
    monkeypatch.setenv("CAPSNET_HOME", str(tmp_path / "home"))
