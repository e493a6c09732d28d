"""The Pose page. The decoder goes to the browser once, so that a slider never waits for the server."""

from functools import lru_cache

from streamlit.delta_generator import DeltaGenerator
from torch import nn

from capsnet_core.analysis.pose import OFFSETS
from capsnet_core.analysis.reading import Reading
from capsnet_core.model.network import CapsNet

from ..components.kit import Constants, component


def show(model: CapsNet, reading: Reading, below: DeltaGenerator) -> None:
    data = {"image": reading.image[0], "poses": reading.trace.poses[0, -1], "verdict": reading.digit}
    component("pose", data, decoder_constants(model))


@lru_cache(maxsize=2)
def decoder_constants(model: CapsNet) -> Constants:
    """Weights are [input, output], as decoder.js wants them. Checkpoints are float16, so nothing is lost."""
    layers = [
        {"weights": layer.weight.T.half(), "biases": layer.bias}
        for layer in model.decoder
        if isinstance(layer, nn.Linear)
    ]
    return Constants({"layers": layers, "steps": OFFSETS, "names": model.record.class_names})
