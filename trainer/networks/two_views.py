"""Shows a network each picture twice, once turned by half a circle, and keeps what the two views agree on."""

import torch
from torch import Tensor, nn

from trainer.networks.box_detector import candidate_rows, cell_numbers
from trainer.networks.overlap import iou

SAME_OBJECT = 0.5
FULL_AGREEMENT = 0.8
"""Both are IoUs."""
LONGEST_SIDE = 512
"""Past this, comparing every candidate with every other costs too much."""


def from_two_views(network: nn.Module, pixels: Tensor) -> Tensor:
    both = network(torch.cat([pixels, pixels.flip(2, 3)]))
    upright, turned = both[: pixels.shape[0]], both[pixels.shape[0] :]
    size = cell_numbers(pixels)[0, :, -1, -1]
    rows = torch.cat([upright, torch.cat([size - turned[..., :2], turned[..., 2:]], 2)], 1)
    boxes, scores, classes = rows[..., :4], rows[..., 5], rows[..., 6]
    overlaps = iou(boxes[:, :, None], boxes[:, None]) * (classes[:, :, None] == classes[:, None])
    overlaps = overlaps * (overlaps > SAME_OBJECT)
    votes = overlaps * (scores[:, None] ** 2 + 1e-9)
    support = scores[:, None] * (overlaps / FULL_AGREEMENT).clamp(max=1)
    each = upright.shape[1]
    agreed = (support[..., :each].amax(2) + support[..., each:].amax(2)) / 2
    return candidate_rows(votes @ boxes / votes.sum(2, keepdim=True), agreed, classes)
