import numpy as np
import torch

from capsnet_core.data.scenes import Pairing, Scenes, place
from tests.networks import digits


def test_a_digit_is_pasted_whole_at_each_of_the_81_shifts():
    shifts, digit = torch.cartesian_prod(torch.arange(-4, 5), torch.arange(-4, 5)), torch.rand(28, 28)
    placed = place(digit.expand(81, 1, 28, 28), shifts[:, None])
    for (right, down), found in zip(shifts.tolist(), placed[:, 0], strict=True):
        assert np.array_equal(found, np.pad(digit, ((4 + down, 4 - down), (4 + right, 4 - right))))


def test_parts_are_added_and_clipped():
    parts = torch.tensor([[0.0, 0.25, 0.75], [0.5, 0.25, 0.75]])[None, :, None]
    assert Scenes(parts, torch.tensor([[1, 2]])).images.tolist() == [[[[0.5, 0.5, 1.0]]]]


def test_partners_are_all_the_digits_of_other_classes_and_keep_their_labels():
    source = digits(30)
    scenes = Pairing(source).draw(torch.zeros(600, dtype=torch.long), torch.Generator().manual_seed(0))
    ink = source.pixels.sum(dim=(1, 2, 3))  # tells these digits apart, wherever they are placed
    found = (scenes.parts * 255).round().sum(dim=(2, 3))
    others = source.labels != source.labels[0]
    assert (found[:, 0] == ink[0]).all()
    assert set(zip(found[:, 1].tolist(), scenes.labels[:, 1].tolist(), strict=True)) == set(
        zip(ink[others].tolist(), source.labels[others].tolist(), strict=True)
    )
