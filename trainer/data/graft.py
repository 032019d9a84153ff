"""Crowds a real plant: a copy of its own top, which has its light and its backdrop, is set on low down as a branch."""

import cmath
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.data.fields import cell_centres, stem_field
from trainer.data.samples import Plant, Points
from trainer.data.warp import Cut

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


def graft(rng: np.random.Generator, cut: Cut, zoom: float = 1) -> Cut:
    """Leaves the plant as it is if it has no clear top, or the branch would not fit."""
    assert cut.plants
    height, width = (round(side / zoom) for side in cut.pixels.shape[1:])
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
    near = functional.interpolate(near, cut.pixels.shape[1:], mode="bilinear")[0, 0].clamp(0, 1)
    is_cut_out = len(cut.pixels) == 4
    mask = cut.pixels[3] if is_cut_out else plant_mask(cut.pixels)
    sources = top[0] + (cell_centres(cut.inside.shape[0], cut.inside.shape[1], 1) / zoom - main[at]) / turn
    grid = (
        torch.view_as_real(torch.from_numpy(sources.astype(np.complex64))) / torch.tensor([width / 2, height / 2]) - 1
    )
    # Premultiplied, as a cut-out is.
    copy = cut.pixels * near if is_cut_out else torch.cat([cut.pixels, cut.inside[None]]) * mask * near * cut.inside
    [copy] = functional.grid_sample(copy[None], grid[None], align_corners=False)
    if rng.random() < 0.4:
        copy *= 1 - mask  # It passes behind the plant.
    cover = copy[3]
    return replace(
        cut,
        pixels=cut.pixels * (1 - cover) + copy[: len(cut.pixels)],
        inside=torch.maximum(cut.inside, cover),
        plants=[[*each, branch] if each is plant else each for each in cut.plants],
        pods=None,
    )
