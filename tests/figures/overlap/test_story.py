import pytest
from capsnet_app.selection import Selection
from capsnet_app.views.overlap_pair import Pair
from capsnet_app.views.overlap_story import remark

from capsnet_core import CapsNetError

GOOD = {"serial": 5, "choices": [{"test": 2}, {"test": 3}], "shifts": [[4, -4], [0, 1]]}  # a 1 and a 0


def test_a_digit_chosen_elsewhere_becomes_the_first_once_and_never_starts_with_its_like():
    pair, elsewhere = Pair(), Selection()
    pair.follow(elsewhere)
    assert pair.labels == [7, 2]
    pair.obey(GOOD | {"choices": [{"test": 3}, {"test": 3}]})
    pair.follow(elsewhere)
    assert pair.labels == [0, 0]
    assert elsewhere.test == 0
    elsewhere.choose({"test": 10})
    pair.follow(elsewhere)
    assert pair.labels == [0, 7]


@pytest.mark.parametrize(
    "fault",
    [
        {"shifts": [[5, 0], [0, 0]]},
        {"shifts": [[0.5, 0], [0, 0]]},
        {"choices": [{"test": 1}]},
        {"choices": [{"test": 1}, {"test": 10_000}]},
        {"choices": [{"test": 1}, {"tab": "draw", "strokes": [[["x", 1]]]}]},
    ],
)
def test_a_bad_message_is_answered_and_changes_nothing(fault):
    pair = Pair()
    pair.obey(GOOD)
    with pytest.raises(CapsNetError):
        pair.obey(GOOD | {"serial": 6} | fault)
    assert (pair.serial, pair.labels, pair.shifts) == (6, [1, 0], ((4, -4), (0, 1)))


@pytest.mark.parametrize(
    ("labels", "present", "words", "warning"),
    [
        ([2, 7], [True, True], "Both are right", False),
        ([7, 3], [True, True], "misses the 3.", True),
        ([1, 3], [True, True], "misses the 1 and the 3", True),
        ([7, 7], [True, True], "cannot find both", True),
        ([None, 7], [True, True], "finds the test digit", False),
        ([None, None], [True, True], "two longest", False),
        ([7, None], [True, False], "empty", True),
    ],
)
def test_the_remark_claims_only_what_is_known(labels, present, words, warning):
    said = remark(labels, present, found=[7, 2])
    assert words in said["words"]
    assert said["warning"] == warning
