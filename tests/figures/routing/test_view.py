import pytest
from capsnet_app.views.routing_controls import Controls, Desk

from capsnet_core.analysis.routing.intervention import Intervention
from capsnet_core.model.config import Config


def desk_after(*messages):
    desk = Desk(network=1, controls=Controls())
    for serial, controls in enumerate(messages, start=1):
        desk.take({"serial": serial, "controls": controls}, Config())
    return desk


def test_equal_changes_are_equal_however_they_were_entered():
    controls = desk_after({"iterations": 3, "types": [4, 2, 4], "places": [8]}).controls
    assert controls.intervention(Config()) == Intervention(None, set(), {2, 4}, {(1, 2)})


@pytest.mark.parametrize(
    "controls",
    [
        None,
        {"iterations": 0},
        {"iterations": 11},
        {"strongest": "5"},
        {"strongest": 1153},
        {"capsules": [1152]},
        {"types": [1.5]},
        {"places": [-1]},
        {"places": [36]},
        {"other": 1},
    ],
)
def test_bad_controls_are_answered_with_a_sentence_and_change_nothing(controls):
    desk = desk_after({"strongest": 2}, controls)
    assert (desk.serial, desk.controls) == (2, Controls(strongest=2))
    assert desk.refusal.endswith(".")
    assert desk_after(controls, {}).refusal is None


def test_only_what_holds_for_any_network_follows_to_another():
    desk = desk_after({"iterations": 7, "capsules": [1000], "strongest": 500, "accuracy": True})
    desk.move_to(1)
    assert desk.controls.capsules == [1000]
    desk.move_to(2)
    assert desk.controls == Controls(iterations=7)
