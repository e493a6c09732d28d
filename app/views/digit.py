"""The Digit page: the ten capsules, the reconstruction, and a map of the whole network."""

from functools import lru_cache

from streamlit.delta_generator import DeltaGenerator

from capsnet_core.analysis.decoding import hidden_layers
from capsnet_core.analysis.reading import Reading
from capsnet_core.model.config import PATCH, STRIDE
from capsnet_core.model.loss import ABSENT_MARGIN, PRESENT_MARGIN
from capsnet_core.model.network import CapsNet

from ..components.kit import Constants, component


def show(model: CapsNet, reading: Reading, below: DeltaGenerator) -> None:
    config, trace = model.config, reading.trace
    outcome = {
        "names": model.record.class_names,
        "digit": reading.digit,
        "lengths": reading.lengths,
        "poses": trace.poses[0, -1],
        "image": reading.image[0],
        "reconstruction": reading.reconstruction[0],
    }
    margins = {"absent": ABSENT_MARGIN, "present": PRESENT_MARGIN}
    component("digit", outcome | {"margins": margins, "pixelError": reading.pixel_error})
    layers = {
        "features": trace.features[0].half(),
        "primary": trace.primary[0].norm(dim=-1).view(config.primary_types, config.grid, config.grid),
        "couplings": trace.couplings[0, -1].half(),
        "hidden": hidden_layers(model, reading),
    }
    with below:
        component("digit/map", outcome | layers, _architecture(model))


@lru_cache(maxsize=2)
def _architecture(model: CapsNet) -> Constants:
    return Constants(
        {
            "filters": model.convolution.weight[:, 0],
            "patch": PATCH,
            "stride": STRIDE,
            "primarySize": model.config.primary_size,
            "iterations": model.config.iterations,
            "parameters": sum(weight.numel() for weight in model.parameters()),
        }
    )
