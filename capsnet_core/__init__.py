"""The capsule network of Sabour, Frosst and Hinton, "Dynamic Routing Between Capsules" (2017).

The names below are the public interface. Submodules are there to be read, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .aliases import old_names
from .errors import CapsNetError
from .fast.backend import Fast
from .formats.checkpoint import load
from .ink.strokes import from_strokes
from .model.backend import install
from .model.layer import CapsuleLayer
from .model.loss import margin_loss
from .model.routing import Iteration, Routing, register_routing, route
from .model.squash import squash

if TYPE_CHECKING:
    from . import figures
    from .ink.photo.picture import from_picture

__all__ = [
    "CapsNetError",
    "CapsuleLayer",
    "Iteration",
    "Routing",
    "figures",
    "from_picture",
    "from_strokes",
    "load",
    "margin_loss",
    "register_routing",
    "route",
    "squash",
]

install(Fast())


def __getattr__(name: str) -> Any:
    """These two are imported on first use, since SciPy and scikit-image are slow to load."""
    if name == "figures":
        return import_module(".figures", __name__)
    if name == "from_picture":
        from .ink.photo.picture import from_picture

        return from_picture
    return old_names(__name__)(name)
