"""An ordinary convolutional network to measure capsules against, and its file.

The file is float16 safetensors like a checkpoint, with the same record and a format version of its own.
"""

import json
import os
from dataclasses import asdict
from pathlib import Path

import safetensors.torch
import torch
from pydantic import TypeAdapter, ValidationError
from torch import nn

from .checkpoint import open_tensors, shipped
from .errors import CapsNetError
from .files import write_whole
from .model.record import Record

FORMAT_VERSION = 1


class CNN(nn.Sequential):
    """Images [B, 1, 28, 28] to logits [B, 10]. Max pooling discards position, which capsules aim to keep."""

    def __init__(self) -> None:
        super().__init__(
            nn.Conv2d(1, 32, 5, bias=False),
            nn.MaxPool2d(2),  # [B, 32, 12, 12]
            nn.BatchNorm2d(32),
            nn.ReLU(),
            nn.Conv2d(32, 32, 3, bias=False),  # [B, 32, 10, 10]
            nn.BatchNorm2d(32),
            nn.ReLU(),
            nn.Conv2d(32, 64, 3, bias=False),
            nn.MaxPool2d(2),  # [B, 64, 4, 4]
            nn.BatchNorm2d(64),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(1024, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(192, 10),
        )
        self.record = Record()
        for layer in self:
            if isinstance(layer, nn.Conv2d):  # channels last, in which a CPU pools several times faster
                layer.weight.data = layer.weight.data.to(memory_format=torch.channels_last)


def load_cnn(path: str | os.PathLike[str] | None = None) -> CNN:
    """A trained CNN on the CPU, in eval mode: by default the shipped one."""
    path, cnn = shipped("cnn") if path is None else Path(path), CNN()
    with open_tensors(path, "CNN") as file:
        metadata = file.metadata() or {}
        version = metadata.get("cnn_format_version")
        if version is None:
            raise CapsNetError(f"{path.name} does not hold CapsNet Explorer's CNN.")
        if version != str(FORMAT_VERSION):
            raise CapsNetError(
                f"The CNN {path.name} has format {version[:9]}, and this release reads format "
                f"{FORMAT_VERSION}: upgrade CapsNet Explorer."
            )
        weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    try:
        cnn.record = TypeAdapter(Record).validate_json(metadata.get("record", ""))
        cnn.load_state_dict(weights)
    except (ValidationError, RuntimeError) as error:
        raise CapsNetError(f"The CNN {path.name} is damaged: its record or weights do not fit.") from error
    if not all(weight.isfinite().all() for weight in cnn.state_dict().values()):
        raise CapsNetError(f"The CNN {path.name} is damaged: it holds NaN or infinity.")
    return cnn.eval()


def save_cnn(cnn: CNN, path: Path) -> None:
    weights = {
        name: (weight.half() if weight.is_floating_point() else weight).contiguous()
        for name, weight in cnn.state_dict().items()
    }
    metadata = {"cnn_format_version": str(FORMAT_VERSION), "record": json.dumps(asdict(cnn.record))}
    write_whole(path, safetensors.torch.save(weights, metadata))
