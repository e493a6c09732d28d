"""Where the network runs."""

import os

import torch

from .errors import CapsNetError


def choose_device(wanted: str | torch.device | None = None) -> torch.device:
    """The device asked for, here or in CAPSNET_DEVICE. Otherwise CUDA, else Apple's MPS, else the CPU."""
    gpus = torch.cuda.device_count() if torch.cuda.is_available() else 0
    counts = {"cuda": gpus, "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    present = [kind for kind, count in counts.items() if count]
    wanted = wanted or os.environ.get("CAPSNET_DEVICE") or present[0]
    kind, _, number = str(wanted).strip().lower().partition(":")
    if kind not in present or (number and not (number.isdecimal() and int(number) < counts[kind])):
        raise CapsNetError(f"There is no device '{wanted}' here: choose {' or '.join(present)}.")
    return torch.device(kind, int(number)) if number else torch.device(kind)


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return f"CUDA ({torch.cuda.get_device_name(device)})"
    return "Apple MPS" if device.type == "mps" else "CPU"
