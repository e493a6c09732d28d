"""The Pose page's closing sentences, written from the survey's numbers."""

from collections import Counter

import torch

from ...analysis.pose.dimensions import MIXED, NUDGE
from ...analysis.pose.survey import CapsuleSurvey


def conclude(survey: dict[int, CapsuleSurvey]) -> str:
    if not survey:
        return "No capsule wins enough of the test digits to be measured."
    capsules = list(survey.values())
    return f"{_naming(capsules)} {_returning(capsules)}"


def _naming(capsules: list[CapsuleSurvey]) -> str:
    names = [name for capsule in capsules for name in capsule.dimensions.names]
    named = Counter(name for name in names if name != MIXED)
    best = max(float(capsule.dimensions.shares.abs().max()) for capsule in capsules)
    among = f"the {len(names)} dimensions measured"
    if not named:
        return f"None of {among} earns a name: each mixes several changes, or makes one not measured here."
    count = named.total()
    opening = "One number is seldom one property: of" if 2 * count < len(names) else "Of"
    return (
        f"{opening} {among}, {count} {'earns' if count == 1 else 'earn'} a name "
        f"(most often {named.most_common(1)[0][0]}), "
        f"and at best one measure explains {best:.0%} of what a dimension does."
    )


def _returning(capsules: list[CapsuleSurvey]) -> str:
    returned = float(torch.cat([capsule.echo.returned for capsule in capsules]).mean())
    strayed = float(torch.cat([capsule.echo.strayed for capsule in capsules]).mean())
    return (
        f"When the network reads its own picture, {round(100 * returned)}% of an edit of {NUDGE} returns on "
        f"average, and the other dimensions together move by {strayed:.0%} of the edit."
    )
