import pytest
import torch

from capsnet_core.fast import native
from tests.networks import COMPILES

BUILDS = [None, "avx2", "avx512"]  # a processor runs its own, and those before it


@pytest.fixture(params=BUILDS)
def kernels(request, monkeypatch):
    """Runs a test with PyTorch alone, and with each build of the kernels that this machine should have."""
    best = torch.backends.cpu.get_cpu_capability().lower()
    if request.param and not (COMPILES and best in BUILDS[BUILDS.index(request.param) :]):
        pytest.skip(f"{request.param} needs g++ and a processor that has it")
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: str(request.param).upper())
    assert native.build() == request.param
    return request.param
