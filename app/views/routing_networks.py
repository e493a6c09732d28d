"""The Routing page's switch to the network that was trained with the paper's loss."""

import streamlit as st

from capsnet_core import CapsNetError
from capsnet_core.analysis.reading import Reading
from capsnet_core.model.network import CapsNet

from ..network import read_in_turn, shared_model, shipped_model
from ..notice import notice

MAIN, PAPER_LOSS = "The main one", "A smaller one, with the paper's loss"


def choose_model() -> CapsNet:
    if st.radio("Network on this page", (MAIN, PAPER_LOSS), key="network", persist_state="session") != MAIN:
        try:
            return shipped_model("paper-loss")
        except CapsNetError as error:
            notice(f"{error} This is the main network.")
    return shared_model()


def introduce(model: CapsNet, reading: Reading) -> dict[str, str] | None:
    """Unless this is the main network: what it is, and how the two route this digit."""
    main = shared_model()
    if model is main:
        return None
    counts = [sum(weight.numel() for weight in one.parameters()) / 1e6 for one in (model, main)]
    size = "smaller" if counts[0] < counts[1] else "small"
    return {
        "name": f"A {size} network, trained with the paper's loss.",
        "words": (
            f"It has {counts[0]:.1f} million weights to the main one's {counts[1]:.1f}, so the loss is not "
            f"the only difference. Left alone, its couplings on this digit end {_span(reading)}, and the "
            f"main one's {_span(read_in_turn(main, reading.image))}. "
            f"Uniform is {1 / model.config.classes:.2f}."
        ),
    }


def _span(reading: Reading) -> str:
    couplings = reading.trace.couplings[0, -1]
    return f"between {couplings.min():.2f} and {couplings.max():.2f}"
