"""Shows a component: a folder here with an index.js and a style.css. shared/mount.js is the other half."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from .packing import pack

FOLDER = Path(__file__).parent

# Streamlit runs this from a blob, which has no address for a relative import to start from.
LOADER = """
const kit = import(new URL("component/{served}/shared/mount.js", document.baseURI));
export default async (host) => (await kit).mount(host);
"""


class Constants:
    """Large data that seldom changes, packed once. A browser tab receives it once, not on every rerun."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.packed = pack(data)
        self.digest = hashlib.sha256(self.packed).hexdigest()


def set_scene(network: str, link: Mapping[str, Any]) -> None:
    """Components are built afresh when `network` changes, and start from the view in `link`."""
    st.session_state.scene = {"network": network, "link": link}


def component(name: str, data: Mapping[str, Any], constants: Constants | None = None) -> None:
    """Show the component in the folder `name`, such as "digit" or "digit/map", at most once on a page."""
    envelope: dict[str, Any] = {"name": name, "data": data} | st.session_state.scene
    if constants is not None:
        envelope["digest"] = constants.digest
        sent = st.session_state.setdefault("constants_sent", set())
        if constants.digest not in sent or _event(name, "missing"):
            envelope["constants"] = constants.packed
            sent.add(constants.digest)
    _renderer()(key=_key(name), data=pack(envelope), on_message_change=_ignore, on_missing_change=_ignore)


def received(name: str) -> Any:
    """What the component gave to `send` to cause this rerun, or None. It comes from a browser: check it."""
    return _event(name, "message")


def _event(name: str, event: str) -> Any:
    return st.session_state.get(_key(name), {}).get(event)


def _key(name: str) -> str:
    return f"component-{name.replace('/', '-')}"


def _ignore() -> None:
    """Streamlit delivers only the events that have a callback."""


@st.cache_resource(show_spinner=False)
def _renderer() -> Any:
    # Declaring a folder is Streamlit's one public way to serve files as they are, whatever its settings.
    # That lets the modules import each other with no bundler. No version 1 component is ever shown.
    served = declare_component(_release(), path=FOLDER).name
    return st.components.v2.component("capsnet", js=LOADER.format(served=served))


def _release() -> str:
    """A name that changes with the code, so that no browser runs files that it cached before an upgrade."""
    files = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".js", ".css"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
