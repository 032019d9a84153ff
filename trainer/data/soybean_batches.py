"""Batches for Re-YOLOv5: one plant along x, base to the left, as the pipeline will show it."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from trainer.data.bench_scene import ON_BENCH_SHARE, cut_by_frame, lay_on_bench
from trainer.data.graft import graft
from trainer.data.recolour import recolour
from trainer.data.samples import Box, Plant, Sample, choose
from trainer.data.teacher_features import TeacherFeatures, cached_features
from trainer.data.warp import Window, cut_window, read_picture

INPUT_WIDTH = 640
PLANT_LENGTH = 520
"""From the first node to the last, in input pixels."""
ROOT_ROOM = 12
"""The plant lies this far right of centre: the roots help to place the cotyledon node."""
TALLEST = 320
BATCH = 8
BATCHES_SORTED_TOGETHER = 3
MIX = {"close": 0.3, "real": 0.43, "real-pods": 0.07, "real-self": 0.2}
"""Relative shares. The last source has the teacher's skeletons."""
TUNING_MIX = {"close": 0.25, "real": 0.75}
"""The drawn plants keep what a person's labels do not teach, such as pods."""
TEACHER_MIX = {"close": 0.12, "real": 0.68, "real-pods": 0.2}
TEACHER_BATCH = 4
GRAFTED_SHARE = 0.4
CUT_BY_FRAME_SHARE = 0.04
REVERSED_SHARE = 0.06
"""Some plants lie the wrong way round, so that the network can contradict the plant finder."""


@dataclass(frozen=True)
class Example:
    pixels: Tensor
    plants: list[Plant] | None
    pods: list[Box] | None
    pods_are_rotated: bool
    """Upright pod boxes give a pod's place, but not its length, breadth or angle."""
    teacher_features: TeacherFeatures | None = None


def plan_window(rng: np.random.Generator, sample: Sample) -> tuple[Window, float]:
    """The window without its height, and the height that would hold the plant."""
    view = sample.view
    assert view is not None
    gain = PLANT_LENGTH / max(view.length, view.breadth) * math.exp(np.clip(rng.normal(-0.02, 0.09), -0.3, 0.14))
    turn = rng.normal(0, 0.08) * (0.4 if sample.source == "real-pods" else 1)
    direction = view.direction * cmath.rect(1, turn + math.pi * (rng.random() < REVERSED_SHARE))
    centre = view.centre + complex(rng.normal(-ROOT_ROOM, 16), rng.normal(0, 10)) * direction / gain
    stretch = math.exp(rng.normal(0, 0.13 if sample.is_real else 0.05)) * rng.choice([-1, 1])
    needed = (view.breadth + abs(turn) * view.length * 0.4) * gain * abs(stretch) + 72
    return Window(centre, direction, gain, stretch, INPUT_WIDTH, 0, 14 if sample.is_real else 4), needed


def make_example(rng: np.random.Generator, sample: Sample, window: Window, backdrops: list[Sample]) -> Example:
    cut_out = sample.cut_out if backdrops and rng.random() < ON_BENCH_SHARE else None
    cut = whole = cut_window(rng, sample, read_picture(cut_out or sample.file), window)
    # A graft costs a plant its pod labels.
    while sample.is_real and sample.plants and rng.random() < GRAFTED_SHARE * (0.7 if cut.pods else 1):
        cut = graft(rng, cut, window.zoom)
    is_as_taught = cut is whole and sample.view is not None and (window.direction / sample.view.direction).real > 0
    if cut_out:
        cut = lay_on_bench(rng, cut, backdrops)
    features = None
    if rng.random() < CUT_BY_FRAME_SHARE and window.zoom == 1:
        cut = cut_by_frame(rng, cut)
    elif sample.teacher_features and is_as_taught:
        features = cached_features(sample.teacher_features, window.stretch < 0, cut)
    rotated = any(pod.direction != 1 for pod in sample.pods or [])
    pixels = recolour(rng, cut.pixels, cut.inside, sample.is_real and not cut_out)
    return Example(pixels, cut.plants, cut.pods, rotated, features)


def soybean_batches(
    rng: np.random.Generator,
    samples: dict[str, list[Sample]],
    mix: dict[str, float],
    size: int,
    device: torch.device,
    zoom: float = 1,
) -> Iterator[tuple[Tensor, list[Example]]]:
    """Plants of like breadth share a batch, so that little empty cloth is computed. The broadest may be cut."""
    while True:
        chosen = [choose(rng, samples, mix) for _ in range(size * BATCHES_SORTED_TOGETHER)]
        plans = sorted(((sample, *plan_window(rng, sample)) for sample in chosen), key=lambda plan: plan[2])
        for start in rng.permutation(BATCHES_SORTED_TOGETHER) * size:
            group = plans[start : start + size]
            height = int(np.clip(32 * math.ceil(group[-3][2] / 32), 128, TALLEST))
            batch = [
                make_example(rng, sample, replace(window, height=height, zoom=zoom), samples.get("backdrop", []))
                for sample, window, _ in group
            ]
            yield torch.stack([each.pixels for each in batch]).to(device, memory_format=torch.channels_last), batch
