"""How a network is trained. docs/training.md gives the trials behind these values."""

from dataclasses import dataclass, field

from ..model.config import Config


@dataclass(frozen=True)
class Recipe:
    preset: str = "paper"
    config: Config = field(default_factory=Config)
    epochs: int = 16
    steps: int | None = None  # if given, it replaces `epochs`
    batch_size: int = 128
    validation: int = 5000  # MNIST training digits held out
    seed: int = 0

    reconstruction_weight: float = 0.005  # the paper: 0.0005
    sparsity: float = 0.15  # times the mean primary length; not in the paper
    augmentation: float = 1.0  # its strength at the start
    final_augmentation: float = 1.0
    focus: float = 0.0  # the share of draws that favour the digits found hardest so far

    convolution_rate: float = 5e-3
    primary_rate: float = 2e-3
    vote_rate: float = 1e-2
    decoder_rate: float = 2e-3
    weight_decay: float = 0.0
    muon: bool = True
    vote_decay: float = 0.0
    decoder_passes: float = 2.0  # of the decoder alone at the end, for each pass of the whole network


PRESETS = {
    "paper": Recipe(),
    "small": Recipe("small", Config(channels=48, primary_types=8, decoder_widths=(256, 512)), epochs=2),
}
