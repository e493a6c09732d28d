"""The frame of every page: the input panel beside the page's main figure, and room below."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from capsnet_core import CapsNetError
from capsnet_core.analysis.reading import Reading
from capsnet_core.model.network import CapsNet

from .notice import notice
from .panel import input_panel

# Called in the main column. Its third argument is the full width of the page, below.
View = Callable[[CapsNet, Reading, DeltaGenerator], None]


@st.fragment
def frame(view: View, choose_model: Callable[[], CapsNet]) -> None:
    """The panel and the view read with the same model. Whatever `choose_model` shows goes under the panel."""
    try:
        side, main = st.columns([1, 3.4], gap="medium")
        panel, below = side.container(), st.container()
        with side:
            model = choose_model()
        with panel:
            reading = input_panel(model)
        with main:
            if reading is None:
                st.caption(
                    "Draw a digit on the canvas, at any size. The figures appear here and follow the pen."
                )
            else:
                view(model, reading, below)
    except CapsNetError as error:
        notice(str(error))


@st.fragment
def whole(view: Callable[[], None]) -> None:
    """A page with no input panel."""
    try:
        view()
    except CapsNetError as error:
        notice(str(error))
