"""Cuts real plants out of their photos. A plant is yellower than a bonnet or a shadow, and hangs on its skeleton."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.data.fields import cell_centres, stem_field
from trainer.data.samples import Plant

SURELY_PLANT, SURELY_BACKDROP = 0.2, 0.09
"""Yellowness above the backdrop's, as the logarithm of a ratio."""
LEAST_COVERED = 0.85
"""Of the skeleton. A matte that covers less has lost part of the plant."""
MOST_SPILLED = 0.3
"""Of the matte, far from any stem. More is soil or grass."""
FLOOD_STEPS = 150


def blurred(maps: Tensor, radius: int) -> Tensor:
    for size in ((1, 2 * radius + 1), (2 * radius + 1, 1)) * 2:
        maps = functional.avg_pool2d(maps, size, 1, (size[0] // 2, size[1] // 2), count_include_pad=False)
    return maps


def grown(mask: Tensor, radius: int) -> Tensor:
    for _ in range(radius):
        rim = functional.pad(mask, (1, 1, 1, 1))
        rows = torch.maximum(rim[1:-1], torch.maximum(rim[:-2], rim[2:]))
        mask = torch.maximum(rows[:, 1:-1], torch.maximum(rows[:, :-2], rows[:, 2:]))
    return mask


def spread(values: Tensor, known: Tensor) -> Tensor:
    """Everywhere, the mean of the nearest known values."""
    weighted = torch.cat([values * known, known[None]])
    sums = weighted.mean((1, 2), keepdim=True) * 1e-5
    for radius, weight in ((16, 1e-3), (5, 3e-2), (1, 1.0)):
        sums = sums + weight * blurred(weighted, radius)
    return sums[:-1] / sums[-1:].clamp(min=1e-12)


def cut_out(pixels: Tensor, plants: list[Plant]) -> Tensor | None:
    """Premultiplied RGBA, or nothing where the plants cannot be told from their backdrop."""
    stems = [stem for plant in plants for stem in plant]
    centres, height = (
        cell_centres(pixels.shape[1], pixels.shape[2], 1),
        float(np.abs(plants[0][0][-1] - plants[0][0][0])),
    )
    on_stem, near_stem = (
        torch.from_numpy(stem_field(stems, centres, 1, reach).closeness > 0.6).float() for reach in (1.5, 0.12 * height)
    )
    yellowness = ((pixels[0] + pixels[1]) / 2 + 0.06).log() - (pixels[2] + 0.06).log()
    paler = (yellowness <= yellowness.quantile(0.5) + SURELY_BACKDROP).float()
    above = yellowness - blurred(spread(yellowness[None], paler), 8)[0]

    candidates = (above > SURELY_PLANT).float()
    bridged, reached = torch.maximum(grown(candidates, 1), on_stem), on_stem
    for _ in range(FLOOD_STEPS):
        reached = grown(reached, 1) * bridged
    plant = candidates * reached
    covered = (grown(plant, 2) * on_stem).sum() / on_stem.sum()
    if covered < LEAST_COVERED or (plant * (1 - near_stem)).sum() > MOST_SPILLED * plant.sum():
        return None

    # JPEG smears colour over an edge, so there the share of plant is read between the two sides' own colours.
    core = torch.maximum(1 - grown(1 - plant, 1), plant * (above > 2 * SURELY_PLANT))
    front, back = spread(pixels, core), spread(pixels, (1 - grown(plant, 2)) * (above < SURELY_BACKDROP))
    between = ((pixels - back) * (front - back)).sum(0) / ((front - back).square().sum(0) + 1e-3)
    alpha = torch.maximum((1.15 * between - 0.1).clamp(0, 1) * grown(plant, 1), 1 - grown(1 - plant, 1))
    colours = torch.lerp(front, pixels, alpha.square())
    return torch.cat([colours * alpha, alpha[None]])
