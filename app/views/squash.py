"""The Squash page. It sends lengths once a digit, and every control then works in the browser."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from capsnet_core.analysis.reading import Reading
from capsnet_core.data import mnist_test
from capsnet_core.model.loss import ABSENT_MARGIN, ABSENT_WEIGHT, PRESENT_MARGIN
from capsnet_core.model.network import CapsNet

from ..components.kit import component


def show(model: CapsNet, reading: Reading, below: DeltaGenerator) -> None:
    trace, grid, names = reading.trace, model.config.grid, model.record.class_names
    data = {
        "primary": trace.primary_totals[0].norm(dim=-1).view(-1, grid, grid),  # lengths before squash
        "totals": trace.totals[0].norm(dim=-1),  # likewise, [iteration, class]
        "lengths": reading.lengths,
        "names": names,
        "verdict": reading.digit,
        "label": _label(names),
        "margins": {"present": PRESENT_MARGIN, "absent": ABSENT_MARGIN, "weight": ABSENT_WEIGHT},
    }
    component("squash", data)


def _label(names: tuple[str, ...]) -> int | None:
    """The input's true class, if it is a test digit and the network has a class of that name."""
    test = st.session_state.panel.selection.test
    name = None if test is None else str(int(mnist_test().labels[test]))
    return names.index(name) if name in names else None
