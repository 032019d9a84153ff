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


def darken_whites(rng: np.random.Generator, pixels: Tensor) -> Tensor:
    """Makes a black tray of a white one. Its soil and its seedlings stay real."""
    whiteness = ((pixels.amin(0) - 0.35) / 0.2).clamp(0, 1)
    return torch.lerp(pixels, pixels * rng.uniform(0.08, 0.45), whiteness)


def mixed(mixing: np.ndarray, pixels: Tensor) -> Tensor:
    return torch.einsum("oc,chw->ohw", torch.tensor(mixing, dtype=torch.float32), pixels)


def grain(rng: np.random.Generator, pixels: Tensor) -> Tensor:
    return torch.from_numpy(rng.random(pixels.shape[1:], dtype=np.float32)) - 0.5


def under_lamps(rng: np.random.Generator, pixels: Tensor) -> Tensor:
    """Leaves some pictures in daylight. The others get red and blue grow lights, or a night camera's grey."""
    lamp = rng.choice(["day", "red-blue", "night"], p=[0.44, 0.28, 0.28])
    if lamp == "day":
        return pixels
    if lamp == "red-blue":
        gains = rng.uniform([0.7, 0.05, 0.5], [1.3, 0.6, 1.3])
        mixing = gains[:, None] * (np.eye(3) + rng.uniform(0, 0.25) * (rng.dirichlet([1, 1, 1], 3) - np.eye(3)))
    else:
        mixing = np.tile(rng.dirichlet([3, 5, 1.5]), (3, 1)) * rng.uniform(0.25, 1)
    return (mixed(mixing, pixels) + grain(rng, pixels) * rng.uniform(0, 0.08)).clamp_(0, 1)


def change_light(rng: np.random.Generator, pixels: Tensor, strength: float, may_invert: bool = False) -> Tensor:
    grey = np.full((3, 3), 1 / 3)
    hue_turn = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) * rng.normal(0, 0.16 * strength)
    mixing = grey + (np.eye(3) - grey + hue_turn) * np.exp(rng.normal(0, 0.35 * strength))
    if may_invert and rng.random() < 0.08:
        mixing, pixels = mixing - 2 * grey, pixels - 1  # Light and dark change places; hue stays.
    mixing = mixing * np.exp(rng.normal(0, 0.25 * strength) + rng.normal(0, 0.05, (3, 1)))
    pixels = mixed(mixing, pixels)
    pixels = (pixels + rng.normal(0, 0.05 * strength)).clamp_(1e-3, 1).pow_(np.exp(rng.normal(0, 0.25 * strength)))
    if rng.random() < 0.3:
        smaller = functional.interpolate(pixels[None], scale_factor=rng.uniform(0.45, 0.9), mode="bilinear")
        pixels = functional.interpolate(smaller, pixels.shape[1:], mode="bilinear")[0]
    if rng.random() < 0.3:
        pixels = pixels + grain(rng, pixels) * rng.uniform(0.01, 0.1)
    return pixels.clamp_(0, 1)


def recolour(rng: np.random.Generator, pixels: Tensor, inside: Tensor, is_real: bool) -> Tensor:
    """The few real soybean photos are changed more than the many drawn ones."""
    if is_real and rng.random() < 0.2:
        pixels = swap_backdrop(rng, pixels, inside)
    pixels = change_light(rng, pixels, 1.0 if is_real else 0.5, may_invert=is_real)
    outside = rng.choice([OUTSIDE_GREY, 0.0, 1.0, rng.random()], p=[0.6, 0.15, 0.1, 0.15])
    return torch.lerp(torch.full_like(pixels, float(outside)), pixels, inside)
