"""Both convolutions as matrix products, with the backward pass written out. See `winograd` for the maths.

Arrays are laid out [row, column, batch, channel], so that every transform is one matrix product too. The
work goes a slab at a time (one row, or one column of points), small enough to stay in the cache.
"""

from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from ..model.config import KERNEL, PATCH, STRIDE
from .scratch import scratch
from .winograd import MOST_OUTPUTS, transforms

TAP_ORDER = (3, 2, 1, 0)  # the primary weights as [column, row, in, out]


def convolve(images: Tensor, first: torch.nn.Conv2d, primary: torch.nn.Conv2d) -> Tensor:
    """primary(relu(first(images))), laid out [6, 6, batch, 256].

    The transforms give at most 6x6 outputs, so a larger image is cut into tiles that overlap.
    """
    whole = (images.shape[-1] - PATCH) // STRIDE + 1
    grid = max(outputs for outputs in range(1, MOST_OUTPUTS + 1) if whole % outputs == 0)
    side, step = STRIDE * (grid - 1) + PATCH, STRIDE * grid
    tiles = images.unfold(2, side, step).unfold(3, side, step).permute(2, 3, 0, 1, 4, 5)  # [1, 1, batch, ...]
    assert first.bias is not None and primary.bias is not None
    filters = torch.cat([first.weight.flatten(1), first.bias[:, None]], dim=1)
    taps = primary.weight.permute(TAP_ORDER).contiguous()
    maps = _Convolutions.apply(_patches(tiles.flatten(0, 2), grid), filters, taps, grid) + primary.bias
    return maps.unflatten(2, tiles.shape[:3]).permute(2, 0, 3, 1, 4, 5).flatten(2, 3).flatten(0, 1)


def _patches(images: Tensor, grid: int) -> Tensor:
    """[19 rows, 82, 19 columns x batch]: the pixels under each filter, and a 1 for its bias.

    The first convolution's 20th row and column are left out: no primary capsule sees them.
    """
    size = STRIDE * (grid - 1) + KERNEL
    windows = images[:, 0].permute(1, 2, 0).contiguous().unfold(0, KERNEL, 1).unfold(1, KERNEL, 1)
    patches = scratch(images, size, KERNEL**2 + 1, size, len(images))
    patches[:, :-1].unflatten(1, (KERNEL, KERNEL)).copy_(windows[:size, :size].permute(0, 3, 4, 1, 2))
    patches[:, -1] = 1
    return patches.flatten(2)


def _along(matrix: Tensor, array: Tensor, out: Tensor | None = None) -> Tensor:
    """Apply a matrix along an array's first axis."""
    product = torch.mm(matrix, array.flatten(1), out=None if out is None else out.flatten(1))
    return product.unflatten(1, array.shape[1:])


class _Convolutions(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, patches: Tensor, filters: Tensor, taps: Tensor, grid: int) -> Tensor:
        spread_samples, spread_taps, collect = transforms(grid, taps.dtype)
        size, (channels, outputs) = len(patches), taps.shape[2:]
        batch = patches.shape[2] // size

        features = scratch(taps, size, size, batch, channels)
        half_spread = scratch(taps, *features.shape)
        for row in range(size):
            torch.mm(patches[row].T, filters.T, out=features[row].flatten(0, 1)).relu_()
            _along(spread_samples, features[row], out=half_spread[row])

        half_taps = _along(spread_taps, taps, out=scratch(taps, size, *taps.shape[1:]))
        half_collected = scratch(taps, size, grid, batch, outputs)
        samples, weights, products = _slabs(taps, size, batch)
        for column in range(size):
            _along(spread_samples, half_spread[:, column], out=samples)
            _along(spread_taps, half_taps[column], out=weights)
            _along(collect, torch.bmm(samples, weights, out=products), out=half_collected[column])

        ctx.save_for_backward(patches, features, half_spread, half_taps)
        return _along(collect, half_collected).transpose(0, 1)

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_maps: Tensor) -> tuple[None, Tensor, Tensor, None]:
        patches, features, half_spread, half_taps = ctx.saved_tensors
        spread_samples, spread_taps, collect = transforms(len(d_maps), d_maps.dtype)
        size, _, batch, channels = features.shape

        d_half_collected = _along(
            collect.T, d_maps.transpose(0, 1), out=scratch(d_maps, size, *d_maps.shape[1:])
        )
        d_half_spread, d_half_taps = scratch(d_maps, *features.shape), scratch(d_maps, *half_taps.shape)
        samples, weights, d_products = _slabs(half_taps, size, batch)
        for column in range(size):
            _along(collect.T, d_half_collected[column], out=d_products)
            _along(spread_samples, half_spread[:, column], out=samples)
            d_weights = torch.bmm(samples.mT, d_products, out=weights)
            _along(spread_taps.T, d_weights, out=d_half_taps[column])
            _along(spread_taps, half_taps[column], out=weights)
            d_samples = torch.bmm(d_products, weights.mT, out=samples)
            _along(spread_samples.T, d_samples, out=d_half_spread[:, column])

        d_filters = patches.new_zeros(patches.shape[1], channels)
        for row in range(size):
            d_features = _along(spread_samples.T, d_half_spread[row], out=samples)
            torch.ops.aten.threshold_backward(d_features, features[row], 0, grad_input=d_features)
            d_filters.addmm_(patches[row], d_features.flatten(0, 1))
        return None, d_filters.T, _along(spread_taps.T, d_half_taps), None


def _slabs(taps: Tensor, size: int, batch: int) -> tuple[Tensor, Tensor, Tensor]:
    """Room for one column of points: their samples, their weights and the products of the two."""
    channels, outputs = taps.shape[2:]
    shapes = (size, batch, channels), (size, channels, outputs), (size, batch, outputs)
    samples, weights, products = (taps.new_empty(shape) for shape in shapes)
    return samples, weights, products
