import signal
import sys
from typing import NamedTuple

import pytest
import torch

from capsnet_core.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def capsnet(monkeypatch, capsys):
    """Runs the command in this process. A traceback fails the test."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["capsnet", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code, *capsys.readouterr())

    on_interrupt = signal.getsignal(signal.SIGINT)
    yield run
    torch.set_flush_denormal(False)  # a command owns its process, and sets both of these
    signal.signal(signal.SIGINT, on_interrupt)
