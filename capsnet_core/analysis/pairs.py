"""How well a network reads two digits that overlap."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..data import Digits
from ..data.scenes import Pairing
from ..model.network import CapsNet
from .evaluation import TRACE_BATCH, Progress


@dataclass(frozen=True)
class PairScores:
    pairs: int
    right_by_iteration: list[int]  # pairs with both digits right, were routing stopped there
    pixel_error: float  # mean squared, between each digit alone and the drawing from its own capsule
    largest_coupling: float  # the median over pairs of the largest final coupling

    @property
    def accuracy(self) -> float:
        return self.right_by_iteration[-1] / self.pairs


def all_right(lengths: Tensor, labels: Tensor) -> Tensor:
    """Whether the K longest capsules [..., 10] are those of the K labels [..., K], in any order."""
    longest = lengths.topk(labels.shape[-1]).indices
    return (longest[..., None] == labels[..., None, :]).any(dim=-1).all(dim=-1)


@torch.no_grad()
def score_pairs(model: CapsNet, digits: Digits, progress: Progress = lambda share: None) -> PairScores:
    """One pair for each digit, with a partner from the same digits. The pairs are the same every time."""
    count, pairing, generator = len(digits.labels), Pairing(digits), torch.Generator().manual_seed(0)
    right, squares, couplings = torch.tensor(0), 0.0, torch.empty(count)
    for rows in torch.arange(count).split(TRACE_BATCH):
        scenes = pairing.draw(rows, generator)
        trace = model.trace(scenes.images)
        right = right + all_right(trace.lengths.cpu(), scenes.labels[:, None]).sum(dim=0)
        drawn = torch.cat([model.reconstruct(trace.poses[:, -1], label) for label in scenes.labels.T], dim=1)
        squares += float(((drawn.cpu() - scenes.parts) ** 2).mean(dim=(1, 2, 3)).sum())
        couplings[rows] = trace.couplings[:, -1].amax(dim=(1, 2)).cpu()
        progress((int(rows[-1]) + 1) / count)
    return PairScores(count, right.tolist(), squares / count, float(couplings.median()))
