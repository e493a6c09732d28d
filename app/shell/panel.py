"""The input panel: a canvas, a test digit, a picture or the camera, and the verdict."""

from dataclasses import replace

from capsnet_core.analysis.scoring.reading import Reading
from capsnet_core.figures.panel.payload import Panel, inputs, stages, verdict

from ..session.visit import Visit, label_of
from .components import Constants, show


def input_panel(visit: Visit, reading: Reading | None) -> None:
    network, choice, picture = visit.network(), visit.choice, visit.picture
    label = label_of(choice, network.examples.digits)
    name, test = (None, None) if label is None else (network.examples.names[label], choice.test)

    def constants() -> Constants:
        found = stages(picture.name, picture.digits) if picture else None
        return Constants(replace(network.once(inputs), picture=found))

    panel = Panel(verdict(reading, network.record.class_names, name, test) if reading else None)
    show(visit, panel, visit.kept("panel", (network, picture), constants))
