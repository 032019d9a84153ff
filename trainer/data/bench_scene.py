"""Lays a real plant's cut-out on a drawn bench, as a lab would: cut off, taped down, or beside a neighbour."""

import cmath
import math
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.data.recolour import colour, mixed
from trainer.data.samples import Plant, Sample
from trainer.data.warp import Cut, read_picture

ON_BENCH_SHARE = 0.5
"""Of the pictures of a real plant that has a cut-out."""
CUT_OFF_SHARE = 0.8
AT_NODE_SHARE = 0.55
"""Of the plants that are cut off: labs mostly cut at the cotyledon node itself."""
NEIGHBOUR_SHARE, TAPE_SHARE, RIPENED_SHARE = 0.12, 0.2, 0.5
RIPE_COLOURS = ((0.69, 0.57, 0.38), (0.82, 0.71, 0.5), (0.5, 0.39, 0.26), (0.58, 0.5, 0.4), (0.4, 0.3, 0.2))


def in_frame_of(layer: Tensor, origin: complex, direction: complex) -> tuple[Tensor, Tensor]:
    """Each pixel's place along and across a direction."""
    x = torch.arange(layer.shape[2]) + 0.5 - origin.real
    y = torch.arange(layer.shape[1])[:, None] + 0.5 - origin.imag
    return x * direction.real + y * direction.imag, y * direction.real - x * direction.imag


def cut_off(rng: np.random.Generator, layer: Tensor, plant: Plant) -> Tensor:
    """Takes away the roots, and leaves a stub or none below the cotyledon node."""
    main = plant[0]
    length = abs(main[-1] - main[0])
    downwards = cmath.rect(1, cmath.phase(main[0] - main[1]))
    stub = length * (rng.uniform(0, 0.005) if rng.random() < AT_NODE_SHARE else rng.uniform(0.008, 0.06))
    along, across = in_frame_of(layer, complex(main[0]), downwards)
    on_stub = (stub + rng.normal(0, 0.25) * across - along + 0.5).clamp_(0, 1) * (
        across.abs() < 0.014 * length + along / 4
    )
    is_root = (along > -0.005 * length) & (across.abs() < 0.3 * length)
    return layer * torch.where(is_root, on_stub, 1)


def with_neighbour(rng: np.random.Generator, cut: Cut) -> Cut:
    """Its own mirror image, which reaches in from one side."""
    assert cut.plants
    height = cut.pixels.shape[1]
    shift = int(rng.choice([-1, 1]) * (np.ptp(np.concatenate(cut.plants[0]).imag) / 2 + rng.uniform(60, 130)))
    if abs(shift) >= height:
        return cut
    other = functional.pad(cut.pixels.flip(1), (0, 0, shift, -shift))
    offset = 1j * (height + shift)
    pods = cut.pods and [
        replace(pod, centre=pod.centre.conjugate() + offset, direction=pod.direction.conjugate()) for pod in cut.pods
    ]
    return replace(
        cut,
        pixels=cut.pixels + other * (1 - cut.pixels[3]),
        plants=[*cut.plants, *([stem.conjugate() + offset for stem in plant] for plant in cut.plants)],
        pods=cut.pods and pods and cut.pods + pods,
    )


def relit(rng: np.random.Generator, layer: Tensor, backdrop: Tensor) -> Tensor:
    """The plant's colours: a green one may be ripened, and a dark one on a dark bench is exposed for."""
    colours, cover = layer[:3], layer[3].sum().clamp(min=1)
    mean = (colours.sum((1, 2)) / cover).clamp(min=0.02).numpy()
    if rng.random() < RIPENED_SHARE:
        ripe = np.array(RIPE_COLOURS[rng.integers(len(RIPE_COLOURS))])
        own_share = rng.uniform(0.2, 0.8)
        towards_grey = own_share * np.diag(1 / mean) + (1 - own_share) / (3 * mean)
        return mixed(ripe[:, None] * towards_grey, colours).minimum(layer[3])
    is_dark = float(backdrop[:, ::8, ::8].mean()) < 0.3
    return (colours * max(1, rng.uniform(0.35, 0.65) / mean.mean()) if is_dark else colours).minimum(layer[3])


def taped(rng: np.random.Generator, pixels: Tensor, plant: Plant) -> Tensor:
    """A strip of tape or a tag's string across the main stem, mostly low down."""
    main = plant[0]
    length = abs(main[-1] - main[0])
    at = int(rng.integers(len(main) - 1 if rng.random() < 0.4 else min(2, len(main) - 1)))
    step = complex(main[at + 1] - main[at])
    direction = cmath.rect(1, cmath.phase(step) + rng.normal(0, 0.25))
    along, across = in_frame_of(pixels, main[at] + step * rng.uniform(0.3, 0.8), direction)
    strip = (along.abs() < length * rng.uniform(0.002, 0.018)) & (across.abs() < length * rng.uniform(0.03, 0.08))
    shade = rng.uniform(0.7, 0.95) * rng.uniform(0.9, 1.05, 3) if rng.random() < 0.6 else rng.random(3)
    return torch.lerp(pixels, colour(shade).expand_as(pixels), strip * rng.uniform(0.5, 1))


def backdrop_for(rng: np.random.Generator, backdrops: list[Sample], height: int, width: int) -> Tensor:
    picture = read_picture.__wrapped__(backdrops[rng.integers(len(backdrops))].file)
    gain = max(math.exp(rng.uniform(0, 0.4)), height / picture.shape[1], width / picture.shape[2])
    rows, columns = int(height / gain), int(width / gain)
    top, left = rng.integers(picture.shape[1] - rows + 1), rng.integers(picture.shape[2] - columns + 1)
    part = picture[None, :, top : top + rows, left : left + columns].float()
    return functional.interpolate(part, (height, width), mode="bilinear")[0].contiguous().div_(255)


def lay_on_bench(rng: np.random.Generator, cut: Cut, backdrops: list[Sample]) -> Cut:
    """Takes a window of a cut-out, and gives one of a photo."""
    assert cut.plants
    _, height, width = cut.pixels.shape
    if rng.random() < CUT_OFF_SHARE:
        for plant in cut.plants:
            cut = replace(cut, pixels=cut_off(rng, cut.pixels, plant))
    plants = cut.plants or []
    if len(plants) == 1 and rng.random() < NEIGHBOUR_SHARE:
        cut = with_neighbour(rng, cut)
    alpha, backdrop = cut.pixels[3], backdrop_for(rng, backdrops, height, width)
    coarse = functional.avg_pool2d(alpha[None, None], int(rng.choice([2, 4, 8])))
    shadow = functional.interpolate(coarse, (height, width), mode="bilinear")[0, 0]
    shadow = shadow.roll([round(each) for each in rng.normal(0, 3, 2)], (0, 1)) * rng.uniform(0, 0.6)
    pixels = backdrop * ((1 - shadow) * (1 - alpha)) + relit(rng, cut.pixels, backdrop)
    if rng.random() < TAPE_SHARE:
        pixels = taped(rng, pixels, plants[rng.integers(len(plants))])
    return replace(cut, pixels=pixels, inside=torch.ones_like(alpha))


def cut_by_frame(rng: np.random.Generator, cut: Cut) -> Cut:
    """The photo ends short of the plant's top."""
    _, height, width = cut.pixels.shape
    edge = rng.uniform(0.8, 0.92) * width

    def shown(plant: Plant) -> Plant:
        stems = [stem[: int(np.argmax(np.append(stem.real, np.inf) > edge))] for stem in plant]
        return [stem for stem in stems if len(stem) > 1] if len(stems[0]) > 1 else []

    return replace(
        cut,
        inside=cut.inside * (torch.arange(width) < edge).expand(height, width),
        plants=cut.plants and [stems for plant in cut.plants if (stems := shown(plant))],
        pods=cut.pods and [pod for pod in cut.pods if pod.centre.real < edge],
    )
