"""Measurements of routing. Each keeps the trace's batch axis B; R is the number of iterations."""

import math
from functools import reduce
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ...model.trace import LayerTrace, Trace

FAVOUR = 2  # a capsule favours a digit when it gives it at least this many times an even share


class VotePlane(NamedTuple):
    """Each digit capsule's pose space, seen in two dimensions that hold still over the iterations."""

    votes: Tensor  # [B, 10, 1152, 2]
    totals: Tensor  # [B, 10, R, 2]
    shown: Tensor  # [B, 10], the share of the votes' squared length that lies in the plane


def primary_lengths(primary: Tensor) -> Tensor:
    """[B, 1152] from [B, 1152, 8]."""
    return primary.norm(dim=-1)


def primary_couplings(trace: Trace) -> Tensor:
    """[B, 1152, 10]: the share of each primary capsule that ends at each digit, through any hidden layer."""
    return reduce(torch.matmul, (layer.couplings[:, -1] for layer in trace.layers))


def strongest_first(trace: Trace) -> Tensor:
    """[B, 1152]: the primary capsules' indices, from the longest to the shortest."""
    return primary_lengths(trace.primary).argsort(dim=-1, descending=True, stable=True)


def shares_out(trace: Trace | LayerTrace) -> bool:
    """Whether each child's couplings are shares of itself, which sum to 1."""
    return bool((trace.couplings.sum(dim=-1) - 1).abs().max() < 1e-3 and trace.couplings.min() >= 0)


def coupling_entropy(trace: Trace | LayerTrace) -> Tensor:
    """[B, R, 1152], in bits: log2(10) for a capsule with no preference, 0 for one that has chosen."""
    return torch.special.entr(trace.couplings).sum(dim=-1) / math.log(2)


def supporters(trace: Trace | LayerTrace) -> Tensor:
    """[B, R, 10]: how many primary capsules favour each digit. A capsule counts for its first choice only."""
    classes = trace.couplings.shape[-1]
    largest, choice = trace.couplings.max(dim=-1)
    favours = (largest >= FAVOUR / classes).long()
    return favours.new_zeros(*favours.shape[:2], classes).scatter_add(2, choice, favours)


def vote_plane(trace: Trace | LayerTrace) -> VotePlane:
    """Project each digit capsule's votes, and their weighted sums, on two perpendicular unit vectors.

    The first is the direction of the final pose, so a vote's first coordinate measures its agreement.
    The second is the direction in which the votes stray furthest from the first, so no plane through the
    pose shows more disagreement. Nothing is centred: zero stays at zero, and sums stay sums.
    """
    votes = trace.votes.transpose(1, 2)  # [B, 10, 1152, 16]
    along = F.normalize(trace.poses[:, -1], dim=-1)[..., None]  # [B, 10, 16, 1]
    moments = votes.mT @ votes  # [B, 10, 16, 16]
    flatten = torch.eye(along.shape[-2]).to(along) - along @ along.mT  # removes the part along the pose
    across = flatten @ torch.linalg.eigh(flatten @ moments @ flatten).eigenvectors[..., -1:]
    # An eigenvector's sign is arbitrary. Fixing it keeps the picture from flipping between similar digits.
    across = across * across.gather(-2, across.abs().argmax(dim=-2, keepdim=True)).sign()
    axes = torch.cat([along, across], dim=-1)  # [B, 10, 16, 2]
    points = votes @ axes
    whole = moments.diagonal(dim1=-2, dim2=-1).sum(dim=-1)
    shown = torch.where(whole > 0, points.square().sum(dim=(-2, -1)) / whole, 1)
    return VotePlane(points, trace.totals.transpose(1, 2) @ axes, shown)
