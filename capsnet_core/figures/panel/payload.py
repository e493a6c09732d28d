"""What the input panel is given: the verdict, and the stages of any picture."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from ...analysis.scoring.examples import examples
from ...analysis.scoring.reading import Reading
from ...devices import describe_device, unusable_gpu
from ...ink.result import Ink
from ...ink.strokes import MOST_POINTS
from ...model.config import Config
from ...model.network import CapsNet
from ..packing import Payload


@dataclass(frozen=True)
class Verdict:
    image: Tensor  # [28, 28], as the network is given it
    name: str
    length: float
    doubt: str | None
    label: str | None
    test: int | None  # its index, if it is a test digit


@dataclass(frozen=True)
class Panel(Payload):
    figure = "panel"

    verdict: Verdict | None  # None for an empty canvas


@dataclass(frozen=True)
class FoundDigit:
    box: tuple[float, float, float, float]
    crop: np.ndarray
    image: Tensor


@dataclass(frozen=True)
class Stages:
    name: str
    original: np.ndarray
    ink: np.ndarray
    digits: list[FoundDigit]


@dataclass(frozen=True)
class Inputs:
    """What there is to choose from, and what will read it."""

    labels: Tensor  # of the test digits
    names: tuple[str, ...]  # of those labels
    device: str
    unusable_gpu: str | None
    departures: list[str]
    picture: Stages | None = None
    most_points: int = MOST_POINTS


def verdict(reading: Reading, names: tuple[str, ...], label: str | None, test: int | None) -> Verdict:
    digit = reading.digit
    return Verdict(reading.image[0], names[digit], float(reading.lengths[digit]), reading.doubt, label, test)


def stages(name: str, digits: list[Ink]) -> Stages:
    found = [FoundDigit(ink.box, ink.stages["crop"], ink.image[0]) for ink in digits]
    return Stages(name, digits[0].stages["original"], digits[0].stages["ink"], found)


def inputs(model: CapsNet) -> Inputs:
    digits, names, _ = examples(model)
    gpu = unusable_gpu() if model.device.type == "cpu" else None
    return Inputs(digits.labels.short(), names, describe_device(model.device), gpu, departures(model.config))


def departures(config: Config) -> list[str]:
    """Where a network computes something other than the paper's does."""
    made = {
        f"“{config.routing}” routing": config.routing != "dynamic",
        f"a hidden layer of {config.hidden} capsules": config.hidden > 0,
        "a softmax over the inputs": config.softmax_over == "inputs",
        "a ReLU before the primary squash": config.primary_relu,
    }
    return [departure for departure in made if made[departure]]
