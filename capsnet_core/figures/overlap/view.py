"""What the reader of the Overlap figure can choose. The first digit is the input of every other figure."""

from typing import Annotated

from pydantic import Field

from ...data import mnist_test
from ...data.scenes import SHIFT
from ..panel.view import Choice, Strokes
from ..view import Listed, View

Shifts = Annotated[Listed[Annotated[int, Field(ge=-SHIFT, le=SHIFT)]], Field(min_length=4, max_length=4)]
USUAL_SHIFTS = [-2, -1, 2, 1]


class OverlapView(View):
    test2: int | None = None
    draw2: Strokes | None = None  # the second digit, in place of a test digit
    shifts: Shifts | None = None  # right and down, for each digit
    held: Annotated[int, Field(ge=0, le=1)] = 1  # the digit that the arrow keys slide

    def second(self, first_label: int | None) -> Choice:
        """Until the reader chooses one or slides the pair, it is the earliest test digit unlike the first."""
        unlike = int(first_label == mnist_test().labels[0] and self.shifts is None)
        test = unlike if self.test2 is None else self.test2
        return Choice(source="test" if self.draw2 is None else "draw", test=test, strokes=self.draw2 or [])
