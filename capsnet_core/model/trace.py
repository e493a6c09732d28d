"""Everything that one forward pass computed."""

from dataclasses import dataclass

from torch import Tensor


@dataclass(frozen=True)
class Trace:
    """B is the number of images and R of routing iterations. Sizes are the paper's."""

    features: Tensor  # [B, 256, 20, 20], the first convolution after its ReLU
    primary_totals: Tensor  # [B, 1152, 8], the primary capsules before squash
    primary: Tensor  # [B, 1152, 8], ordered by type, row, column
    votes: Tensor  # [B, 1152, 10, 16]
    logits: Tensor  # [B, R, 1152, 10], as each iteration found them, so the first are zero
    couplings: Tensor  # [B, R, 1152, 10]
    totals: Tensor  # [B, R, 10, 16], the digit capsules before squash
    poses: Tensor  # [B, R, 10, 16]

    @property
    def lengths(self) -> Tensor:
        """[B, R, 10]: how present each digit is. These are independent scores, and need not sum to 1."""
        return self.poses.norm(dim=-1)
