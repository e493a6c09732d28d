import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import capsnet_core as cc
from capsnet_core.ink.framing import STROKE_WIDTH, stroke_width
from capsnet_core.ink.strokes import MOST_POINTS
from tests.ink.shapes import DIGITS

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def drawn(strokes, **options):
    return cc.from_strokes(strokes, **options).image[0].numpy()


def test_each_digit_is_read(reads):
    assert reads([cc.from_strokes(strokes) for strokes in DIGITS]) == "0123456789"


@pytest.mark.parametrize("strokes", DIGITS)
def test_a_digit_has_mnist_size_centre_and_width(strokes):
    image = drawn(strokes)
    assert np.ptp(np.argwhere(image), axis=0).max() + 1 == 20
    assert ndimage.center_of_mass(image) == pytest.approx((14, 14), abs=0.501)
    assert stroke_width(image) == pytest.approx(STROKE_WIDTH, abs=0.35)


def test_stroke_width_of_a_ring_is_its_thickness():
    radius = np.hypot(*(np.indices((101, 101)) - 50))
    assert stroke_width((3.5 - abs(radius - 35)).clip(0, 1)) == pytest.approx(6, rel=0.03)


@quick
@given(st.sampled_from(DIGITS), st.integers(-290, 290), st.floats(-1e4, 1e4), st.floats(-1e4, 1e4))
def test_position_and_scale_leave_no_trace(strokes, power, x, y):
    moved = [(stroke + np.array([x, y])) * 10.0**power for stroke in strokes]
    assert drawn(moved) == pytest.approx(drawn(strokes), abs=1e-3)


@quick
@given(
    st.lists(
        st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1), min_size=1
    )
)
def test_any_finite_drawing_has_ink_and_centring_cuts_none_off(strokes):
    image = cc.from_strokes(strokes).image
    assert (image.shape, image.dtype) == ((1, 28, 28), torch.float32)
    assert image.min() == 0 and 0.9 < image.max() <= 1
    assert float(image.sum()) == pytest.approx(drawn(strokes, centre=False).sum(), rel=1e-4)


def test_a_lopsided_drawing_keeps_its_far_end():
    blot = [[(0, y), (25, y)] for y in range(25)]
    assert ndimage.label(drawn([*blot, [(100, 100)]]))[1] == 2


def test_y_grows_downward():
    image = drawn([[(0, 0), (10, 0)], [(5, 10)]])
    rows = image.sum(axis=1)[image.any(axis=1)]
    assert rows[1] > 4 * rows[-2]


@pytest.mark.parametrize(("end", "extent"), [((0, 9), [20, 4]), ((9, 0), [4, 20]), ((0, 0), [4, 4])])
def test_lines_and_dots_are_not_stretched(end, extent):
    assert (np.ptp(np.argwhere(drawn([[], [(0, 0), end]])), axis=0) + 1).tolist() == extent


def test_the_switches_leave_a_hairline_in_the_corner():
    assert np.argwhere(drawn(DIGITS[3], centre=False)).min(axis=0).tolist() == [0, 0]
    assert drawn(DIGITS[3], normalise_width=False).sum() < drawn(DIGITS[3]).sum() / 2


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "empty"),
        ([[], []], "empty"),
        ([[(0, float("nan"))]], "finite"),
        ([[(0, 0), (float("inf"), 1)]], "finite"),
        ([(0, 0), (1, 1)], "list of strokes"),
        ([[(0, 0, 0)]], "list of strokes"),
        ([[("a", "b")]], "list of strokes"),
        (None, "list of strokes"),
        ([np.zeros((MOST_POINTS, 2)), [(1, 1)]], "20,000 points"),
    ],
)
def test_a_bad_drawing_is_refused_with_its_cause(strokes, cause):
    with pytest.raises(cc.CapsNetError, match=cause):
        cc.from_strokes(strokes)


def test_drawing_does_not_load_the_picture_libraries():
    script = "import sys, capsnet_core as cc; cc.from_strokes([[(0, 0)]]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"scipy", "skimage", "pillow_heif"} & set(loaded.split())
