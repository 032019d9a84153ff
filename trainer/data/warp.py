"""Cuts a turned, stretched and bent window out of a photo, and carries its labels along."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from trainer.data.samples import Box, Plant, Points, Sample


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
    zoom: float = 1
    """The picture is rendered this much larger than the window pixels that its labels count in."""


@dataclass(frozen=True)
class Cut:
    pixels: Tensor
    inside: Tensor
    """1 where the window shows the photo, 0 past its edge."""
    plants: list[Plant] | None
    pods: list[Box] | None
    carry: Callable[[Points], Points]
    """From the photo to the window."""


@functools.lru_cache(maxsize=256)
def read_picture(file: Path) -> Tensor:
    """RGB or RGBA, in 8 bits. The few real photos are asked for again and again, and so stay in the cache."""
    with Image.open(file) as image:
        return torch.from_numpy(np.array(image if image.mode == "RGBA" else image.convert("RGB"))).permute(2, 0, 1)


def sample_at(picture: Tensor, x: Tensor, y: Tensor, gain: float) -> Tensor:
    """From 0 to 1. Past the edge, a photo goes on in its last colour, and a cut-out is clear."""

    def span(places: Tensor, size: int) -> tuple[int, int]:
        first = int(np.clip(float(places.min()) - 2, 0, size - 1))
        return first, int(np.clip(float(places.max()) + 3, first + 1, size))

    (top, bottom), (left, right) = span(y, picture.shape[1]), span(x, picture.shape[2])
    part = picture[None, :, top:bottom, left:right].contiguous(memory_format=torch.channels_last)
    if gain < 0.8:
        size = [max(1, round(side * gain)) for side in part.shape[2:]]
        part = functional.interpolate(part, size, mode="bicubic", antialias=True)
    grid = torch.stack([(x - left) * (2 / (right - left)) - 1, (y - top) * (2 / (bottom - top)) - 1], -1)
    padding = "zeros" if len(picture) == 4 else "border"
    return functional.grid_sample(part.float(), grid[None], padding_mode=padding, align_corners=False)[0].div_(255)


def cut_window(rng: np.random.Generator, sample: Sample, picture: Tensor, window: Window) -> Cut:
    columns = np.arange(-window.width, 2 * window.width) + 0.5

    def wave(amplitude: float, shortest: float) -> np.ndarray:
        phase = 2 * math.pi * (columns / rng.uniform(shortest, 3 * shortest) + rng.random())
        return np.asarray(rng.uniform(0, amplitude) * np.sin(phase))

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

    shown_x, shown_y = ((np.arange(side * window.zoom) + 0.5) / window.zoom for side in (window.width, window.height))
    u = torch.tensor(np.interp(shown_x, columns, along), dtype=torch.float32)
    v = torch.tensor((shown_y[:, None] + np.interp(shown_x, columns, across)) / window.stretch, dtype=torch.float32)
    turn = window.direction / window.gain
    x = window.centre.real + u * turn.real - v * turn.imag
    y = window.centre.imag + u * turn.imag + v * turn.real
    _, height, width = picture.shape
    return Cut(
        sample_at(picture, x, y, window.gain * window.zoom),
        ((x >= 0) & (x <= width) & (y >= 0) & (y <= height)).float(),
        sample.plants and [[carry(stem) for stem in plant] for plant in sample.plants],
        sample.pods and [carry_box(pod) for pod in sample.pods],
        carry,
    )
