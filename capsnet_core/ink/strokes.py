"""Pen strokes to 28x28: the path is fitted first and drawn afterwards, so its size leaves no trace."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import CapsNetError
from .framing import BOX, STROKE_WIDTH, Grey, frame
from .result import Ink

MOST_POINTS = 20_000
HAIRLINE = 0.7  # the pen's width in pixels when it is not brought to MNIST's
EDGE = 1.2  # pixels over which ink fades to black, as soft as MNIST's edges
SEGMENTS_AT_ONCE = 256

Points = NDArray[np.float64]  # [N, 2], as (x, y)


def from_strokes(strokes: Iterable[ArrayLike], *, centre: bool = True, normalise_width: bool = True) -> Ink:
    """Draw strokes, each a sequence of (x, y) at any scale with y downward, as an MNIST digit.

    Without `centre` the digit lies in the top left corner. Without `normalise_width` it is a hairline.
    """
    paths = _checked(strokes)
    # Each point starts a segment. A stroke's last has no length, which makes a lone point a dot.
    starts = np.concatenate(paths)
    ends = np.concatenate([part for path in paths for part in (path[1:], path[-1:])])
    width = STROKE_WIDTH if normalise_width else HAIRLINE
    segments = _fit(np.stack([starts, ends]), BOX - width)
    return Ink(frame(_draw(segments, width), centre=centre))


def _checked(strokes: Iterable[ArrayLike]) -> list[Points]:
    malformed = CapsNetError("A drawing must be a list of strokes, each a list of (x, y) points.")
    try:
        paths = [np.asarray(stroke, np.float64) for stroke in strokes]
    except (TypeError, ValueError, OverflowError) as error:
        raise malformed from error
    paths = [path for path in paths if path.size]
    if not paths:
        raise CapsNetError("The drawing is empty.")
    if any(path.shape[1:] != (2,) for path in paths):
        raise malformed
    if sum(map(len, paths)) > MOST_POINTS:
        raise CapsNetError(f"The drawing has more than {MOST_POINTS:,} points.")
    if not all(np.isfinite(path).all() for path in paths):
        raise CapsNetError("The drawing has a point that is not a finite number.")
    return paths


def _fit(segments: NDArray[np.float64], span: float) -> NDArray[np.float32]:
    """Scale [2, N, 2] about the middle of its bounds, so that the longer side is `span`."""
    halved = segments / 2  # so that no difference overflows
    halved -= halved.min(axis=(0, 1))
    unit = halved / (halved.max() or 1)
    return (span * (unit - unit.max(axis=(0, 1)) / 2)).astype(np.float32)


def _draw(segments: NDArray[np.float32], width: float) -> Grey:
    """Shade each pixel of the box by its distance to the nearest segment, then drop the empty margins."""
    centres = np.arange(BOX, dtype=np.float32) - (BOX - 1) / 2
    nearest = np.full((BOX, BOX), np.inf, np.float32)
    for first in range(0, segments.shape[1], SEGMENTS_AT_ONCE):
        start, end = segments[:, first : first + SEGMENTS_AT_ONCE]
        dx, dy = (end - start).T
        x, y = centres[None, :, None] - start[:, 0], centres[:, None, None] - start[:, 1]
        along = ((x * dx + y * dy) / (dx**2 + dy**2 + 1e-12)).clip(0, 1)  # [row, column, segment]
        nearest = np.minimum(nearest, ((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=2))
    ink = (0.5 + (width / 2 - np.sqrt(nearest)) / EDGE).clip(0, 1)
    rows, columns = ink.nonzero()
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
