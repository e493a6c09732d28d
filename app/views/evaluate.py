"""The Evaluate page: the mistakes on the test digits, what routing does to them, and the training history."""

import zlib
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, get_args

import streamlit as st
import torch
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from capsnet_core import CapsNetError
from capsnet_core.analysis.evaluation import ALIVE
from capsnet_core.analysis.failures import Survey, redraw, survey
from capsnet_core.analysis.pose_map import map_poses
from capsnet_core.data import mnist_test
from capsnet_core.model.network import CapsNet
from capsnet_core.model.record import Record

from ..components.kit import Constants, component, received
from ..measuring import measured
from ..network import TURN, shared_model
from ..notice import notice
from ..panel import current_panel
from .evaluate_story import conclude

PER_PAGE = 20

Class = Annotated[int, Field(ge=0, lt=len(Record().class_names))]
Destination = Literal["digit", "routing", "squash", "pose", "transform", "overlap"]


class Listing(BaseModel):
    """Which digits are shown: a page of all the mistakes, or of one cell of the confusion matrix."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    cell: tuple[Class, Class] | None
    page: Annotated[int, Field(ge=0)]


class Opening(BaseModel):
    """A test digit to open in another page."""

    test: int
    destination: Destination


_MESSAGE: TypeAdapter[Listing | Opening] = TypeAdapter(Listing | Opening)


def show() -> None:
    model = shared_model()
    with st.container():  # always there, so that the history keeps its place when the results arrive
        surveyed = _results(model)
    component("evaluate/history", {"epochs": [asdict(epoch) for epoch in model.record.history]})
    if surveyed is not None:
        st.markdown(f"**What this shows.** {conclude(surveyed)}")


def _results(model: CapsNet) -> Survey | None:
    if model.record.class_names != Record().class_names:
        notice("This network's classes are not the digits 0 to 9, so MNIST's test digits cannot score it.")
        return None
    with st.container():
        try:
            _obey(received("evaluate") or received("evaluate/map"))
        except CapsNetError as error:
            notice(str(error))
        label = f"Reading all {len(mnist_test().labels):,} test digits…"
        surveyed = measured(model, "survey", label, lambda progress: survey(model, mnist_test(), progress))
    if surveyed is None:
        return None
    config, destinations = model.config, {"destinations": get_args(Destination)}
    listing = st.session_state.get("evaluate_listing", Listing(cell=None, page=0))
    mistakes = {"confusion": surveyed.confusion, "listing": _listed(model, surveyed, listing)}
    component("evaluate", mistakes | destinations)
    routing = {
        "digits": len(surveyed.labels),
        "errors": surveyed.errors_by_iteration,
        "trained": surveyed.iterations,
        "longest": surveyed.longest_primary.view(config.primary_types, config.grid, config.grid),
        "alive": ALIVE,
    }
    component("evaluate/routing", routing)
    component("evaluate/map", destinations, _pose_map(surveyed))
    return surveyed


def _obey(message: Any) -> None:
    if message is None:
        return
    try:
        request = _MESSAGE.validate_python(message)
    except ValidationError as error:
        raise CapsNetError("That request could not be read, so the page stays as it was.") from error
    if isinstance(request, Listing):
        st.session_state.evaluate_listing = request
        return
    selection = current_panel().selection
    selection.choose(selection.choice.model_dump() | {"tab": "test", "test": request.test})
    st.switch_page(st.Page(show, url_path=request.destination))  # Streamlit finds a page by its address alone


def _listed(model: CapsNet, surveyed: Survey, listing: Listing) -> dict[str, Any]:
    pages = surveyed.worst_first(listing.cell).split(PER_PAGE)
    page = min(listing.page, len(pages) - 1)
    rows = pages[page]
    with TURN:
        drawn = redraw(model, surveyed, rows)
    return {
        "cell": listing.cell,
        "page": page,
        "pages": len(pages),
        "count": sum(map(len, pages)),
        "tests": rows,
        "contenders": surveyed.contenders[rows],
        "lengths": surveyed.poses[rows].norm(dim=-1),
        "images": torch.cat([mnist_test().images(rows), drawn], dim=1).half(),
    }


@lru_cache(maxsize=2)
def _pose_map(surveyed: Survey) -> Constants:
    points, shares = map_poses(surveyed.poses[:, 1], surveyed.labels, surveyed.classes)
    return Constants(
        {
            "points": points,
            "shares": shares,
            "labels": surveyed.labels.byte(),
            "predictions": surveyed.predictions.byte(),
            "lengths": surveyed.poses[:, 1].norm(dim=-1),
            "pixels": _deflated_pixels(),
            "side": mnist_test().pixels.shape[-1],
        }
    )


@cache
def _deflated_pixels() -> bytes:
    """Every test digit in 2 MB, so that the map can show any of them without asking."""
    return zlib.compress(mnist_test().pixels.numpy().tobytes(), level=1)
