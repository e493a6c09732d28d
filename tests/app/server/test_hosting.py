from types import SimpleNamespace

import pytest
from capsnet_app.server import hosting


@pytest.mark.parametrize(
    ("address", "headers", "setting", "allowed"),
    [
        ("localhost", {"Host": "localhost:8501"}, "", True),
        ("::1", {"Host": "[::1]:8501"}, "", True),
        ("localhost", {"Host": "localhost:8501"}, "off", False),
        ("localhost", {"Host": "localhost:8501"}, "no", False),
        ("0.0.0.0", {"Host": "localhost:8501"}, "", False),
        (None, {"Host": "localhost:8501"}, "", False),
        ("localhost", {"Host": "class.example"}, "", False),
        ("localhost", {"Host": "["}, "", False),
        ("localhost", {"Host": "localhost", "X-Forwarded-For": "192.0.2.1"}, "", False),
        ("0.0.0.0", {"Host": "class.example"}, "On", True),
    ],
)
def test_training_is_for_the_host_unless_turned_on(monkeypatch, address, headers, setting, allowed):
    monkeypatch.setattr(
        hosting, "st", SimpleNamespace(context=SimpleNamespace(headers=headers), get_option=lambda _: address)
    )
    monkeypatch.setenv("CAPSNET_TRAINING", setting)
    assert hosting.may_train() == allowed
