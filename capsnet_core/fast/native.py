"""The compiled kernels of `kernels/`, if the install could build them and this processor can run them."""

import ctypes
from functools import cache
from importlib.util import find_spec

import torch
from torch import Tensor, nn


def build() -> str | None:
    """The instruction set of the kernels in use: "avx512", "avx2", or None where PyTorch does their work."""
    name = torch.backends.cpu.get_cpu_capability().lower()
    return name if _library(name) else None


def takes(*arrays: Tensor) -> bool:
    """Another subclass of Tensor may have no memory behind it, like those that PyTorch's tracers use."""
    plain = all(type(one) in (Tensor, nn.Parameter) and one.is_cpu for one in arrays)
    return plain and all(one.dtype == torch.float32 and one.numel() for one in arrays) and bool(build())


def call(kernel: str, *arguments: Tensor | int | None) -> None:
    """A kernel trusts its sizes and pointers, so the caller checks every shape."""
    getattr(_library(build()), kernel)(*map(_to_c, (torch.get_num_threads(), *arguments)))


def _to_c(value: Tensor | int | None) -> ctypes.c_void_p | ctypes.c_int64:
    if isinstance(value, int):
        return ctypes.c_int64(value)
    return ctypes.c_void_p(None if value is None else value.data_ptr())


@cache
def _library(name: str) -> ctypes.CDLL | None:
    found = find_spec(f"{__package__}._kernels_{name}")
    return ctypes.CDLL(found.origin) if found else None
