"""Runs the experiments on the shipped network, for docs/model-card.md: python -m benchmarks.experiments"""

import capsnet_core as cc
from capsnet_core.analysis.pose.survey import survey_poses
from capsnet_core.analysis.routing.intervention import Intervention, measure_effect
from capsnet_core.analysis.transform.robustness import measure_curves, sample
from capsnet_core.analysis.transform.warps import WARPS
from capsnet_core.data import mnist_test
from capsnet_core.figures.pose.story import conclude
from capsnet_core.figures.transform.story import tell_accuracy, tell_equivariance
from capsnet_core.formats.cnn import load_cnn
from capsnet_core.training.baseline import count_errors
from capsnet_core.training.coverage import coverage

CHANGES = {
    "One iteration": Intervention(iterations=1),
    "Each digit's 10 strongest capsules silenced": Intervention(strongest=10),
}


def main() -> None:
    model, cnn = cc.load(), load_cnn()
    print(f"The CNN makes {count_errors(cnn, mnist_test())} test errors.")
    for name, change in CHANGES.items():
        effect = measure_effect(model, mnist_test(), change)
        print(f"{name}: errors {effect.errors}, {effect.broken} broken, p = {effect.chance:.2g}")
    print(conclude(survey_poses(model)))
    for name, warp in WARPS.items():
        curves = measure_curves(model, cnn, warp, sample(mnist_test()))
        print(f"{name}: {tell_accuracy(curves, coverage(model.record, name))} {tell_equivariance(curves)}")


if __name__ == "__main__":
    main()
