"""The capsule network of Sabour, Frosst and Hinton, "Dynamic Routing Between Capsules" (2017).

The names below are the public interface. Submodules are there to be read, and may change.
"""

from .checkpoint import load
from .errors import CapsNetError
from .ink.strokes import from_strokes

__all__ = ["CapsNetError", "from_strokes", "load"]
