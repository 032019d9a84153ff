"""What the trainer needs of a network that finds boxes, and the few operations that such networks share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional


class Truth(NamedTuple):
    """A batch's labels, padded to the same number for every image."""

    boxes: Tensor
    """[images, objects, 5]: cx, cy, w, h and the angle in degrees."""
    classes: Tensor
    """[images, objects], -1 for padding."""
    shapes: Tensor | None
    """[images, classes + 1, rows, columns] at stride 8, where objects have outlines: each class's area, then edges."""


class BoxDetector(nn.Module):
    """Takes RGB from 0 to 1, with sides that divide by 32. A layer named `classify` has its outputs class by class."""

    backbone: nn.Module
    MIDDLE: str
    """The layer that gives the backbone's features at stride 16."""

    def losses(self, pixels: Tensor, truth: Truth) -> dict[str, Tensor]:
        raise NotImplementedError

    def forward(self, pixels: Tensor) -> Tensor:
        """[images, candidates, 7]: cx, cy, w, h, angle, score and class."""
        raise NotImplementedError


@contextmanager
def outputs_of(layer: nn.Module) -> Iterator[list[Tensor]]:
    outputs: list[Tensor] = []
    with layer.register_forward_hook(lambda _layer, _inputs, output: outputs.append(output)):
        yield outputs


def cell_numbers(features: Tensor) -> Tensor:
    """[1, 2, rows, columns]: each cell's column and row, from 1. Summed, so that an exported graph takes any size."""
    ones = torch.ones_like(features[:1, :1])
    return torch.cat([ones.cumsum(3), ones.cumsum(2)], 1)


def only_peaks(logits: Tensor) -> Tensor:
    return torch.where(logits == functional.max_pool2d(logits, 3, 1, 1), logits, torch.full_like(logits, -20))


def best(scores: Tensor, one_in: int) -> tuple[Tensor, Tensor]:
    """Top-k, with k in step with the input's area, so that a crowded tile loses nothing."""
    return scores.topk(scores.shape[1] // one_in)


def pick(rows: Tensor, indices: Tensor) -> Tensor:
    """From [images, rows, values], by [images, picks]."""
    return rows.gather(1, indices[..., None].expand(-1, -1, rows.shape[2]))


def candidate_rows(boxes: Tensor, scores: Tensor, classes: Tensor, angles_deg: Tensor | None = None) -> Tensor:
    angles_deg = torch.zeros_like(scores) if angles_deg is None else angles_deg
    return torch.cat([boxes, torch.stack([angles_deg.float(), scores, classes.float()], 2)], 2)
