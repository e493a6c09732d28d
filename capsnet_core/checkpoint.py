"""Checkpoints: float16 weights in a safetensors file, with the config and the record as metadata.

docs/formats.md describes the format.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple
from importlib.resources import files
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError, safe_open

from .devices import choose_device
from .errors import CapsNetError
from .fast.network import FastCapsNet
from .files import write_whole
from .model.config import PATCH, Config
from .model.network import CapsNet
from .model.record import Record

FORMAT_VERSION = 1
LARGEST_SIZE = 4096  # of any one number in a config
MOST_ITERATIONS = 100


def shipped(name: str = "mnist") -> Path:
    return Path(str(files("capsnet_checkpoints"))) / f"{name}.safetensors"


def load(path: str | os.PathLike[str] | None = None, device: str | torch.device | None = None) -> CapsNet:
    """A trained network in eval mode: by default the shipped one, on the best device here."""
    path = shipped() if path is None else Path(path)
    device = choose_device(device)
    with open_tensors(path, "checkpoint") as file:
        config, record = _read_metadata(path, file.metadata() or {})
        with torch.device("meta"):  # no memory is taken until the file is known to match its config
            model = FastCapsNet(config)
        shapes = {name: list(weight.shape) for name, weight in model.state_dict().items()}
        found = {name: file.get_slice(name).get_shape() for name in file.keys()}  # noqa: SIM118
        for name in sorted(shapes.keys() | found.keys()):
            if shapes.get(name) != found.get(name):
                raise CapsNetError(
                    f"The checkpoint {path.name} is damaged: '{name}' does not fit its config."
                )
        weights = {name: file.get_tensor(name).to(torch.float32, copy=True) for name in shapes}
    for name, weight in weights.items():
        if not weight.isfinite().all():
            raise CapsNetError(f"The checkpoint {path.name} is damaged: '{name}' holds NaN or infinity.")
    model.load_state_dict(weights, assign=True)
    model.record = record
    return model.to(device).eval()


def save(model: CapsNet, path: Path) -> None:
    weights = {
        name: weight.to("cpu", torch.float16).contiguous() for name, weight in model.state_dict().items()
    }
    metadata = {
        "format_version": str(FORMAT_VERSION),
        "config": json.dumps(asdict(model.config)),
        "record": json.dumps(asdict(model.record)),
    }
    write_whole(path, safetensors.torch.save(weights, metadata))


@contextmanager
def open_tensors(path: Path, what: str) -> Iterator[Any]:
    """Open a safetensors file, turning whatever is wrong with it into a sentence."""
    if not path.is_file():
        raise CapsNetError(f"There is no {what} at {path}.")
    try:
        with safe_open(path, framework="pt") as file:
            yield file
    except (SafetensorError, OSError) as error:
        raise CapsNetError(
            f"The {what} {path.name} cannot be read: it is damaged, cut short or not a safetensors file."
        ) from error


def _read_metadata(path: Path, metadata: dict[str, str]) -> tuple[Config, Record]:
    if "cnn_format_version" in metadata:
        raise CapsNetError(f"{path.name} holds the ordinary CNN used for comparison, not a capsule network.")
    version = metadata.get("format_version", "")
    if not version.isdecimal():
        raise CapsNetError(f"{path.name} is not a CapsNet Explorer checkpoint: it has no format version.")
    if version != str(FORMAT_VERSION):
        raise CapsNetError(
            f"The checkpoint {path.name} has format {version[:9]}, and this release reads format "
            f"{FORMAT_VERSION}: upgrade CapsNet Explorer."
        )
    try:
        config = TypeAdapter(Config).validate_json(metadata.get("config", ""))
        record = TypeAdapter(Record).validate_json(metadata.get("record", ""))
    except ValidationError as error:
        raise CapsNetError(f"The checkpoint {path.name} is damaged: its metadata cannot be read.") from error
    *sizes, widths = astuple(config)
    if (
        not all(1 <= size <= LARGEST_SIZE for size in (*sizes, *widths))
        or config.image_size < PATCH
        or config.iterations > MOST_ITERATIONS
        or len(record.class_names) != config.classes
    ):
        raise CapsNetError(f"The checkpoint {path.name} is damaged: its config asks for impossible sizes.")
    return config, record
