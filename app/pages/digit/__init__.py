"""The Digit page: the ten capsules, the reconstruction, and a map of the whole network."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from capsnet_core.analysis.scoring.reading import Reading
from capsnet_core.figures.digit.payload import architecture, layers_payload, lengths_payload
from capsnet_core.figures.standalone.readings import lengths_figure

from ...session.visit import Visit
from ...shell.components import packed, show
from ...shell.frame import frame
from ...shell.page import Page


def figures(visit: Visit, reading: Reading, below: DeltaGenerator) -> None:
    network = visit.network()
    show(visit, lengths_payload(network.record, reading))
    with below:
        show(visit, network.run(layers_payload, reading), network.once(packed(architecture)))


PAGE = Page(
    partial(frame, figures), figure=lambda visit, reading: visit.network().run(lengths_figure, reading)
)
