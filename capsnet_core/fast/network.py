"""The network of `model`, with the same weights and outputs, computed by the fastest route for the input."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.overrides import has_torch_function

from ..model.config import KERNEL
from ..model.network import CapsNet
from .convolutions import TAP_ORDER, convolve
from .routing import MATRIX_ORDER, route, squash_columns

CHUNK = 128  # images at a time on the CPU, so that memory does not grow with the batch
FEW = 8  # below this many images, transforming the weights costs more than it saves


class FastCapsNet(CapsNet):
    def forward(self, images: Tensor) -> Tensor:
        images = self.accept(images)
        chunks = images.split(CHUNK) if images.is_cpu else [images]
        return torch.cat([self.capsules(chunk)[1] for chunk in chunks])

    def capsules(self, images: Tensor) -> tuple[Tensor, Tensor]:
        # An accelerator has the memory bandwidth for the textbook form, which launches far fewer kernels.
        if not self._suits(images):
            return super().capsules(images)
        primary, config = self.primary_capsules(images), self.config
        poses = route(primary, self.vote_matrices, config.iterations, config.softmax_over)
        return primary, poses

    def primary_capsules(self, images: Tensor) -> Tensor:
        if not self._suits(images):
            return super().primary_capsules(images)
        config, maps = self.config, convolve(images, self.convolution, self.primary)  # [6, 6, B, 256]
        if config.primary_relu:
            maps = F.relu(maps)
        by_type = maps.unflatten(3, (config.primary_types, config.primary_size))
        columns = by_type.permute(3, 0, 1, 4, 2).flatten(0, 2).contiguous()  # [1152, 8, B], for routing
        return squash_columns(columns, axis=1).permute(2, 0, 1)

    def convolve_images(self, images: Tensor) -> Tensor:
        return _convolve_few(self.convolution, images)

    def convolve_primary(self, features: Tensor) -> Tensor:
        return _convolve_few(self.primary, features)

    def arrange_for_batches(self) -> None:
        """Store the two big weights in the order that `capsules` reads them, which saves copying them."""
        if self.device.type == "cpu":
            self.primary.weight = _stored_as(self.primary.weight, TAP_ORDER)
            self.vote_matrices = _stored_as(self.vote_matrices, MATRIX_ORDER)
        elif self.device.type == "cuda":
            for layer in (self.convolution, self.primary):
                layer.weight = _stored_as(layer.weight, (0, 2, 3, 1))  # channels last, for cuDNN

    def _suits(self, images: Tensor) -> bool:
        """The transforms need the CPU's true float32, and pass no gradient back to the pixels."""
        # A tracer sees neither the kernels nor the reuse of buffers, and would record something else.
        if torch.compiler.is_compiling() or torch.jit.is_tracing() or has_torch_function((images,)):
            return False
        exact = images.dtype in (torch.float32, torch.float64) and not torch.is_autocast_enabled("cpu")
        return images.is_cpu and exact and len(images) >= FEW and not images.requires_grad


def _convolve_few(layer: nn.Conv2d, maps: Tensor) -> Tensor:
    """A few images take one plain matrix product.

    oneDNN would first repack the weights, and set itself up again in each new thread, as the app's all are.
    """
    if not maps.is_cpu or not 0 < len(maps) < FEW:
        return layer(maps)
    stride = layer.stride[0]
    patches = maps.unfold(2, KERNEL, stride).unfold(3, KERNEL, stride).permute(0, 2, 3, 1, 4, 5)
    return F.linear(patches.flatten(3), layer.weight.flatten(1), layer.bias).permute(0, 3, 1, 2).contiguous()


def _stored_as(weight: Tensor, order: tuple[int, ...]) -> nn.Parameter:
    """The same values and shape, with the axes in this order in memory."""
    stored = torch.empty_permuted(weight.shape, order, dtype=weight.dtype, device=weight.device)
    return nn.Parameter(stored.copy_(weight.detach()))
