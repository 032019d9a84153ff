"""Turns labels into maps over a network's grid of cells."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from trainer.data.samples import Points

Grid = NDArray[np.float32]


def cell_centres(height: int, width: int, stride: int) -> Points:
    rows, columns = np.mgrid[: height // stride, : width // stride]
    return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * stride)


def near(points: Points, reach: float, stride: int) -> tuple[slice, slice]:
    """The cells within reach of the points' bounding box."""

    def span(values: NDArray[np.float64]) -> slice:
        return slice(max(0, int((values.min() - reach) / stride)), max(0, int((values.max() + reach) / stride) + 1))

    return span(points.imag), span(points.real)


class StemField(NamedTuple):
    """For each cell, facts of the nearest stem."""

    closeness: Grid
    direction: Points
    """Towards its tip."""
    progress: Grid
    """From 0 at its base to 1 at its tip."""


def stem_field(stems: list[Points], centres: Points, stride: int, spread: float) -> StemField:
    field = StemField(np.zeros(centres.shape, np.float32), np.zeros_like(centres), np.zeros(centres.shape, np.float32))
    for stem in stems:
        lengths = np.abs(np.diff(stem))
        for start, end, length, reached in zip(stem, stem[1:], lengths, lengths.cumsum(), strict=False):
            if length == 0:
                continue
            cells = near(np.array([start, end]), 3 * spread, stride)
            along = np.clip(((centres[cells] - start) / (end - start)).real, 0, 1)
            value = np.exp(-0.5 * (np.abs(centres[cells] - start - along * (end - start)) / spread) ** 2)
            nearer = value > field.closeness[cells]
            field.closeness[cells][nearer] = value[nearer]
            field.direction[cells][nearer] = (end - start) / length
            field.progress[cells][nearer] = (reached - (1 - along[nearer]) * length) / lengths.sum()
    return field


def heat_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Quality focal loss for each cell: cross-entropy with a soft target, weighted by the squared miss."""
    miss = (logits.sigmoid() - target) ** 2
    return functional.binary_cross_entropy_with_logits(logits, target, reduction="none") * miss


def direction_loss(predicted: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return (((predicted - target) ** 2).sum(1) * weight).sum() / weight.sum().clamp(min=1)


def stacked(grids: list[np.ndarray], like: Tensor) -> Tensor:
    return torch.from_numpy(np.stack(grids)).to(like)
