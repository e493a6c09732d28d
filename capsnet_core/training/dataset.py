"""The digits that train a network, and those held out to judge it. MNIST's test digits are in neither."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..data import Digits
from ..errors import CapsNetError
from ..ink.strokes import from_strokes
from .unipen import read_unipen

WRITERS_PER_HELD_OUT = 6  # one person's digits resemble each other, so whole writers are held out


@dataclass(frozen=True)
class Dataset:
    training: Digits
    validation: dict[str, Digits]  # by source: "mnist", "strokes"
    description: dict[str, Any]  # for the checkpoint's record


def load_dataset(folder: Path, strokes: Path | None, validation: int) -> Dataset:
    """Hold out the last `validation` digits of MNIST and, unless that is 0, every sixth pen writer."""
    pen = read_unipen(strokes) if strokes else []
    mnist = _load_mnist(folder)
    count = len(mnist.labels)
    if validation >= count:
        raise CapsNetError(f"Holding out {validation} of {count} digits leaves none to train on.")
    splits = {"mnist": _split(mnist, torch.arange(count) >= count - validation)}
    writers = sorted({digit.writer for digit in pen}, key=lambda writer: (len(writer), writer))
    held_writers = writers[WRITERS_PER_HELD_OUT - 1 :: WRITERS_PER_HELD_OUT] if validation else []
    if pen:
        pixels = (torch.stack([from_strokes(digit.strokes).image for digit in pen]) * 255).round().byte()
        rendered = Digits(pixels, torch.tensor([digit.label for digit in pen]))
        splits["strokes"] = _split(rendered, torch.tensor([digit.writer in held_writers for digit in pen]))

    training = join([kept for kept, _ in splits.values()])
    description = {
        "training": {source: len(kept.labels) for source, (kept, _) in splits.items()},
        "validation": {source: len(held.labels) for source, (_, held) in splits.items()},
        "validation_writers": held_writers,
        "labels_crc32": zlib.crc32(training.labels.byte().numpy().tobytes()),
    }
    return Dataset(
        training, {source: held for source, (_, held) in splits.items() if len(held.labels)}, description
    )


def join(parts: list[Digits]) -> Digits:
    return Digits(torch.cat([part.pixels for part in parts]), torch.cat([part.labels for part in parts]))


def _split(digits: Digits, held: Tensor) -> tuple[Digits, Digits]:
    return Digits(digits.pixels[~held], digits.labels[~held]), Digits(
        digits.pixels[held], digits.labels[held]
    )


def _load_mnist(folder: Path) -> Digits:
    from torchvision.datasets import MNIST  # takes seconds to import

    try:
        mnist = MNIST(str(folder), train=True, download=True)
    except (OSError, RuntimeError, ValueError, AssertionError, KeyError) as error:
        raise CapsNetError(
            f"MNIST could not be read from {folder / 'MNIST' / 'raw'}, nor downloaded there: "
            "check the folder and the connection, and delete any damaged file."
        ) from error
    if mnist.data.shape != (len(mnist.targets), 28, 28) or not (mnist.targets < 10).all():
        raise CapsNetError(f"The files in {folder} are not MNIST: one label, 0 to 9, for each 28x28 image.")
    return Digits(mnist.data[:, None], mnist.targets)
