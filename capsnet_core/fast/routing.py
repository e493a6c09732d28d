"""Routing without building the votes (94 MB for a batch of 128), with the backward pass written out.

Routing uses the votes û = W u in two ways, and both can be bracketed so that W meets a matrix product:

    totals     Σ_i c_ij (W_ij u_i)  =  Σ_i W_ij (c_ij u_i)
    agreement  (W_ij u_i) · v_j     =  u_i · (W_ijᵀ v_j)

The two are each other's transposes, so one backward pass serves both. The batch is the last axis, and the
work goes one parent at a time, to stay in the cache:

    primary [8, 1152, batch]     matrices [10, 16, 8 x 1152]
    shares  [10, 1152, batch]    poses    [10, 16, batch]
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from ..model.config import SoftmaxOver

MATRIX_ORDER = (1, 2, 3, 0)  # the vote matrices as [parent, pose, primary dimension, child]


def squash_columns(vectors: Tensor, axis: int) -> Tensor:
    """`squash` along a leading axis, where PyTorch's own norm is slow."""
    square = (vectors * vectors).sum(dim=axis, keepdim=True)
    return vectors * (square.clamp(min=torch.finfo(square.dtype).tiny).sqrt() / (1 + square))


def route(primary: Tensor, vote_matrices: Tensor, iterations: int, softmax_over: SoftmaxOver) -> Tensor:
    """The final poses [batch, 10, 16] from primary capsules [8, 1152, batch]."""
    *_, poses = (poses for _, poses in iterate(primary, vote_matrices, iterations, softmax_over))
    return poses.permute(2, 0, 1).contiguous()


def iterate(
    primary: Tensor, vote_matrices: Tensor, iterations: int, softmax_over: SoftmaxOver
) -> Iterator[tuple[Tensor, Tensor]]:
    """Each iteration's couplings [10, 1152, batch] and poses [10, 16, batch]."""
    matrices = vote_matrices.permute(MATRIX_ORDER).flatten(2).contiguous()
    shape, axis = (len(matrices), *primary.shape[1:]), 0 if softmax_over == "parents" else 1
    totals = matrices.flatten(0, 1) @ primary.flatten(0, 1) / shape[axis]  # the couplings start equal
    poses = squash_columns(totals.unflatten(0, matrices.shape[:2]), axis=1)
    yield primary.new_full((), 1 / shape[axis]).expand(shape), poses
    pose_sum = torch.zeros_like(poses)
    for _ in range(iterations - 1):
        pose_sum = pose_sum + poses  # agreement is linear, so the logits are the agreement with this sum
        couplings = _Agreement.apply(primary, matrices, pose_sum).softmax(axis)
        poses = squash_columns(_Totals.apply(primary, matrices, couplings), axis=1)
        yield couplings, poses


class _Totals(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, primary: Tensor, matrices: Tensor, couplings: Tensor) -> Tensor:
        ctx.save_for_backward(primary, matrices, couplings)
        totals, work = primary.new_empty(*matrices.shape[:2], primary.shape[2]), torch.empty_like(primary)
        for parent, matrix in enumerate(matrices):
            torch.mm(
                matrix, torch.mul(primary, couplings[parent], out=work).flatten(0, 1), out=totals[parent]
            )
        return totals

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_totals: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        primary, matrices, couplings = ctx.saved_tensors
        d_couplings = torch.empty_like(couplings)
        return *_gradients(primary, matrices, couplings, d_totals, d_shares=d_couplings), d_couplings


class _Agreement(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, primary: Tensor, matrices: Tensor, poses: Tensor) -> Tensor:
        ctx.save_for_backward(primary, matrices, poses)
        agreement, work = primary.new_empty(len(matrices), *primary.shape[1:]), torch.empty_like(primary)
        for parent, matrix in enumerate(matrices):
            torch.mm(matrix.T, poses[parent], out=work.flatten(0, 1))
            torch.sum(work.mul_(primary), dim=0, out=agreement[parent])
        return agreement

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_agreement: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        primary, matrices, poses = ctx.saved_tensors
        d_poses = poses.new_empty(poses.shape)
        return *_gradients(primary, matrices, d_agreement, poses, d_poses=d_poses), d_poses


def _gradients(
    primary: Tensor,
    matrices: Tensor,
    shares: Tensor,
    poses: Tensor,
    d_shares: Tensor | None = None,
    d_poses: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    """The gradients of Σ_ij shares_ij (W_ij u_i) · poses_j by u and by W. Fills in the others if given."""
    d_primary, d_matrices, work = (
        torch.zeros_like(primary),
        torch.empty_like(matrices),
        torch.empty_like(primary),
    )
    flat = work.flatten(0, 1)
    for parent, matrix in enumerate(matrices):
        torch.mm(matrix.T, poses[parent], out=flat)
        d_primary.addcmul_(work, shares[parent])
        if d_shares is not None:
            torch.sum(work.mul_(primary), dim=0, out=d_shares[parent])
        torch.mul(primary, shares[parent], out=work)
        torch.mm(poses[parent], flat.T, out=d_matrices[parent])
        if d_poses is not None:
            torch.mm(matrix, flat, out=d_poses[parent])
    return d_primary, d_matrices
