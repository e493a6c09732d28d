"""The networks that every visitor shares."""

import gc
import os
from threading import Lock

import streamlit as st
import torch
from torch import Tensor

from capsnet_core import load
from capsnet_core.analysis.reading import Reading, read
from capsnet_core.checkpoint import shipped
from capsnet_core.model.network import CapsNet

# Apple's MPS cannot be used from two threads at once, and taking turns bounds the memory everywhere.
TURN = Lock()


@st.cache_resource(show_spinner="Loading the network…")
def shared_model() -> CapsNet:
    """The checkpoint that the host named in CAPSNET_CHECKPOINT, or else the shipped one."""
    # Streamlit starts a thread for each run, and each would start its own pool of torch's threads.
    torch.set_num_threads(1)
    model = load(os.environ.get("CAPSNET_CHECKPOINT") or None).requires_grad_(False)
    gc.freeze()  # torch's modules live for ever, and searching them for garbage would stall a visitor
    return model


@st.cache_resource(show_spinner="Loading the network…")
def shipped_model(name: str) -> CapsNet:
    """One of the small models in checkpoints/ that an experiment uses."""
    torch.set_num_threads(1)
    return load(shipped(name)).requires_grad_(False)


def read_in_turn(model: CapsNet, image: Tensor) -> Reading:
    with TURN:
        return read(model, image)
