"""Which digit one visitor is looking at. It is kept in their session, so it follows them between pages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from torch import Tensor

import capsnet_core as cc
from capsnet_core import CapsNetError
from capsnet_core.data import mnist_test, mnist_test_image
from capsnet_core.ink.result import Ink
from capsnet_core.ink.strokes import MOST_POINTS

from .components.kit import Constants

Stroke = Annotated[list[tuple[float, float]], Field(min_length=1, max_length=MOST_POINTS)]

# A decoded photo can take hundreds of megabytes, and a whole class may send theirs at once.
_decoding = Lock()


class Choice(BaseModel):
    """What the input panel's controls say. The browser sends all of it with each change."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    tab: Literal["draw", "test", "picture", "camera"] = "test"
    test: int = 0
    strokes: Annotated[list[Stroke], Field(max_length=MOST_POINTS)] = []
    centre: bool = True
    normalise_width: bool = True

    @property
    def switches(self) -> dict[str, bool]:
        return {"centre": self.centre, "normalise_width": self.normalise_width}


@dataclass(frozen=True)
class Picture:
    name: str
    file: bytes  # kept so that it can be read again when a switch changes
    switches: dict[str, bool]
    digits: list[Ink]
    stages: Constants

    @classmethod
    def read(cls, name: str, file: bytes, switches: dict[str, bool]) -> "Picture":
        with _decoding:
            digits = cc.from_picture(BytesIO(file), **switches)
        stages = {
            "original": digits[0].stages["original"],
            "ink": digits[0].stages["ink"],
            "digits": [{"box": ink.box, "crop": ink.stages["crop"], "image": ink.image[0]} for ink in digits],
        }
        return cls(name, file, switches, digits, Constants(stages))


@dataclass
class Selection:
    """A method that raises CapsNetError leaves the digit as it was."""

    choice: Choice = field(default_factory=Choice)
    image: Tensor | None = field(default_factory=lambda: mnist_test_image(0))  # None on an empty canvas
    test: int | None = 0  # the index of `image`, if it is a test digit
    picture: Picture | None = None
    picked: int = 0  # among the picture's digits

    def follow_address(self, parameters: Mapping[str, str]) -> None:
        """Start from `?test=123` and `?input=draw`."""
        if "test" in parameters:
            if not re.fullmatch(r"-?[0-9]{1,9}", parameters["test"]):
                last = len(mnist_test().labels) - 1
                raise CapsNetError(f"In the address, test must be a whole number from 0 to {last}.")
            self.choose({"test": int(parameters["test"])})
        if "input" in parameters:
            if parameters["input"] != "draw":
                raise CapsNetError("In the address, input can only be draw.")
            self.choose({"test": self.choice.test, "tab": "draw"})

    def choose(self, controls: Any) -> None:
        try:
            choice = Choice.model_validate(controls)
        except ValidationError as error:
            raise CapsNetError("That input could not be read, so the digit stays as it was.") from error
        if choice.tab == "test":
            self.image, self.test = mnist_test_image(choice.test), choice.test
        elif choice.tab == "draw":
            self._show(cc.from_strokes(choice.strokes, **choice.switches) if choice.strokes else None)
        elif self.picture is not None:
            if self.picture.switches != choice.switches:
                self.picture = Picture.read(self.picture.name, self.picture.file, choice.switches)
            self.pick(self.picked)
        self.choice = choice

    def open_picture(self, name: str, file: bytes) -> None:
        self.picture = Picture.read(name, file, self.choice.switches)
        self.choice = self.choice.model_copy(update={"tab": "picture"})
        self.pick(0)

    def pick(self, index: Any) -> None:
        digits = self.picture.digits if self.picture else []
        if not isinstance(index, int) or not 0 <= index < len(digits):
            raise CapsNetError("The picture has no such digit.")
        self.picked = index
        self._show(digits[index])

    def _show(self, ink: Ink | None) -> None:
        self.image, self.test = None if ink is None else ink.image, None
