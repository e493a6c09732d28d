"""The Routing page. The browser gets every iteration at once, so nothing on it waits for the server."""

from functools import lru_cache

from streamlit.delta_generator import DeltaGenerator

from capsnet_core.analysis.reading import Reading
from capsnet_core.analysis.routing import coupling_entropy, strongest_first, vote_plane
from capsnet_core.model.config import PATCH, STRIDE
from capsnet_core.model.network import CapsNet

from ..components.kit import Constants, component
from .routing_story import credit_sparsity, tell


def show(model: CapsNet, reading: Reading, below: DeltaGenerator) -> None:
    component("routing", payload(model, reading), vote_matrices(model))


def payload(model: CapsNet, reading: Reading) -> dict[str, object]:
    """What components/routing/routing.js needs of one digit. The worked update's inputs stay float32."""
    trace, plane = reading.trace, vote_plane(reading.trace)
    return {
        "names": model.record.class_names,
        "grid": model.config.grid,
        "patch": PATCH,
        "stride": STRIDE,
        "image": reading.image[0].half(),
        "winner": reading.digit,
        "order": strongest_first(trace)[0],
        "primary": trace.primary[0],
        "laterLogits": trace.logits[0, 1:],  # the first are all zero
        "poses": trace.poses[0],
        "entropy": coupling_entropy(trace)[0],
        "plane": {"votes": plane.votes[0].half(), "totals": plane.totals[0], "shown": plane.shown[0]},
        "story": tell(trace, model.record.class_names),
        "credit": credit_sparsity(model.record),
    }


@lru_cache(maxsize=2)
def vote_matrices(model: CapsNet) -> Constants:
    """With these, sent once, the browser works out any vote: the votes themselves are 0.7 MB a digit."""
    return Constants({"matrices": model.vote_matrices.half()})
