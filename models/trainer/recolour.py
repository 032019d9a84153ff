"""Changes of light, colour, backdrop and sharpness, which leave the labels as they are."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

OUTSIDE_GREY = 114 / 255
"""What the pipeline shows the networks past a photo's edge."""


def colour(values: np.ndarray) -> Tensor:
    return torch.tensor(values, dtype=torch.float32)[:, None, None]


def swap_backdrop(rng: np.random.Generator, pixels: Tensor, inside: Tensor) -> Tensor:
    """Moves a real plant from a pale surface onto a dark cloth, of which there are no labelled photos."""
    seen = pixels[:, ::8, ::8][:, inside[::8, ::8] > 0]
    if seen.shape[1] == 0 or (backdrop := seen.median(1).values).mean() < 0.5:
        return pixels
    yellowness = (pixels[0] + pixels[1]) / 2 - pixels[2] - ((backdrop[0] + backdrop[1]) / 2 - backdrop[2])
    darkness = 1 - pixels.mean(0) / backdrop.mean()
    plant = torch.maximum((yellowness - 0.05) / 0.1, (darkness - 0.45) / 0.2).clamp(0, 1)
    cloth = colour(rng.uniform(0.03, 0.2) * rng.uniform(0.85, 1.15, 3))
    return torch.lerp(cloth.expand_as(pixels), pixels * rng.uniform(1.0, 1.6), plant)


def recolour(rng: np.random.Generator, pixels: Tensor, inside: Tensor, is_real: bool) -> Tensor:
    """The few real photos are changed more than the many drawn ones."""
    strength = 1.0 if is_real else 0.5
    if is_real and rng.random() < 0.2:
        pixels = swap_backdrop(rng, pixels, inside)
    grey = np.full((3, 3), 1 / 3)
    hue_turn = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) * rng.normal(0, 0.16 * strength)
    mixing = grey + (np.eye(3) - grey + hue_turn) * np.exp(rng.normal(0, 0.35 * strength))
    if is_real and rng.random() < 0.08:
        mixing, pixels = mixing - 2 * grey, pixels - 1  # Light and dark change places; hue stays.
    mixing = mixing * np.exp(rng.normal(0, 0.25 * strength) + rng.normal(0, 0.05, (3, 1)))
    pixels = torch.einsum("oc,chw->ohw", torch.tensor(mixing, dtype=torch.float32), pixels)
    pixels = (pixels + rng.normal(0, 0.05 * strength)).clamp_(1e-3, 1).pow_(np.exp(rng.normal(0, 0.25 * strength)))
    if rng.random() < 0.3:
        smaller = functional.interpolate(pixels[None], scale_factor=rng.uniform(0.45, 0.9), mode="bilinear")
        pixels = functional.interpolate(smaller, pixels.shape[1:], mode="bilinear")[0]
    if rng.random() < 0.3:
        grain = torch.from_numpy(rng.random(pixels.shape[1:], dtype=np.float32)) - 0.5
        pixels = pixels + grain * rng.uniform(0.01, 0.1)
    outside = rng.choice([OUTSIDE_GREY, 0.0, 1.0, rng.random()], p=[0.6, 0.15, 0.1, 0.15])
    return torch.lerp(torch.full_like(pixels, float(outside)), pixels.clamp_(0, 1), inside)
