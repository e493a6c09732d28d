"""The figures of one reading. Each opens on a given view, so that a host can save what is on its screen."""

from dataclasses import replace

from ...analysis.scoring.reading import Reading
from ...model.network import CapsNet
from ..digit.payload import lengths_payload
from ..pose.payload import PoseSurvey, decoder, pose_payload
from ..pose.view import PoseView
from ..routing.findings import describe
from ..routing.payload import intervened, routed_layer, routing_payload
from ..routing.view import RoutingView
from ..squash.payload import squash_payload
from ..squash.view import SquashView
from .figure import Figure


def lengths_figure(model: CapsNet, reading: Reading) -> Figure:
    return Figure("What does the network see?", lengths_payload(model.record, reading))


def routing_figure(model: CapsNet, reading: Reading, view: RoutingView) -> Figure:
    config, change = model.config, view.intervention(model.config)
    after = intervened(model, reading, change)
    data = routing_payload(config, model.record.class_names, reading, after, change)
    notes = [
        data.finding and f"This is with an intervention: {describe(change)}. {data.finding}",
        config.image_channels > 1
        and not config.hidden
        and "The image is shown in grey, as its channels' mean.",
    ]
    layer = replace(routed_layer(model), matrices=None)
    data = replace(data, votes=after.trace.votes[0])
    return Figure("How do the parts agree?", data, layer, view, " ".join(note for note in notes if note))


def squash_figure(model: CapsNet, reading: Reading, view: SquashView, label: int | None = None) -> Figure:
    data = squash_payload(model.config, model.record, reading, label)
    return Figure("Why does length mean presence?", data, None, view)


def pose_figure(model: CapsNet, reading: Reading, view: PoseView, survey: PoseSurvey) -> Figure:
    note = "The digit that was kept for the morph is not in this file." if view.kept else ""
    data = pose_payload(reading, survey)
    return Figure("What do the numbers in a capsule mean?", data, decoder(model), view, note)
