from pathlib import Path

import pytest
import torch

from capsnet_core.model import loss
from capsnet_core.model.squash import squash
from tests.figures.probing import probe

SCRIPT = Path(__file__).with_name("probe.js")


def test_squash_is_the_networks_from_zero_to_very_long():
    directions = torch.randn(40, 16, generator=torch.Generator().manual_seed(0))
    vectors = torch.cat([directions * torch.logspace(-4, 3, 40)[:, None], torch.zeros(1, 16)])
    answer = probe(SCRIPT, {"vectors": list(vectors)})
    torch.testing.assert_close(torch.tensor(answer["squashed"]), squash(vectors), atol=0, rtol=1e-5)
    torch.testing.assert_close(
        torch.tensor(answer["lengths"]), squash(vectors).norm(dim=1), atol=0, rtol=1e-5
    )


@pytest.mark.parametrize(("present", "absent", "weight"), [(0.9, 0.1, 0.5), (0.3, 0.6, 1), (1, 0, 0.07)])
def test_the_margin_loss_is_the_networks_at_any_setting(monkeypatch, present, absent, weight):
    monkeypatch.setattr(loss, "ABSENT_WEIGHT", weight)
    lengths, labels = torch.rand(50, 10, generator=torch.Generator().manual_seed(0)), torch.arange(50) % 10
    cases = [{"lengths": row, "present": label} for row, label in zip(lengths, labels, strict=True)]
    margins = {"present": present, "absent": absent, "weight": weight}
    losses = probe(SCRIPT, {"cases": cases, "margins": margins})["losses"]
    torch.testing.assert_close(
        torch.tensor(losses), loss.margin_loss(lengths, torch.eye(10)[labels], loss.Margins(present, absent))
    )
