"""Remove the boxes and rings that digits are written in. A 0 is no frame, since it holds no writing."""

import numpy as np
from scipy import ndimage

from .framing import Grey
from .marks import Mark, find_marks
from .paper import Mask


def remove_frames(ink: Mask, dark: Grey) -> Mask:
    ink = ink.copy()
    marks = find_marks(ink, dark, 40)
    for mark in marks:
        if min(mark.height, mark.width) < max(6 * mark.pen, 16) or mark.winding < 1.7:
            continue
        inside = _inside(mark)
        boxy = inside.mean() > 0.86
        strength = _strength(mark, dark)
        held = [
            other
            for other in marks
            if other is not mark and _holds(mark, inside, other) and _strength(other, dark) > 0.25 * strength
        ]
        if any(_is_writing(other, mark, boxy) for other in held) and inside.mean() > 0.55:
            ink[mark.window()] &= ~mark.mask
        elif boxy and mark.size > 12 * mark.pen:
            ink[mark.window()] &= ~_sides_if_touched(mark, inside)
    return ink


def _strength(mark: Mark, dark: Grey) -> float:
    return float(dark[mark.window()][mark.mask].mean())


def _inside(mark: Mark) -> Mask:
    """The pixels that have the mark above, below, left and right of them. A frame may have a gap."""
    across, down = (
        np.maximum.accumulate(mark.mask, axis)
        & np.flip(np.maximum.accumulate(np.flip(mark.mask, axis), axis), axis)
        for axis in (1, 0)
    )
    return across & down


def _holds(frame: Mark, inside: Mask, other: Mark) -> bool:
    if (
        other.top < frame.top
        or other.left < frame.left
        or other.bottom > frame.bottom
        or other.right > frame.right
    ):
        return False
    return bool(inside[*(other.points - (frame.top, frame.left)).T].mean() > 0.9)


def _is_writing(held: Mark, frame: Mark, boxy: bool) -> bool:
    least = 0.03 if boxy else 0.1 if held.winding > 1.5 else 0.3
    return held.height > max(least * frame.height, 3.5 * held.pen, 7)


def _sides_if_touched(frame: Mark, inside: Mask) -> Mask:
    """A box's sides, if a digit is joined to them. A square 8 holds only a bar, and so keeps its sides."""
    depth = ndimage.distance_transform_cdt(np.pad(inside, 1))[1:-1, 1:-1]
    levels = np.bincount(depth[frame.mask], minlength=depth.max() + 1) / np.bincount(depth.ravel()).clip(1)
    thickness = 1 + np.argmax(levels[1:] < 0.5)
    rest = frame.mask & (depth > thickness)
    if rest.any(axis=1).mean() < 0.4 or levels[1:3].max() < 0.85:
        return np.zeros_like(rest)
    return frame.mask & ~rest
