"""Cuts a turned, stretched and bent window out of a photo, and carries its labels along."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from samples import Box, Plant, Points, Sample


@dataclass(frozen=True)
class Window:
    centre: complex
    direction: complex
    gain: float
    """Window pixels per photo pixel, along the window."""
    stretch: float
    """The gain across, relative to that along. Negative mirrors."""
    width: int
    height: int
    bend: float
    """How far stems are pushed about, in window pixels."""


@dataclass(frozen=True)
class Cut:
    pixels: Tensor
    inside: Tensor
    """1 where the window shows the photo, 0 past its edge."""
    plants: list[Plant] | None
    pods: list[Box] | None


def cut_window(rng: np.random.Generator, sample: Sample, image: Image.Image, window: Window) -> Cut:
    columns = np.arange(-window.width, 2 * window.width) + 0.5

    def wave(amplitude: float, shortest: float) -> np.ndarray:
        phase = 2 * math.pi * (columns / rng.uniform(shortest, 3 * shortest) + rng.random())
        return rng.uniform(0, amplitude) * np.asarray(np.sin(phase))

    along = columns - window.width / 2 + wave(window.bend, 300)
    across = wave(window.bend, 350) + wave(window.bend / 5, 110) - window.height / 2

    def carry(points: Points) -> Points:
        local = (points - window.centre) / window.direction * window.gain
        x = np.interp(local.real, along, columns)
        return np.asarray(x + 1j * (local.imag * window.stretch - np.interp(x, columns, across)))

    def carry_box(box: Box) -> Box:
        start, end = carry(np.array([box.centre + side * box.length * box.direction for side in (-0.5, 0.5)]))
        length = max(abs(end - start), 1e-3)
        return Box((start + end) / 2, length, box.breadth * window.gain, (end - start) / length)

    shown = slice(window.width, 2 * window.width)
    u = torch.tensor(along[shown], dtype=torch.float32)
    v = (torch.arange(window.height)[:, None] + 0.5 + torch.tensor(across[shown], dtype=torch.float32)) / window.stretch
    turn = window.direction / window.gain
    x = (window.centre.real + u * turn.real - v * turn.imag) * (2 / image.width) - 1
    y = (window.centre.imag + u * turn.imag + v * turn.real) * (2 / image.height) - 1
    if window.gain < 0.8:
        size = (max(1, round(image.width * window.gain)), max(1, round(image.height * window.gain)))
        image = image.resize(size, Image.Resampling.BICUBIC)
    source = torch.from_numpy(np.array(image.convert("RGB"))).permute(2, 0, 1)[None].float()
    pixels = functional.grid_sample(source, torch.stack([x, y], -1)[None], padding_mode="border", align_corners=False)
    return Cut(
        pixels[0] / 255,
        ((x.abs() <= 1) & (y.abs() <= 1)).float(),
        sample.plants and [[carry(stem) for stem in plant] for plant in sample.plants],
        sample.pods and [carry_box(pod) for pod in sample.pods],
    )
