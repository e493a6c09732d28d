"""A visitor's first run, which follows the link that they came by."""

from dataclasses import dataclass, field

import streamlit as st

from capsnet_core import CapsNetError

from .choosing import MAIN, chosen
from .components.kit import set_scene
from .links import Link, read_link
from .panel import Panel
from .selection import Selection


@dataclass(frozen=True)
class Arrival:
    view: str = ""
    network: str = ""
    link: Link = field(default_factory=Link)


def arrive(view: str) -> None:
    """Call this on every full run, before any component is shown."""
    if "panel" not in st.session_state:
        panel, link = Panel(), Link()
        try:
            link, panel.selection = _follow(read_link(st.query_params.to_dict()))
        except CapsNetError as error:
            panel.refusal = str(error)
        st.session_state.update(panel=panel, arrival=Arrival(view, chosen().identity, link))
    arrival: Arrival = st.session_state.arrival
    if (arrival.view, arrival.network) != (view, chosen().identity):
        st.session_state.arrival = Arrival()
    set_scene(chosen().identity, linked().model_dump(exclude={"draw", "draw2"}, exclude_unset=True))


def linked() -> Link:
    """What the link asked of this page. It holds until the visitor changes page or network."""
    return st.session_state.arrival.link


def _follow(link: Link) -> tuple[Link, Selection]:
    selection = Selection()
    if link.model_fields_set:
        chosen().choose(link.model)
        try:
            link.check((model := chosen().model()).config)
            selection.use(model)
            selection.choose(link.choice())
            Selection().choose(link.choice(second=True))
        except CapsNetError:
            chosen().choose(MAIN)
            raise
    return link, selection
