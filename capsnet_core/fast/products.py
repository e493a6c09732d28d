"""Matrix products into memory that the caller provides."""

import torch
from torch import Tensor

from . import native


def multiply(left: Tensor, right: Tensor, out: Tensor, add: bool = False) -> Tensor:
    """Set `out` to `left @ right`, or add that to it. All are matrices, or all stacks of as many."""
    stacks = [one if one.dim() == 3 else one[None] for one in (left, right, out)]
    (count, rows, depth), columns = stacks[0].shape, right.shape[-1]
    fits = [one.shape for one in stacks[1:]] == [(count, depth, columns), (count, rows, columns)]
    if fits and out.stride(-1) == 1 and native.takes(*stacks):
        strides = (stride for one in stacks for stride in one.stride())
        native.call("multiply", count, rows, depth, columns, add, *stacks, *strides)
    else:
        (torch.addmm if out.dim() == 2 else torch.baddbmm)(out, left, right, beta=int(add), out=out)
    return out
