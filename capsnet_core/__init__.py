"""The capsule network of Sabour, Frosst and Hinton, "Dynamic Routing Between Capsules" (2017).

The names below are the public interface. Submodules are there to be read, and may change.
"""

from .checkpoint import load
from .errors import CapsNetError

__all__ = ["CapsNetError", "load"]
