"""Which two digits one visitor has overlapped, and where."""

from copy import copy
from dataclasses import dataclass, field
from typing import Annotated, Any

import torch
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from torch import Tensor

from capsnet_core import CapsNetError
from capsnet_core.data import mnist_test
from capsnet_core.data.scenes import SHIFT

from ..links import Link
from ..selection import Choice, Selection

Pixels = Annotated[int, Field(ge=-SHIFT, le=SHIFT)]
Shifts = tuple[tuple[Pixels, Pixels], tuple[Pixels, Pixels]]  # (right, down) for each digit


class Controls(BaseModel):
    """The browser sends all of this with each change."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    serial: int
    choices: tuple[Choice, Choice]
    shifts: Shifts


@dataclass
class Pair:
    """A method that raises CapsNetError leaves the digits as they were."""

    digits: list[Selection] = field(default_factory=lambda: [Selection(), Selection()])
    shifts: Shifts = ((-2, -1), (2, 1))
    serial: int = 0  # of the browser's last message
    followed: Tensor | None = None  # the other pages' digit, when it was last taken as the first

    @classmethod
    def from_link(cls, link: Link, first: Selection) -> "Pair":
        pair = cls()
        if link.shifts and not first.whole:
            (a, b, c, d), pair.digits[0], pair.followed = link.shifts, copy(first), first.image
            pair.shifts, pair.serial = ((a, b), (c, d)), 1  # as if its sender's last message had come
            pair.digits[1].choose(link.choice(second=True))
        return pair

    @property
    def images(self) -> Tensor:
        """[2, 28, 28], blank for an empty canvas."""
        blank = torch.zeros_like(mnist_test().images(0))
        return torch.cat([blank if digit.image is None else digit.image for digit in self.digits])

    @property
    def present(self) -> list[bool]:
        return [digit.image is not None for digit in self.digits]

    @property
    def labels(self) -> list[int | None]:
        """None for whatever is not a test digit."""
        return [digit.label for digit in self.digits]

    def follow(self, selection: Selection) -> None:
        """Take a digit newly chosen on another page as the first, and see that the second is not its like."""
        if (
            selection.image is not None
            and not selection.whole
            and (self.followed is None or not selection.image.equal(self.followed))
        ):
            self.digits[0] = copy(selection)
            self.followed = selection.image
        elif self.serial:
            return
        first, second = self.labels
        if first is not None and first == second:
            self.digits[1].choose({"test": int((mnist_test().labels != first).nonzero()[0])})

    def obey(self, message: Any) -> None:
        if isinstance(message, dict) and isinstance(message.get("serial"), int):
            self.serial = message["serial"]  # even a refusal is an answer
        try:
            controls = Controls.model_validate(message)
        except ValidationError as error:
            raise CapsNetError("That input could not be read, so the digits stay as they were.") from error
        digits = [copy(digit) for digit in self.digits]
        for digit, choice in zip(digits, controls.choices, strict=True):
            if choice != digit.choice:
                digit.choose(choice)
        self.digits, self.shifts = digits, controls.shifts
