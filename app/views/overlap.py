"""The Overlap page: two digits in one image, and a network that was trained to read both."""

from functools import cache
from typing import Any

import streamlit as st
import torch

from capsnet_core import CapsNetError
from capsnet_core.analysis.pairs import score_pairs
from capsnet_core.analysis.routing import FAVOUR
from capsnet_core.analysis.separation import separate
from capsnet_core.data import mnist_test
from capsnet_core.data.scenes import SHIFT
from capsnet_core.ink.strokes import MOST_POINTS
from capsnet_core.model.config import PATCH, STRIDE
from capsnet_core.model.loss import ABSENT_MARGIN, PRESENT_MARGIN
from capsnet_core.model.network import CapsNet

from ..components.kit import Constants, component, received
from ..measuring import measured
from ..network import TURN, shipped_model
from ..notice import notice
from ..panel import current_panel
from .overlap_pair import Pair
from .overlap_story import conclude, remark


def show() -> None:
    model = shipped_model("overlap")
    with st.container():  # always there, so that the figure keeps its place whatever this holds
        pair = _current_pair()
    component("overlap", _payload(model, pair), _constants())
    with st.container():
        label = f"Reading {len(mnist_test().labels):,} pairs of test digits…"
        scores = measured(model, "pairs", label, lambda progress: score_pairs(model, mnist_test(), progress))
    if scores is not None:
        history, batch = model.record.history, model.record.recipe.get("batch_size", 0)
        trained_on = history[-1].step * batch if history else 0
        data = {"pairs": scores.pairs, "right": scores.right_by_iteration, "trainedOn": trained_on}
        component("overlap/score", data)
        st.markdown(f"**What this shows.** {conclude(scores)}")


def _current_pair() -> Pair:
    arriving, message = "panel" not in st.session_state, received("overlap")
    pair: Pair = st.session_state.setdefault("overlap_pair", Pair())
    panel = current_panel()
    if arriving and panel.refusal:  # of the address
        notice(panel.refusal)
        panel.refusal = None
    pair.follow(panel.selection)
    try:
        if message is not None:
            pair.obey(message)
    except CapsNetError as error:
        notice(str(error))
    return pair


def _payload(model: CapsNet, pair: Pair) -> dict[str, Any]:
    digits, config = pair.images, model.config
    with TURN:
        separation = separate(model, digits, torch.tensor(pair.shifts))
    return {
        "serial": pair.serial,
        "choices": [digit.choice.model_dump() for digit in pair.digits],
        "shifts": pair.shifts,
        "digits": digits,
        "present": pair.present,
        "names": model.record.class_names,
        "remark": remark(pair.labels, pair.present, separation.digits.tolist()),
        "image": separation.image,
        "found": separation.digits,
        "reconstructions": separation.reconstructions,
        "lengths": separation.lengths,
        "primary": separation.primary_lengths.view(config.primary_types, config.grid, config.grid),
        "couplings": separation.couplings,
        "supporters": separation.supporters,
    }


@cache
def _constants() -> Constants:
    return Constants(
        {
            "labels": mnist_test().labels.byte(),
            "mostPoints": MOST_POINTS,
            "reach": SHIFT,
            "patch": PATCH,
            "stride": STRIDE,
            "favour": FAVOUR,
            "margins": {"absent": ABSENT_MARGIN, "present": PRESENT_MARGIN},
        }
    )
