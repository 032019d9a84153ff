"""The plant finder's loss over a batch."""

import numpy as np
from torch import Tensor
from torch.nn import functional

from trainer.data.fields import heat_loss, stacked
from trainer.networks.plant_finder import FINDER_BIAS


def finder_losses(maps: Tensor, targets: list[np.ndarray]) -> dict[str, Tensor]:
    wanted = stacked(targets, maps)
    heat = heat_loss(maps[:, :2] + FINDER_BIAS, wanted[:, :2]).sum()
    progress = functional.binary_cross_entropy_with_logits(maps[:, 2], wanted[:, 2], wanted[:, 0], reduction="sum")
    return {
        "stemHeat": 6 * heat / wanted[:, :2].sum().clamp(min=100),
        "progress": 4 * progress / wanted[:, 0].sum().clamp(min=1),
    }
