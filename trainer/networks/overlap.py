"""Boxes as (cx, cy, w, h) in the last axis: how they overlap, and how one is told relative to another."""

import torch
from torch import Tensor


def moved(anchors: Tensor, deltas: Tensor) -> Tensor:
    sides = anchors[..., 2:4]
    return torch.cat([anchors[..., :2] + deltas[..., :2] * sides / 2, sides * deltas[..., 2:4].clamp(-4, 4).exp()], -1)


def deltas_to(anchors: Tensor, boxes: Tensor) -> Tensor:
    sides = anchors[..., 2:4]
    return torch.cat([(boxes[..., :2] - anchors[..., :2]) * 2 / sides, (boxes[..., 2:4] / sides).log()], -1)


def apart(boxes: Tensor, truths: Tensor) -> tuple[Tensor, Tensor]:
    """From centre to centre, along and across the true box if it has an angle."""
    x, y = boxes[..., 0] - truths[..., 0], boxes[..., 1] - truths[..., 1]
    if truths.shape[-1] == 4:
        return x, y
    angle = truths[..., 4].deg2rad()
    return x * angle.cos() + y * angle.sin(), y * angle.cos() - x * angle.sin()


def shared_length(distance: Tensor, one: Tensor, other: Tensor) -> Tensor:
    return torch.minimum((one + other) / 2 - distance.abs(), torch.minimum(one, other))


def iou(boxes: Tensor, truths: Tensor) -> Tensor:
    """A box is taken to lie at the true box's angle, which is learned apart."""
    x, y = apart(boxes, truths)
    width, height = shared_length(x, boxes[..., 2], truths[..., 2]), shared_length(y, boxes[..., 3], truths[..., 3])
    shared = width.clamp(min=0) * height.clamp(min=0)
    return shared / (boxes[..., 2] * boxes[..., 3] + truths[..., 2] * truths[..., 3] - shared)


def enclosing_diagonal_squared(boxes: Tensor, truths: Tensor) -> Tensor:
    sides = [
        boxes[..., axis] + truths[..., axis] - shared_length(distance, boxes[..., axis], truths[..., axis])
        for axis, distance in zip((2, 3), apart(boxes, truths), strict=True)
    ]
    return sides[0] ** 2 + sides[1] ** 2
