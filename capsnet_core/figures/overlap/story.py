"""The Overlap page's sentences, in words that hold for any network and any pair."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...analysis.overlap.pairs import PairScores
from ..evaluate.story import judge_routing


@dataclass(frozen=True)
class Remark:
    words: str
    warning: bool


def remark(labels: Sequence[int | None], present: Sequence[bool], found: Sequence[int]) -> Remark:
    """What to say under the verdict, and whether it is a warning."""
    first, second = labels
    known = [label for label in labels if label is not None]
    missed = [label for label in known if label not in found]
    if not all(present):
        words = "A canvas is empty. The network learned only pairs, and its answer is always two capsules."
    elif first is not None and first == second:
        words = f"Both are labelled {first}. There is only one capsule for {first}, so it cannot find both."
    elif missed:
        words = f"It misses the {' and the '.join(map(str, missed))}."
    else:
        said = ["These are the two longest capsules.", "It finds the test digit.", "Both are right."]
        return Remark(said[len(known)], warning=False)
    return Remark(words, warning=True)


def conclude(scores: PairScores) -> str:
    without = scores.right_by_iteration[0] / scores.pairs
    return (
        f"This network reads both digits in {scores.accuracy:.1%} of the test pairs with routing, and in "
        f"{without:.1%} without. {judge_routing(scores.routing_effect, 'pair')}"
    )
