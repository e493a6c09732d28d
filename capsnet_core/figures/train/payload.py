"""What the Train figures are given."""

from dataclasses import dataclass

from torch import Tensor

from ...model.record import Epoch
from ...training.journal import Progress
from ..packing import Payload


@dataclass(frozen=True)
class Run:
    key: str
    name: str
    state: str
    progress: Progress | None


@dataclass(frozen=True)
class Training(Payload):
    figure = "train"

    runs: list[Run]
    watched: str
    pictures: Tensor | None  # uint8 [N, 2, 28, 28], samples and their reconstructions
    remarks: list[str]
    validation: Epoch | None


@dataclass(frozen=True)
class Snapshots(Payload):
    """One image at M moments of a run."""

    figure = "train/development"

    steps: list[int]
    image: Tensor
    names: tuple[str, ...]
    uniform: float
    alike: bool  # whether the image is the reader's, and not one of the run's own
    reconstructions: Tensor  # [M, 28, 28]
    lengths: Tensor  # [M, R, 10]
    capsules: Tensor  # [M, 24]
    strengths: Tensor  # [M, 24]
    couplings: Tensor  # [M, 24, 10]
