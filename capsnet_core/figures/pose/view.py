"""What the reader of the Pose figure can choose."""

from typing import Annotated, ClassVar

from pydantic import Field

from ...analysis.pose.sweeps import OFFSETS
from ...model.config import Config
from ..view import Index, Listed, Share, View


class SlidersView(View):
    of_one_network: ClassVar[tuple[str, ...]] = ("sliders",)

    sliders: Listed[Annotated[float, Field(ge=OFFSETS[0], le=OFFSETS[-1])]] | None = None

    def fits(self, config: Config) -> dict[str, bool]:
        return {"sliders": self.sliders is None or len(self.sliders) == config.pose_size}


class PoseView(SlidersView):
    of_one_network: ClassVar[tuple[str, ...]] = ("sliders", "digit", "partner", "kept")

    digit: Index | None = None  # the capsule to decode, if not the longest
    numbered: bool = False  # the sliders' order, which is otherwise by effect
    morph: Share = 0.5
    partner: Index | None = None  # the test digit to morph to
    kept: bool = False  # the morph is to a digit that the figure has kept

    def fits(self, config: Config) -> dict[str, bool]:
        return super().fits(config) | {"digit": (self.digit or 0) < config.classes}
