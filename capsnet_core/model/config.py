"""The shape of a capsule network. The defaults are the paper's (section 4)."""

from dataclasses import dataclass
from typing import Literal

KERNEL = 9  # both convolutions are 9x9
STRIDE = 2  # of the primary convolution
PATCH = 2 * KERNEL - 1  # primary capsule (r, c) sees the PATCH x PATCH pixels at (STRIDE r, STRIDE c)

SoftmaxOver = Literal["parents", "inputs"]


@dataclass(frozen=True)
class Config:
    image_size: int = 28
    channels: int = 256
    primary_types: int = 32
    primary_size: int = 8
    classes: int = 10
    pose_size: int = 16
    iterations: int = 3
    decoder_widths: tuple[int, int] = (512, 1024)

    # Two departures from the paper that published code often makes, for ablations and imported models.
    softmax_over: SoftmaxOver = "parents"
    primary_relu: bool = False  # before the primary squash

    @property
    def grid(self) -> int:
        """Rows, and columns, of primary capsules of each type."""
        return (self.image_size - PATCH) // STRIDE + 1

    @property
    def primary_capsules(self) -> int:
        return self.primary_types * self.grid**2
