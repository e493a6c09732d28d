"""The network of the paper's figures 1 and 2. Shapes in the comments are for the default config."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..data import Digits
from ..errors import CapsNetError
from .config import KERNEL, STRIDE, Config
from .record import Record
from .routing import route
from .squash import squash
from .trace import Trace

VOTE_SCALE = 0.1  # the paper gives none


class CapsNet(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.record = Record()
        self.held_out: Digits | None = None  # images to explore it with, if it did not learn from MNIST
        self.convolution = nn.Conv2d(1, config.channels, KERNEL)
        self.primary = nn.Conv2d(config.channels, config.primary_types * config.primary_size, KERNEL, STRIDE)
        # W_ij of equation 2: a 16x8 matrix for each pair of primary capsule i and digit capsule j.
        self.vote_matrices = nn.Parameter(
            torch.empty(config.primary_capsules, config.classes, config.pose_size, config.primary_size)
        )
        nn.init.normal_(self.vote_matrices, std=VOTE_SCALE)
        narrow, wide = config.decoder_widths
        self.decoder = nn.Sequential(
            nn.Linear(config.classes * config.pose_size, narrow),
            nn.ReLU(),
            nn.Linear(narrow, wide),
            nn.ReLU(),
            nn.Linear(wide, config.image_size**2),
            nn.Sigmoid(),
        )

    @property
    def device(self) -> torch.device:
        return self.vote_matrices.device

    def forward(self, images: Tensor) -> Tensor:
        """Images [B, 1, 28, 28], bright ink on black in 0..1, to the digit capsules' poses [B, 10, 16]."""
        return self.capsules(self.accept(images))[1]

    def capsules(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """The primary capsules [B, 1152, 8] and the final poses: all that training needs of a pass."""
        trace = self.trace(images)
        return trace.primary, trace.poses[:, -1]

    def primary_capsules(self, images: Tensor) -> Tensor:
        """[B, 1152, 8], for a measurement that does its own routing or needs none."""
        return self.trace(images, iterations=1).primary

    def trace(self, images: Tensor, iterations: int | None = None, silence: Tensor | None = None) -> Trace:
        """Run the network and keep every step. `silence`, bool [1152], sets primary capsules to zero."""
        iterations = self.config.iterations if iterations is None else iterations
        if iterations < 1:
            raise CapsNetError(f"Routing needs at least one iteration, not {iterations}.")
        features = F.relu(self.convolve_images(self.accept(images)))  # [B, 256, 20, 20]
        primary_totals = self.group(self.convolve_primary(features))  # [B, 1152, 8]
        if self.config.primary_relu:
            primary_totals = F.relu(primary_totals)
        primary = squash(primary_totals)
        if silence is not None:
            primary = primary.masked_fill(self.accept_silence(silence)[:, None], 0)
        votes = torch.einsum("ijdp,bip->bijd", self.vote_matrices, primary)  # equation 2: û_j|i = W_ij u_i
        steps = route(votes, iterations, self.config.softmax_over)
        by_iteration = (torch.stack(values, dim=1) for values in zip(*steps, strict=True))
        return Trace(features, primary_totals, primary, votes, *by_iteration)

    def convolve_images(self, images: Tensor) -> Tensor:
        """[B, 1, 28, 28] to [B, 256, 20, 20]."""
        return self.convolution(images)

    def convolve_primary(self, features: Tensor) -> Tensor:
        """[B, 256, 20, 20] to [B, 256, 6, 6]: 94% of the network's arithmetic."""
        return self.primary(features)

    def group(self, maps: Tensor) -> Tensor:
        """[B, 256, 6, 6] to [B, 1152, 8]. A capsule is eight channels at one place, never eight places."""
        by_type = maps.unflatten(1, (self.config.primary_types, self.config.primary_size))
        return by_type.permute(0, 1, 3, 4, 2).flatten(1, 3)

    def decode(self, poses: Tensor, digits: Tensor) -> Tensor:
        """Draw images [B, 1, 28, 28] from poses [B, 16], each in the capsule of its digit [B]."""
        poses, digits = poses.to(self.vote_matrices), torch.as_tensor(digits, device=self.device)
        chosen = digits[:, None] == torch.arange(self.config.classes, device=self.device)
        masked = chosen[:, :, None] * poses[:, None, :]  # [B, 10, 16], zero but for one capsule
        return self.decoder(masked.flatten(1)).unflatten(1, (1, self.config.image_size, -1))

    def reconstruct(self, poses: Tensor, digits: Tensor | None = None) -> Tensor:
        """Decode one of the ten poses [B, 10, 16]: the longest, unless `digits` says which."""
        digits = poses.norm(dim=-1).argmax(dim=1) if digits is None else digits.to(poses.device)
        return self.decode(poses[torch.arange(len(poses), device=poses.device), digits], digits)

    def accept(self, images: Tensor) -> Tensor:
        """Check a caller's images and bring them to the network's device."""
        size = self.config.image_size
        if images.shape[1:] != (1, size, size) or not images.is_floating_point():
            raise CapsNetError(
                f"Images must be floats in 0..1 of shape [B, 1, {size}, {size}], "
                f"not {images.dtype} of shape {list(images.shape)}."
            )
        return images.to(self.vote_matrices)

    def accept_silence(self, silence: Tensor) -> Tensor:
        silence = torch.as_tensor(silence, device=self.device)
        if silence.shape != (self.config.primary_capsules,) or silence.dtype != torch.bool:
            raise CapsNetError(f"silence must be {self.config.primary_capsules} booleans, one per capsule.")
        return silence
