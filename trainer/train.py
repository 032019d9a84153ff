"""Trains one network, and goes on from its checkpoint if there is one."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import onnx

from trainer.box_tasks import BOX_TASKS
from trainer.export.description import config_of
from trainer.export.weights import read_weights
from trainer.model_config import NAMES
from trainer.networks.blocks import fix_norms
from trainer.networks.re_yolov5 import PAPER_WIDTH
from trainer.planning import plan
from trainer.pretrained.dino import Dino
from trainer.training import Trainer, best_device, lr_schedule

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
    pretrained: bool = False,
    taught: bool = False,
) -> None:
    if checkpoint.exists():
        trainer = Trainer.load(checkpoint)
    elif start:
        model = onnx.load(start)
        trainer = Trainer(replace(config_of(model), scale=BOX_TASKS[name].scale if name in BOX_TASKS else {}))
        trainer.start_from(read_weights(model), folder)
    elif after:
        trainer = Trainer.load(after).afresh()
    else:
        trainer = Trainer(replace(plan(name, folder, width), pretrained=pretrained), backbone)
        trainer.start_pretrained(folder)
    is_second_round = bool(after or start)
    # A teacher's loss is blind to the features' size, which would then run away.
    if is_second_round and not taught:
        fix_norms(trainer.network)
    batch_losses, last = trainer.batch_losses(folder, tuning, Dino(best_device()) if taught else None), until or steps
    totals: Counter[str] = Counter()
    while trainer.step < last:
        started = time.process_time()
        losses = trainer.train_step(
            batch_losses,
            lr_schedule(trainer.step + 1, (trainer.step + 1) / steps) * (SECOND_RATE if is_second_round else 1),
        )
        trainer.seconds += time.process_time() - started
        totals.update({"steps": 1} | losses)
        if trainer.step % SAVE_EVERY == 0 or trainer.step == last:
            trainer.save(checkpoint)
            means = " ".join(f"{key} {totals[key] / totals['steps']:.3f}" for key in losses)
            print(f"{name} {trainer.step}/{steps} {trainer.seconds / 60:.1f} core-minutes {means}", flush=True)
            totals.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("folder", type=Path, help="the training set")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--until", type=int, help="the step to pause at")
    parser.add_argument("--width", type=int, help="channels of the first layer; the shipped model's by default")
    parser.add_argument("--backbone", type=Path, help="weights to start a box detector's backbone from")
    parser.add_argument("--pretrained", action="store_true", help="start a ResNet-50 backbone from ImageNet's")
    parser.add_argument("--taught", action="store_true", help="a box detector also learns DINOv2's features")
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
