"""Batches for the plant finder: whole frames at any angle, with plants near and far."""

import cmath
import math
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from trainer.data.bench_scene import ON_BENCH_SHARE, lay_on_bench
from trainer.data.fields import cell_centres, stem_field
from trainer.data.recolour import recolour
from trainer.data.samples import Sample, choose
from trainer.data.warp import Window, cut_window, read_picture
from trainer.networks.plant_finder import FINDER_STRIDE

SIDE = 256
BATCH = 12
SPREAD = 3.5
MIX = {"wide": 0.42, "close": 0.13, "real": 0.35, "real-self": 0.1}
TUNING_MIX = {"wide": 0.2, "close": 0.05, "real": 0.75}


def plan_window(rng: np.random.Generator, sample: Sample, picture: Tensor) -> Window:
    if sample.view is None:
        centre, gain, angle = complex(picture.shape[2], picture.shape[1]) / 2, rng.uniform(0.65, 1.0), 0.0
    else:
        centre, gain, angle = sample.view.centre, rng.uniform(70, 260) / sample.view.length, 0.0
    angle += rng.integers(4) * math.pi / 2 if rng.random() < 0.4 else rng.uniform(0, 2 * math.pi)
    centre += complex(rng.normal(0, 20), rng.normal(0, 20)) / gain
    stretch = math.exp(rng.normal(0, 0.08)) * rng.choice([-1, 1])
    return Window(centre, cmath.rect(1, angle), gain, stretch, SIDE, SIDE, 5)


def make_example(rng: np.random.Generator, sample: Sample, backdrops: list[Sample]) -> tuple[Tensor, np.ndarray]:
    cut_out = sample.cut_out if backdrops and rng.random() < ON_BENCH_SHARE else None
    picture = read_picture(cut_out or sample.file)
    cut = cut_window(rng, sample, picture, plan_window(rng, sample, picture))
    if cut_out:
        cut = lay_on_bench(rng, cut, backdrops)
    centres = cell_centres(SIDE, SIDE, FINDER_STRIDE)
    plants = cut.plants or []
    main = stem_field([plant[0] for plant in plants], centres, FINDER_STRIDE, SPREAD)
    any_stem = stem_field([stem for plant in plants for stem in plant], centres, FINDER_STRIDE, SPREAD)
    wanted = np.stack([main.closeness, any_stem.closeness, main.progress])
    return recolour(rng, cut.pixels, cut.inside, sample.is_real and not cut_out), wanted


def finder_batches(
    rng: np.random.Generator, samples: dict[str, list[Sample]], device: torch.device, tuning: bool
) -> Iterator[tuple[Tensor, list[np.ndarray]]]:
    while True:
        chosen = [choose(rng, samples, TUNING_MIX if tuning else MIX) for _ in range(BATCH)]
        pixels, targets = zip(*(make_example(rng, each, samples.get("backdrop", [])) for each in chosen), strict=True)
        yield torch.stack(pixels).to(device, memory_format=torch.channels_last), list(targets)
