"""The Routing figure's two measurements on the test digits.

Each is an unseen figure that passes its progress and its result on, so that neither needs the main figure to
be sent or drawn again.
"""

from dataclasses import dataclass

from torch import Tensor

from ...analysis.routing.intervention import Intervention, measure_effect
from ...analysis.routing.patches import ON, exciting_patches
from ...analysis.scoring.evaluation import ALIVE, Progress
from ...analysis.scoring.examples import examples, labelled
from ...model.network import CapsNet
from ..packing import Payload
from .findings import on_the_test_digits


@dataclass(frozen=True)
class Measuring(Payload):
    subject: str
    share: float = 1
    text: str = ""


class MeasuringAccuracy(Measuring):
    figure = "routing/accuracy"


class MeasuringPatches(Measuring):
    figure = "routing/patches"


@dataclass(frozen=True)
class Accuracy:
    finding: str


@dataclass(frozen=True)
class Gallery:
    pixels: Tensor  # [1152, K, 17, 17]
    lengths: Tensor  # [1152, K]
    sources: Tensor
    labels: Tensor
    names: tuple[str, ...]
    share_on: Tensor  # [1152]
    on: float = ON
    alive: float = ALIVE


def accuracy(change: Intervention, model: CapsNet, progress: Progress) -> Accuracy:
    return Accuracy(on_the_test_digits(change, measure_effect(model, labelled(model), change, progress)))


def gallery(model: CapsNet, progress: Progress) -> Gallery:
    digits, names, _ = examples(model)
    found = exciting_patches(model, digits, progress=progress)
    labels = digits.labels[found.sources].short()
    return Gallery(found.pixels, found.lengths, found.sources, labels, names, found.share_on)
