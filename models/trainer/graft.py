"""Crowds a real plant: a copy of its own top, which has its light and its backdrop, is set on low down as a branch."""

import cmath
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from fields import cell_centres, stem_field
from samples import Plant, Points
from warp import Cut

POD_REACH = 30.0
"""How far from its stem the copy is taken, in pixels."""
SHORTEST = 100
STRIDE = 4


def clear_top(plant: Plant, others: list[Plant]) -> Points:
    """The nodes of the main stem above the last place where another stem comes near."""
    main, rest = plant[0], [*plant[1:], *(stem for other in others for stem in other)]
    crowded = [index for index, node in enumerate(main) if any(np.abs(stem - node).min() < 45 for stem in rest)]
    return main[max([len(main) // 3, *crowded]) + 1 :]


def plant_mask(pixels: Tensor) -> Tensor:
    """What differs from the usual colour of its column, which on a bonnet is the backdrop."""
    backdrop = functional.avg_pool1d(pixels[:, ::4].median(1).values, 15, 1, 7, count_include_pad=False)[:, None]
    difference = pixels - backdrop
    # Shadows differ in brightness alone, so that counts for less than colour.
    lighter = difference.mean(0)
    return ((2.5 * (difference - lighter).abs().sum(0) + 0.6 * lighter.abs() - 0.12) / 0.12).clamp(0, 1)


def graft(rng: np.random.Generator, cut: Cut) -> Cut:
    """Leaves the plant as it is if it has no clear top, or the branch would not fit."""
    assert cut.plants
    _, height, width = cut.pixels.shape
    plant = min(cut.plants, key=lambda each: abs(each[0].mean() - complex(width, height) / 2))
    main, top = plant[0], clear_top(plant, [each for each in cut.plants if each is not plant])
    starts = np.flatnonzero(np.abs(top[:-2] - main[-1]) > SHORTEST)
    if len(starts) == 0 or len(main) < 8:
        return cut
    top = top[rng.choice(starts) :]
    at = int(rng.integers(1, max(3, len(main) // 3)))
    heading, chord = cmath.phase(main[at + 2] - main[at]), top[-1] - top[0]
    turn = (
        cmath.rect(rng.uniform(0.8, 1.1), heading + rng.choice([-1, 1]) * rng.uniform(0.12, 0.55)) * abs(chord) / chord
    )
    branch = np.concatenate([main[at : at + 1], main[at] + (top[1:] - top[0]) * turn])
    if not all(8 < node.real < width - 8 and 8 < node.imag < height - 8 for node in branch):
        return cut

    # The first node's own pods stay behind: the copy is narrow until halfway to the second.
    centres = cell_centres(height, width, STRIDE)
    bare = stem_field([top[:2]], centres, STRIDE, 4.0).closeness
    podded = stem_field([top[1:]], centres, STRIDE, POD_REACH / 1.5).closeness
    near = torch.from_numpy(np.maximum(bare, podded) * 5 - 1.5)[None, None]
    near = functional.interpolate(near, scale_factor=STRIDE, mode="bilinear")[0, 0].clamp(0, 1)
    mask = plant_mask(cut.pixels)
    sources = top[0] + (cell_centres(height, width, 1) - main[at]) / turn
    grid = (
        torch.view_as_real(torch.from_numpy(sources.astype(np.complex64))) / torch.tensor([width / 2, height / 2]) - 1
    )
    copy = torch.cat([cut.pixels, (mask * near * cut.inside)[None]])
    [copy] = functional.grid_sample(copy[None], grid[None], align_corners=False)
    cover = copy[3] * (1 - mask if rng.random() < 0.4 else 1)
    return replace(
        cut,
        pixels=torch.lerp(cut.pixels, copy[:3], cover),
        inside=torch.maximum(cut.inside, cover),
        plants=[[*each, branch] if each is plant else each for each in cut.plants],
        pods=None,
    )
