"""What the Routing figure is given: every iteration at once. N is the number of children."""

from dataclasses import dataclass, field, replace

import torch
from torch import Tensor

from ...analysis.routing.intervention import NO_VERDICT, Intervention, intervene, verdicts
from ...analysis.routing.measures import coupling_entropy, primary_lengths, shares_out, vote_plane
from ...analysis.scoring.examples import examples
from ...analysis.scoring.reading import Reading
from ...model.config import PATCH, STRIDE, Config
from ...model.network import CapsNet
from ...model.trace import LayerTrace
from ..packing import Payload
from .findings import describe, on_this_digit
from .story import PAPER, Nouns, conclude, credit_sparsity, tell
from .view import MOST_ITERATIONS


@dataclass(frozen=True)
class Plane:
    votes: Tensor  # [10, N, 2]
    totals: Tensor  # [10, R, 2]
    shown: Tensor  # [10]


@dataclass(frozen=True)
class Outcome:
    verdict: int | None
    lengths: Tensor  # [10]
    reconstruction: Tensor  # [28, 28]


@dataclass(frozen=True)
class Introduction:
    name: str
    words: str


@dataclass(frozen=True)
class Routed(Payload):
    figure = "routing"

    winner: int
    order: Tensor  # [N], the longest child first
    former_strengths: Tensor  # [N], their lengths before any was silenced
    silenced: Tensor  # [N]
    couplings: Tensor  # [R, N, 10], as the trace holds them
    even: float  # a coupling that shows no preference
    poses: Tensor  # [R, 10, 16]
    entropy: Tensor | None  # [R, N], if each child's couplings sum to 1
    plane: Plane
    story: list[str]
    conclusion: str
    votes: Tensor | None = None  # [N, 10, 16], unless the layer's matrices are given
    primary: Tensor | None = None  # [N, 8], the children
    image: Tensor | None = None  # [28, 28], if the children are primary capsules
    silenced_places: list[int] = field(default_factory=list)
    before: Outcome | None = None
    after: Outcome | None = None
    finding: str | None = None  # what an intervention did, if there is one
    introduction: Introduction | None = None
    subjects: dict[str, str] = field(default_factory=dict)  # what each measurement must be of


@dataclass(frozen=True)
class RoutedLayer:
    names: tuple[str, ...]
    nouns: Nouns
    rule: str  # the routing's name
    as_the_paper: bool  # whether that is Procedure 1
    trained_steps: int
    most_steps: int = MOST_ITERATIONS
    grid: int = 0  # rows of primary capsules, if the children are those
    patch: int = PATCH
    stride: int = STRIDE
    matrices: Tensor | None = None  # sent once, they give any vote: the votes are 0.7 MB a digit
    credit: str | None = None
    test_digits: int = 0


def layer_payload(layer: LayerTrace, strengths: Tensor, names: tuple[str, ...], nouns: Nouns) -> Routed:
    """Of any capsule layer's trace of one input, and its children's lengths."""
    plane, by_child = vote_plane(layer), shares_out(layer)
    return Routed(
        winner=int(layer.lengths[0, -1].argmax()),
        order=strengths.argsort(descending=True, stable=True).int(),
        former_strengths=strengths,
        silenced=torch.zeros_like(strengths, dtype=torch.bool),
        couplings=layer.couplings[0],
        even=1 / len(names) if by_child else float(layer.couplings[0, 0].mean()),
        poses=layer.poses[0],
        entropy=coupling_entropy(layer)[0] if by_child else None,
        plane=Plane(plane.votes[0].half(), plane.totals[0], plane.shown[0]),
        story=tell(layer, names, nouns),
        conclusion=conclude(layer, names, nouns),
    )


def intervened(model: CapsNet, before: Reading, change: Intervention) -> Reading:
    return intervene(model, before, change) if describe(change) else before


def routing_payload(
    config: Config, names: tuple[str, ...], before: Reading, after: Reading, change: Intervention
) -> Routed:
    """Of a network's last capsule layer. `after` is the reading with the change, if there is one."""
    *earlier, layer = after.trace.layers
    children = earlier[-1].poses[0, -1] if earlier else after.trace.primary[0]
    routed = replace(layer_payload(layer, children.norm(dim=-1), names, _nouns(config)), primary=children)
    if earlier:
        return routed
    strengths = primary_lengths(before.trace.primary)[0]
    silenced = change.silence(config, before.trace.primary)[0]
    share = float(strengths[silenced].sum() / strengths.sum())
    return replace(
        routed,
        image=after.image.mean(dim=0).half(),
        former_strengths=strengths,
        silenced=silenced,
        silenced_places=[row * config.grid + column for row, column in change.places],
        before=_outcome(before),
        after=_outcome(after),
        finding=on_this_digit(before.lengths, after.lengths, share, names) if describe(change) else None,
    )


def routed_layer(model: CapsNet) -> RoutedLayer:
    config = model.config
    return RoutedLayer(
        names=model.record.class_names,
        nouns=_nouns(config),
        rule=config.routing,
        as_the_paper=(config.routing, config.softmax_over) == ("dynamic", "parents"),
        trained_steps=config.iterations,
        grid=0 if config.hidden else config.grid,
        matrices=model.vote_matrices.half().cpu(),
        credit=credit_sparsity(model.record),
        test_digits=len(examples(model).digits.labels),
    )


def _nouns(config: Config) -> Nouns:
    return replace(PAPER, child="hidden capsule") if config.hidden else PAPER


def _outcome(reading: Reading) -> Outcome:
    verdict = None if verdicts(reading.lengths) == NO_VERDICT else reading.digit
    return Outcome(verdict, reading.lengths, reading.reconstruction.mean(dim=0).half())
