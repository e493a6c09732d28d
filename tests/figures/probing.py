"""Runs a component's JavaScript in node, so that its numbers can be held to PyTorch's."""

import json
import shutil
import subprocess

import pytest

from capsnet_core.figures.packing import pack


def probe(script, data):
    """Give `data` to a script as the app would pack it, and return the JSON that the script prints."""
    node = shutil.which("node") or pytest.skip("node is not installed")
    return json.loads(
        subprocess.run([node, script], input=pack(data), stdout=subprocess.PIPE, check=True).stdout
    )
