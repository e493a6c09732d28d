"""The last stage of training: the decoder alone learns to redraw plain digits from their frozen poses.

It costs a thirtieth as much per digit as training the whole network, and cannot change a verdict.
"""

from collections.abc import Iterator

import torch

from ..analysis.evaluation import BATCH
from ..data import Digits
from ..model.loss import reconstruction_loss
from ..model.network import CapsNet
from .augment import augment
from .trainer import Trainer, rate_share, stream

RATE = 1e-3
VARIATION = 0.5  # the strength of augmentation for a second copy of each digit, which stops memorising


def polish_decoder(trainer: Trainer) -> Iterator[float]:
    """Yields the share of the work that is done."""
    model, recipe = trainer.model, trainer.recipe
    generator = stream(recipe.seed, "polish", trainer.device)
    count = min(len(trainer.digits.labels), trainer.steps * trainer.batch_size // 4)
    steps = round(recipe.decoder_passes * trainer.steps)
    if not count or not steps:
        return
    rows = torch.randperm(len(trainer.digits.labels), generator=generator, device=trainer.device)[:count]
    digits = Digits(trainer.digits.pixels[rows].repeat(2, 1, 1, 1), trainer.digits.labels[rows].repeat(2))
    poses = torch.empty(2 * count, recipe.config.pose_size, device=trainer.device)
    for start in range(count, 2 * count, BATCH):
        varied = augment(digits.images(slice(start, start + BATCH)), VARIATION, generator)
        digits.pixels[start : start + BATCH] = (varied * 255).round()
    for start in range(0, 2 * count, BATCH):
        batch = slice(start, start + BATCH)
        poses[batch] = _labelled_poses(model, digits.images(batch), digits.labels[batch])
        yield start / (4 * count)

    optimizer = torch.optim.Adam(model.decoder.parameters(), fused=True)
    for step in range(steps):
        rows = torch.randint(2 * count, [BATCH], generator=generator, device=trainer.device)
        optimizer.zero_grad()
        reconstruction_loss(
            model.decode(poses[rows], digits.labels[rows]), digits.images(rows)
        ).mean().backward()
        optimizer.param_groups[0]["lr"] = RATE * rate_share(step, steps)
        optimizer.step()
        yield 0.5 + (step + 1) / (2 * steps)


@torch.no_grad()
def _labelled_poses(model: CapsNet, images: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return model(images)[torch.arange(len(labels), device=labels.device), labels]
