"""A visitor with no browser: it speaks Streamlit's protocol, and sends what a drawing would send."""

import json
import struct
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection

from harness.browser import PATIENCE


class WrongAnswerError(Exception):
    pass


def unpack(packed: bytes) -> dict[str, Any]:
    """The reverse of `capsnet_core.figures.packing.pack`."""
    (length,) = struct.unpack_from("<I", packed)

    def restore(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        start, shape = 4 + length + value["offset"], value["shape"]
        return np.frombuffer(packed, value["$array"], np.prod(shape), start).reshape(shape)

    return json.loads(packed[4 : 4 + length], object_hook=restore)


class Client:
    def __init__(self, socket: ClientConnection, page: str) -> None:
        self.socket, self.page = socket, page
        self.serial, self.page_hash, self.fragment, self.session = 0, "", "", ""
        self.revision = self._run(BackMsg())["session"]["amendments"][-1]["revision"]

    def submit(self, choice: Any) -> dict[str, Any]:
        """Send the input's view, wait for the whole page, and return each component's data by name."""
        self.serial += 1
        request = BackMsg()
        request.rerun_script.fragment_id = self.fragment
        message = {"serial": self.serial, "revision": self.revision, "views": {"input": choice}}
        event = {"event": "message", "value": message}
        request.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self.session}__events", json_trigger_value=json.dumps([event])
        )
        return self._run(request)

    def _run(self, request: BackMsg) -> dict[str, Any]:
        request.rerun_script.page_name, request.rerun_script.page_script_hash = self.page, self.page_hash
        self.socket.send(request.SerializeToString())
        shown = {}
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE))
            element = message.delta.new_element
            if message.HasField("script_finished"):
                return shown
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            elif element.HasField("exception"):
                raise WrongAnswerError(element.exception.message)
            elif element.bidi_component.HasField("bytes"):
                envelope = unpack(element.bidi_component.bytes)
                shown[envelope["name"]] = envelope["data"]
                if envelope["name"] == "session":
                    self.session, self.fragment = element.bidi_component.id, message.delta.fragment_id
