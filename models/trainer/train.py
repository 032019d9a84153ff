"""Trains one network, and goes on from its checkpoint if there is one."""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from finder_lessons import finder_lessons
from optimiser import Optimiser
from plant_finder import PlantFinder
from re_yolov5 import SHIPPED_WIDTH, ReYolov5
from samples import read_samples
from soybean_lessons import soybean_lessons

SAVE_EVERY = 100
WARM_UP_STEPS = 60
COOL_DOWN_SHARE = 0.5


def build(name: str, width: int) -> ReYolov5 | PlantFinder:
    return ReYolov5(width) if name == "soybean" else PlantFinder()


def pace(step: int, steps: int) -> float:
    """Level until the cool-down, so that a run can be lengthened until then at no cost."""
    return min((step + 1) / WARM_UP_STEPS, 1, 0.02 + (1 - step / steps) / COOL_DOWN_SHARE)


def train(name: str, folder: Path, checkpoint: Path, steps: int, width: int = SHIPPED_WIDTH) -> None:
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = build(name, width).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)  # type: ignore[no-untyped-call]
    optimiser = Optimiser(network)
    state = nn.ModuleDict({"network": network, "average": average, "optimiser": optimiser})
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        state.load_state_dict(saved["state"])
        first = saved["step"]

    teach = soybean_lessons if isinstance(network, ReYolov5) else finder_lessons
    lessons = teach(np.random.default_rng(first), read_samples(folder), network, device)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(first + 1, steps + 1):
        losses = next(lessons)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 10.0, foreach=True)
        optimiser.step(pace(step, steps))
        average.update_parameters(network)
        totals.update({"steps": 1} | {key: loss.item() for key, loss in losses.items()})
        if step % SAVE_EVERY == 0 or step == steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save({"name": name, "width": width, "step": step, "state": state.state_dict()}, unfinished)
            unfinished.replace(checkpoint)
            means = " ".join(f"{key} {totals[key] / totals['steps']:.3f}" for key in losses)
            print(
                f"{name} {step}/{steps} {(time.monotonic() - started) / totals['steps']:.2f} s/step {means}", flush=True
            )
            totals, started = Counter(), time.monotonic()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["soybean", "plant-finder"])
    parser.add_argument("folder", type=Path, help="the training set")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--width", type=int, default=SHIPPED_WIDTH, help="of Re-YOLOv5: 32 is the paper's")
    train(**vars(parser.parse_args()))
