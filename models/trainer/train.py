"""Trains one network from scratch, and goes on from its checkpoint if there is one."""

import argparse
import time
from collections import Counter
from pathlib import Path

import onnx

from blocks import fix_norms
from blueprint import NAMES
from box_tasks import BOX_TASKS
from export import blueprint_of
from learner import Learner, pace
from onnx_weights import read_weights
from planning import plan
from re_yolov5 import PAPER_WIDTH

SAVE_EVERY = 100
SECOND_RATE = 0.6
"""Of the first round's."""


def train(
    name: str,
    folder: Path,
    checkpoint: Path,
    steps: int,
    width: int | None = None,
    until: int | None = None,
    backbone: Path | None = None,
    tuning: bool = False,
    after: Path | None = None,
    start: Path | None = None,
) -> None:
    if checkpoint.exists():
        learner = Learner.load(checkpoint)
    elif start:
        model = onnx.load(start)
        learner = Learner(blueprint_of(model))
        learner.start_from(read_weights(model), folder)
    else:
        learner = Learner.load(after).afresh() if after else Learner(plan(name, folder, width), backbone)
    is_second_round = bool(after or start)
    if is_second_round:
        fix_norms(learner.network)
    lessons, last = learner.lessons(folder, tuning), until or steps
    totals: Counter[str] = Counter()
    while learner.step < last:
        started = time.process_time()
        losses = learner.learn(
            lessons, pace(learner.step + 1, (learner.step + 1) / steps) * (SECOND_RATE if is_second_round else 1)
        )
        learner.seconds += time.process_time() - started
        totals.update({"steps": 1} | losses)
        if learner.step % SAVE_EVERY == 0 or learner.step == last:
            learner.save(checkpoint)
            means = " ".join(f"{key} {totals[key] / totals['steps']:.3f}" for key in losses)
            print(f"{name} {learner.step}/{steps} {learner.seconds / 60:.1f} core-minutes {means}", flush=True)
            totals.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("folder", type=Path, help="the training set")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--until", type=int, help="the step to pause at")
    parser.add_argument("--width", type=int, help="channels of the first layer; the shipped model's by default")
    parser.add_argument("--backbone", type=Path, help="weights to start the teacher's or a box detector's backbone from")
    parser.add_argument("--tuning", action="store_true", help="choose pictures as fine-tuning does")
    parser.add_argument(
        "--after", type=Path, help="a checkpoint to train further, with its batch norms' statistics fixed"
    )
    parser.add_argument("--start", type=Path, help="the same, from an ONNX file")
    parser.add_argument("--paper-size", action="store_true", help="in place of --width")
    options = vars(parser.parse_args())
    if options.pop("paper_size"):
        options["width"] = BOX_TASKS[options["name"]].paper_width if options["name"] in BOX_TASKS else PAPER_WIDTH
    train(**options)
