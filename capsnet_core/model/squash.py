"""The non-linearity of a capsule."""

import torch
from torch import Tensor


def squash(vectors: Tensor) -> Tensor:
    """Keep each vector's direction, and bring its length n to n² / (1 + n²). Equation 1:

        v = |s|² / (1 + |s|²) · s / |s|

    Cancelling one |s| leaves nothing to divide by zero, so no epsilon is needed.
    """
    length = torch.linalg.vector_norm(vectors, dim=-1, keepdim=True)
    return vectors * (length / (1 + length**2))
