"""The form that starts a run."""

import os
from dataclasses import replace
from pathlib import Path

import streamlit as st

from capsnet_core import CapsNetError
from capsnet_core.figures.routing.view import MOST_ITERATIONS
from capsnet_core.training.ablations import vary
from capsnet_core.training.recipe import PRESETS, VOTE_SCALE
from capsnet_core.training.runs import LONGEST_NAME, KeptRun, Request, home, kept_runs, start

from ...server.hosting import is_host

SIZES = {"small": "Small: a minute or two", "paper": "Full size: an hour or more on a CPU"}
ABLATIONS = {
    "paper-recipe": "The paper's unchanged recipe",
    "margins-1-0": "Margins 1 and 0",
    "unsquared": "Unsquared margin loss",
    "relu": "ReLU before the primary squash",
    "softmax-inputs": "Mistake: softmax over the inputs",
    "frozen-votes": "Mistake: frozen random vote matrices",
}
WEIGHTS = {
    "reconstruction_weight": "Reconstruction weight (0 for none)",
    "sparsity": "Sparsity",
    "vote_scale": "Initial scale of the votes",
}


def new_run(busy: bool) -> KeptRun | None:
    """The run, if this starts one. An empty box leaves the preset's value."""
    folders, usual = _data_folders(), PRESETS["small"]
    with st.form("new-run"):
        name = st.text_input("Name", max_chars=LONGEST_NAME, placeholder="From its settings")
        data = st.selectbox("Data", folders)
        preset = st.selectbox("Size", SIZES, format_func=SIZES.__getitem__)
        with st.expander("Ablations"):
            values: dict[str, float | None] = {
                "iterations": st.number_input(
                    "Routing iterations", 1, MOST_ITERATIONS, None, placeholder=str(usual.config.iterations)
                )
            }
            defaults = replace(usual, vote_scale=VOTE_SCALE)
            for field, label in WEIGHTS.items():
                values[field] = st.number_input(
                    label, 0.0, 100.0, None, 0.001, "%g", placeholder=str(getattr(defaults, field))
                )
            ablations = [ablation for ablation, label in ABLATIONS.items() if st.checkbox(label)]
        with st.expander("More"):
            values["epochs"] = st.number_input("Epochs", 1, 1000, None, placeholder="As the size has it")
            values["seed"] = st.number_input("Seed", 0, 2**32 - 1, None, placeholder=str(usual.seed))
            typed = st.text_input("Or a data folder on this machine") if is_host() else ""
        if not st.form_submit_button("Start training", type="primary", disabled=busy, width="stretch"):
            return None
    given = {field: value for field, value in values.items() if value is not None}
    settings = [
        preset,
        *ablations,
        *(f"{field.replace('_', ' ')} {value:g}" for field, value in given.items()),
    ]
    folder = _typed_folder(typed) if typed.strip() else folders[data]
    name = name.strip() or f"{len(kept_runs()) + 1}. {', '.join([folder.name, *settings])}"[:LONGEST_NAME]
    return start(Request(name, str(folder), vary(PRESETS[preset], ablations, given)))


def _data_folders() -> dict[str, Path]:
    """By name. Visitors choose among these, and never give a path."""
    named = [Path(path).absolute() for path in os.environ.get("CAPSNET_DATA", "").split(os.pathsep) if path]
    kept = [path for path in sorted((home() / "data").glob("[!.]*")) if path.is_dir()]
    paths = dict.fromkeys([*named, home() / "data" / "MNIST", *kept])
    names = [path.name for path in paths]
    return {
        path.name if names.count(path.name) == 1 else f"{path.name} ({number})": path
        for number, path in enumerate(paths, 1)
    }


def _typed_folder(typed: str) -> Path:
    """File managers copy a path with quotes around it."""
    folder = os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111 (Path's raises for an unknown user)
    if not os.path.isdir(folder):  # noqa: PTH112
        raise CapsNetError(f"There is no folder {folder}.")
    return Path(folder).absolute()
