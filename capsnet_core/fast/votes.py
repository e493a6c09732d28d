"""Sums over the votes û = W u, without building the votes (94 MB for a batch of 128).

Routing uses them in two ways, and both can be bracketed so that W meets a matrix product:

    totals     Σ_i c_ij (W_ij u_i)  =  Σ_i W_ij (c_ij u_i)
    agreement  (W_ij u_i) · v_j     =  u_i · (W_ijᵀ v_j)

Both are derivatives of one sum, Σ_ij shares_ij (W_ij u_i) · poses_j, and so are their gradients. Every array
is contiguous, and the batch is the last axis:

    primary [1152, 8, batch]     matrices [1152, 8, 10, 16]
    shares  [1152, 10, batch]    poses    [10, 16, batch]

Without the compiled kernels, the work goes one parent at a time, to stay in the cache.
"""

import torch
from torch import Tensor

from . import native

LANES = 16  # the kernels take a batch that is a multiple of this
GROUP = 32  # children whose votes a kernel adds up at a time


def totals(primary: Tensor, matrices: Tensor, shares: Tensor) -> Tensor:
    """[10, 16, batch]: each parent's votes, weighted by the shares and added up."""
    shape = (*matrices.shape[2:], primary.shape[2])
    if sizes := _kernel_sizes(primary, matrices, shares=shares):
        by_group = primary.new_empty(-(-len(primary) // GROUP), *shape)
        native.call("totals", *sizes, GROUP, primary, matrices, shares, by_group)
        return by_group.sum(dim=0)
    result, work = primary.new_empty(shape), torch.empty_like(primary)
    for parent, matrix in enumerate(_by_parent(matrices)):
        torch.mul(primary, shares[:, parent, None], out=work)
        torch.mm(matrix.T, work.flatten(0, 1), out=result[parent])
    return result


def agreement(primary: Tensor, matrices: Tensor, poses: Tensor) -> Tensor:
    """[1152, 10, batch]: each vote's dot product with its parent's pose."""
    result = primary.new_empty(len(primary), *poses.shape[::2])
    if sizes := _kernel_sizes(primary, matrices, poses=poses):
        native.call("pull_back", *sizes, primary, matrices, None, poses, result, None)
        return result
    work = torch.empty_like(primary)
    for parent, matrix in enumerate(_by_parent(matrices)):
        torch.mm(matrix, poses[parent], out=work.flatten(0, 1))
        result[:, parent] = work.mul_(primary).sum(dim=1)
    return result


def gradients(
    primary: Tensor, matrices: Tensor, shares: Tensor, poses: Tensor, by_shares: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """The one sum's derivatives by the primary capsules, by the matrices, and by the shares or the poses."""
    d_primary, d_matrices = torch.empty_like(primary), torch.empty_like(matrices)
    third = torch.empty_like(shares if by_shares else poses)
    if sizes := _kernel_sizes(primary, matrices, shares, poses):
        d_shares = third if by_shares else None
        native.call("pull_back", *sizes, primary, matrices, shares, poses, d_shares, d_primary)
        native.call("outer_products", *sizes, primary, shares, poses.mT.contiguous(), d_matrices)
        return d_primary, d_matrices, third if by_shares else totals(primary, matrices, shares)
    d_primary.zero_()
    work = torch.empty_like(primary)
    flat = work.flatten(0, 1)
    for parent, (matrix, d_matrix) in enumerate(
        zip(_by_parent(matrices), _by_parent(d_matrices), strict=True)
    ):
        torch.mm(matrix, poses[parent], out=flat)
        d_primary.addcmul_(work, shares[:, parent, None])
        if by_shares:
            third[:, parent] = work.mul_(primary).sum(dim=1)
        torch.mul(primary, shares[:, parent, None], out=work)
        torch.mm(flat, poses[parent].T, out=d_matrix)
        if not by_shares:
            torch.mm(matrix.T, flat, out=third[parent])
    return d_primary, d_matrices, third


def _by_parent(matrices: Tensor) -> Tensor:
    """A view [10, 1152 x 8, 16]."""
    return matrices.flatten(0, 1).transpose(0, 1)


def _kernel_sizes(
    primary: Tensor, matrices: Tensor, shares: Tensor | None = None, poses: Tensor | None = None
) -> tuple[int, int, int] | None:
    """Parents, children and batch, if the arrays are just as the kernels read them."""
    parents, (children, _, batch) = matrices.shape[2], primary.shape
    shapes = (
        (children, 8, batch),
        (children, 8, parents, 16),
        (children, parents, batch),
        (parents, 16, batch),
    )
    fits = all(
        array is None or (array.shape == shape and array.is_contiguous() and native.takes(array))
        for array, shape in zip((primary, matrices, shares, poses), shapes, strict=True)
    )
    return (parents, children, batch) if fits and batch % LANES == 0 else None
