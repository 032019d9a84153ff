"""The angle of a box as a class, with a target that wraps round at 180 degrees."""

import torch
from torch import Tensor
from torch.nn import functional

from trainer.networks.re_yolov5 import ANGLE_BINS

WINDOW_DEG = 4.0
"""The deviation of the Gaussian window."""
NEAR_SQUARE = 1.3
"""A box less elongated than this has no angle worth learning."""


def circular_smooth_label(angles_deg: Tensor) -> Tensor:
    """Bin k stands for a long edge turned k degrees clockwise."""
    apart = (torch.arange(ANGLE_BINS, device=angles_deg.device) - angles_deg[:, None]) % ANGLE_BINS
    return torch.exp(-0.5 * (torch.minimum(apart, ANGLE_BINS - apart) / WINDOW_DEG) ** 2)


def angle_loss(logits: Tensor, angles_deg: Tensor, elongations: Tensor) -> Tensor:
    """For each box. The logits are shifted so that an untrained head says "not this bin"."""
    target = circular_smooth_label(angles_deg)
    loss = functional.binary_cross_entropy_with_logits(logits - 3, target, reduction="none")
    return loss.mean(1) * (elongations >= NEAR_SQUARE)
