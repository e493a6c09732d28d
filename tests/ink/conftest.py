import pytest
import torch

import capsnet_core as cc


@pytest.fixture(scope="session")
def reads():
    """What the shipped network makes of a list of inks, as text."""
    model = cc.load(device="cpu")

    @torch.no_grad()
    def reads(inks):
        lengths = model(torch.stack([ink.image for ink in inks])).norm(dim=-1)
        return "".join(map(str, lengths.argmax(dim=1).tolist()))

    return reads
