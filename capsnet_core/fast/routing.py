"""Routing by the sums of `votes`, with the backward pass written out."""

from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.autograd.function import once_differentiable

from ..model.config import SoftmaxOver
from . import votes

MATRIX_ORDER = (0, 3, 1, 2)  # the vote matrices as [child, primary dimension, parent, pose]


def squash_columns(vectors: Tensor, axis: int) -> Tensor:
    """`squash` along a leading axis, where PyTorch's own norm is slow."""
    square = (vectors * vectors).sum(dim=axis, keepdim=True)
    return vectors * (square.clamp(min=torch.finfo(square.dtype).tiny).sqrt() / (1 + square))


def route(primary: Tensor, vote_matrices: Tensor, iterations: int, softmax_over: SoftmaxOver) -> Tensor:
    """The final poses [batch, 10, 16] from primary capsules [batch, 1152, 8]."""
    *_, poses = (poses for _, poses in iterate(primary, vote_matrices, iterations, softmax_over))
    return poses.permute(2, 0, 1).contiguous()


def iterate(
    primary: Tensor, vote_matrices: Tensor, iterations: int, softmax_over: SoftmaxOver
) -> Iterator[tuple[Tensor, Tensor]]:
    """Each iteration's couplings [1152, 10, batch] and poses [10, 16, batch]."""
    batch, primary = len(primary), primary.permute(1, 2, 0)
    if blanks := -batch % votes.LANES:
        primary = F.pad(primary, (0, blanks))
    primary, matrices = primary.contiguous(), vote_matrices.permute(MATRIX_ORDER).contiguous()
    shape, axis = (len(primary), matrices.shape[2], batch), 1 if softmax_over == "parents" else 0
    totals = (
        matrices.flatten(2).flatten(0, 1).T @ primary.flatten(0, 1) / shape[axis]
    )  # couplings start equal
    poses = squash_columns(totals.unflatten(0, matrices.shape[2:]), axis=1)
    yield primary.new_full((), 1 / shape[axis]).expand(shape), poses[..., :batch]
    pose_sum = torch.zeros_like(poses)
    for _ in range(iterations - 1):
        pose_sum = pose_sum + poses  # agreement is linear, so the logits are the agreement with this sum
        couplings = _Couplings.apply(primary, matrices, pose_sum, axis)
        poses = squash_columns(_Totals.apply(primary, matrices, couplings), axis=1)
        yield couplings[..., :batch], poses[..., :batch]


class _Totals(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, primary: Tensor, matrices: Tensor, couplings: Tensor) -> Tensor:
        ctx.save_for_backward(primary, matrices, couplings)
        return votes.totals(primary, matrices, couplings)

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_totals: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        primary, matrices, couplings = ctx.saved_tensors
        return votes.gradients(primary, matrices, couplings, d_totals.contiguous(), by_shares=True)


class _Couplings(torch.autograd.Function):
    """The softmax of the agreement, done in place: PyTorch's own is slow along a leading axis."""

    @staticmethod
    def forward(ctx: Any, primary: Tensor, matrices: Tensor, poses: Tensor, axis: int) -> Tensor:
        couplings = votes.agreement(primary, matrices, poses)
        couplings.sub_(couplings.amax(axis, keepdim=True)).exp_()
        couplings.div_(couplings.sum(axis, keepdim=True))
        ctx.save_for_backward(primary, matrices, poses, couplings)
        ctx.axis = axis
        return couplings

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_couplings: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        primary, matrices, poses, couplings = ctx.saved_tensors
        d_logits = couplings * d_couplings
        d_logits.addcmul_(couplings, d_logits.sum(ctx.axis, keepdim=True), value=-1)
        return *votes.gradients(primary, matrices, d_logits, poses, by_shares=False), None
