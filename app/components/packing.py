"""Nested data with arrays in it, as one run of bytes. shared/unpack.js reads it.

The layout is the JSON's length (uint32), the JSON, then each array's bytes, all little-endian and
aligned to four bytes. In the JSON an array is {"$array": its type, "shape": [...], "offset": ...}.
"""

import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from torch import Tensor

ALIGNMENT = 4
NARROWED = {"float64": "float32", "int64": "int32", "bool": "uint8"}


def pack(data: Mapping[str, Any]) -> bytes:
    arrays = bytearray()

    def set_aside(value: Tensor | np.ndarray | np.generic | bytes) -> object:
        if isinstance(value, bytes):
            value = np.frombuffer(value, np.uint8)
        array = value.numpy(force=True) if isinstance(value, Tensor) else value
        if array.ndim == 0:
            return array.item()
        kind, offset = NARROWED.get(array.dtype.name, array.dtype.name), len(arrays)
        arrays.extend(array.astype(kind, copy=False).tobytes())
        arrays.extend(bytes(-len(arrays) % ALIGNMENT))
        return {"$array": kind, "shape": array.shape, "offset": offset}

    header = json.dumps(data, default=set_aside, allow_nan=False).encode()
    header += b" " * (-len(header) % ALIGNMENT)
    return struct.pack("<I", len(header)) + header + arrays
