"""The Digit page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from capsnet_core.analysis.reading import Reading
from capsnet_core.model.network import CapsNet


def show(model: CapsNet, reading: Reading, below: DeltaGenerator) -> None:
    st.text(f"The longest capsule has length {reading.lengths.max():.2f}.")
