"""Large buffers, reused. The system zeroes fresh memory page by page, which costs as much as our maths."""

import math
import weakref
from collections import deque

import numpy as np
import torch
from torch import Tensor

BLOCK = 48 * 2**20  # the largest buffer of a batch of 128
_spare: deque[np.ndarray] = deque(maxlen=8)


def scratch(like: Tensor, *shape: int) -> Tensor:
    """An uninitialised CPU tensor, whose memory is kept for the next once nothing refers to it."""
    size = math.prod(shape) * like.element_size()
    if not 0 < size <= BLOCK:
        return like.new_empty(shape)
    try:
        block = _spare.pop()
    except IndexError:
        block = np.empty(BLOCK + 64, dtype=np.uint8)
    start = -block.ctypes.data % 64  # vector instructions want whole cache lines
    lent = block[start : start + size]
    weakref.finalize(lent, _spare.append, block)
    return torch.from_numpy(lent).view(like.dtype).view(shape)
