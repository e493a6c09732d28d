"""The Pose page. Only reading an edited picture back needs the server."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from capsnet_core import CapsNetError
from capsnet_core.analysis.scoring.reading import Reading
from capsnet_core.figures.pose.echo import answer
from capsnet_core.figures.pose.payload import Pose, PoseSurvey, decoder, pose_payload, pose_survey
from capsnet_core.figures.pose.view import PoseView
from capsnet_core.figures.standalone.figure import Figure
from capsnet_core.figures.standalone.readings import pose_figure

from ...server.network import Network
from ...session.visit import Visit
from ...shell.components import packed, received, show
from ...shell.frame import frame
from ...shell.measuring import measured
from ...shell.notice import notice
from ...shell.page import Page, Shown


def figures(visit: Visit, reading: Reading, below: DeltaGenerator) -> None:
    network, edit = visit.network(), received(Pose)
    with below:
        survey = surveyed(network)
        try:
            echo = None if edit is None else network.run(answer, edit)
        except CapsNetError as error:
            echo = None
            notice(str(error))
    show(visit, pose_payload(reading, survey, echo), network.once(packed(decoder)))


def surveyed(network: Network) -> PoseSurvey | None:
    return measured(network, "pose", "Measuring what each dimension does…", pose_survey)


def shown(visit: Visit, reading: Reading) -> Shown:
    view = visit.view(PoseView)
    return Shown(reading, capsule=view.digit, offsets=view.sliders)


def live(visit: Visit, reading: Reading) -> Figure:
    network = visit.network()
    survey = network.measure("pose", pose_survey).wait()
    return network.run(pose_figure, reading, visit.view(PoseView), survey)


PAGE = Page(partial(frame, figures), PoseView, shown=shown, figure=live)
