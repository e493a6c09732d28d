"""Reading and writing files without losing any."""

import os
from pathlib import Path

from .errors import CapsNetError


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one intact."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CapsNetError(f"Cannot write {path}: {error.strerror}.") from error
