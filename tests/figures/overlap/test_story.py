import pytest

from capsnet_core.figures.overlap.story import remark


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
    assert words in said.words
    assert said.warning == warning
