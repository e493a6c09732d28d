"""Find the handwriting in a picture.

Nothing says whether the ink is dark or light, or how wide the pen is. So each guess is tried, and the one
whose marks look most like handwriting wins.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from .frames import remove_frames
from .framing import Grey
from .marks import Look, Mark, find_marks, look_at
from .paper import Mask, Pixels, find_ink
from .ruling import erase_ruling

WINDOWS = (5, 16, 48)  # widths that a stroke may not reach, as divisors of the picture's longer side
MARKS_TO_JUDGE = 16
MOST_MARKS = 400
LEAST_SCORE = 0.01


@dataclass(frozen=True)
class Writing:
    dark: Grey  # the whole picture's ink, bright on black
    marks: list[Mark]


@dataclass(frozen=True)
class _Guess:
    pixels: Pixels
    edges: Grey
    dark: Grey
    ink: Mask
    widest: float

    def looks(self, most: int) -> list[Look]:
        """The mark most like writing, and those that the same pen could have made on the same paper."""
        marks = find_marks(self.ink, self.dark, most)
        looks = [look_at(mark, self.dark, self.pixels, self.edges, self.widest) for mark in marks]
        best = max(looks, key=lambda look: look.score, default=None)
        return [look for look in looks if best and best.score > LEAST_SCORE and _belongs(look, best)]

    def score(self) -> float:
        return sum(look.score for look in self.looks(MARKS_TO_JUDGE))


def find_writing(pixels: Pixels) -> Writing:
    guesses = [guess for version in (pixels, 255 - pixels) for guess in _guesses(version)]
    best = max(guesses, key=_Guess.score)
    return Writing(best.dark, [look.mark for look in best.looks(MOST_MARKS)])


def _guesses(pixels: Pixels) -> list[_Guess]:
    """Each looks for dark ink."""
    pixels = erase_ruling(pixels)
    side = max(pixels.shape)
    edges = _edges(pixels)
    guesses = []
    for window in (None, *(side // share for share in WINDOWS if side // share >= 7)):
        dark, ink = find_ink(pixels, window)
        guesses.append(_Guess(pixels, edges, dark, remove_frames(ink, dark), window or np.inf))
    return guesses


def _edges(pixels: Pixels) -> Grey:
    """The largest step in any colour around each pixel. Ink has sharp edges, and shadows soft ones."""
    return ndimage.morphological_gradient(pixels, (3, 3, 1)).max(axis=2) / np.float32(255)


def _belongs(look: Look, best: Look) -> bool:
    if look is best:
        return True
    mark = look.mark
    light, best_light = look.paper.mean() + 10, best.paper.mean() + 10
    tint = np.abs((look.paper + 10) / light - (best.paper + 10) / best_light).max()
    if tint > 0.2 or not 0.35 < light / best_light < 3:
        return False
    if look.strength < 0.35 * best.strength or mark.pen > 3 * best.mark.pen + 1:
        return False
    if mark.width > 2 * best.mark.size and mark.width > 4 * mark.height:
        return False
    if look.at_border and not best.at_border:
        return look.score > 0.03 * best.score and mark.size < 2 * best.mark.size
    return True
