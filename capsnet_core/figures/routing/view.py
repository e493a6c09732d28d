"""What the reader of the Routing figure can choose."""

from typing import Annotated, ClassVar

from pydantic import Field

from ...analysis.routing.intervention import Intervention
from ...model.config import Config
from ..view import Index, Listed, Ordinal, View

MOST_ITERATIONS = 10  # that a reader can ask for


class PlayerView(View):
    """With None, each follows the digit: the last iteration, the keenest capsule and the winner."""

    of_one_network: ClassVar[tuple[str, ...]] = ("iteration", "capsule", "digit")

    iteration: Ordinal | None = None
    capsule: Index | None = None
    digit: Index | None = None

    def fits(self, config: Config) -> dict[str, bool]:
        return {
            "iteration": (self.iteration or 1) <= config.iterations,
            "capsule": (self.capsule or 0) < (config.hidden or config.primary_capsules),
            "digit": (self.digit or 0) < config.classes,
        }


class RoutingView(PlayerView):
    of_one_network: ClassVar[tuple[str, ...]] = (
        *PlayerView.of_one_network,
        "strongest",
        "capsules",
        "types",
        "places",
        "offered",
        "accuracy",
    )

    iterations: Annotated[int, Field(ge=1, le=MOST_ITERATIONS)] | None = None
    strongest: Index = 0
    capsules: Listed[Index] = []
    types: Listed[Index] = []
    places: Listed[Index] = []  # counted along the rows of the capsules' grid
    offered: Index | None = None  # the type that is offered for silencing, if not the chosen capsule's
    accuracy: bool = False  # these two ask for a measurement on the test digits
    patches: bool = False

    def fits(self, config: Config) -> dict[str, bool]:
        if config.hidden:  # the figure then shows no primary capsules, and offers no intervention
            unused = ("iterations", "strongest", "capsules", "types", "places", "accuracy", "patches")
            return super().fits(config) | {name: not getattr(self, name) for name in unused}
        return super().fits(config) | {
            "iteration": (self.iteration or 1) <= (self.iterations or config.iterations),
            "strongest": self.strongest <= config.primary_capsules,
            "capsules": max(self.capsules, default=0) < config.primary_capsules,
            "types": max(self.types, default=0) < config.primary_types,
            "offered": (self.offered or 0) < config.primary_types,
            "places": max(self.places, default=0) < config.grid**2,
        }

    def intervention(self, config: Config) -> Intervention:
        """Equal for equal changes, however they were entered, so that visitors share a measurement."""
        return Intervention(
            None if self.iterations == config.iterations else self.iterations,
            frozenset(self.capsules),
            frozenset(self.types),
            frozenset(divmod(place, config.grid) for place in self.places),
            self.strongest,
        )
