"""The paper's two losses. Each returns one value per image."""

from dataclasses import dataclass

import torch.nn.functional as F
from torch import Tensor

PRESENT_MARGIN = 0.9
ABSENT_MARGIN = 0.1
ABSENT_WEIGHT = 0.5
RECONSTRUCTION_WEIGHT = 0.0005


@dataclass(frozen=True)
class Margins:
    present: float = PRESENT_MARGIN
    absent: float = ABSENT_MARGIN
    power: int = 2


PAPER_MARGINS = Margins()


def margin_loss(lengths: Tensor, present: Tensor, margins: Margins = PAPER_MARGINS) -> Tensor:
    """Push the capsules of classes that are present above 0.9, and the rest below 0.1. Equation 4:

        L_k = T_k max(0, m⁺ - |v_k|)² + λ (1 - T_k) max(0, |v_k| - m⁻)²

    `lengths` and `present` (T, ones and zeros) are [batch, class]. The lengths go in raw: no softmax.
    """
    too_short = F.relu(margins.present - lengths) ** margins.power
    too_long = F.relu(lengths - margins.absent) ** margins.power
    return (present * too_short + ABSENT_WEIGHT * (1 - present) * too_long).sum(dim=-1)


def reconstruction_loss(reconstructions: Tensor, images: Tensor) -> Tensor:
    """The squared error, summed over the pixels (section 4.1)."""
    return ((reconstructions - images) ** 2).flatten(1).sum(dim=1)
