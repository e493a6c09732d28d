import pytest
import torch

import capsnet_core as cc
from capsnet_core.devices import choose_device
from tests.networks import digits


@pytest.fixture
def machine(monkeypatch):
    def having(cuda=0, mps=False):
        monkeypatch.delenv("CAPSNET_DEVICE", raising=False)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: cuda)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda > 0)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)

    return having


@pytest.mark.parametrize(("cuda", "mps", "best"), [(1, True, "cuda"), (0, True, "mps"), (0, False, "cpu")])
def test_cuda_is_preferred_then_mps(machine, cuda, mps, best):
    machine(cuda, mps)
    assert choose_device() == torch.device(best)


def test_the_environment_overrides_the_best_and_an_argument_overrides_both(machine, monkeypatch):
    machine(cuda=2)
    monkeypatch.setenv("CAPSNET_DEVICE", "CPU")
    assert choose_device() == torch.device("cpu")
    assert choose_device(torch.device("cuda:1")) == torch.device("cuda:1")


@pytest.mark.parametrize("wanted", ["mps", "cuda:1", "cuda:x", "gpu"])
def test_an_absent_device_is_named_beside_those_present(machine, wanted):
    machine(cuda=1)
    with pytest.raises(cc.CapsNetError, match=f"no device '{wanted}' here: choose cuda or cpu"):
        choose_device(wanted)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_reads_digits_as_the_cpu_does():
    images = digits(64).images()
    torch.testing.assert_close(
        cc.load(device="cuda")(images).cpu(), cc.load(device="cpu")(images), atol=5e-3, rtol=0
    )
