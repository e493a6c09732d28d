"""The frame of every page: the input panel beside the page's main figure, and room below."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from capsnet_core import CapsNetError, load
from capsnet_core.analysis.reading import Reading, read
from capsnet_core.data import mnist_test_image
from capsnet_core.model.network import CapsNet

View = Callable[[CapsNet, Reading, DeltaGenerator], None]


@st.fragment
def frame(view: View) -> None:
    try:
        model = st.cache_resource(load)()
        panel, main = st.columns([1, 3.4], gap="medium")
        below = st.container()
        with panel:
            reading = read(model, mnist_test_image(int(st.query_params.get("test", 0))))
            st.text(f"Reads as {reading.digit}")
        with main:
            view(model, reading, below)
    except CapsNetError as error:
        st.error(str(error))
