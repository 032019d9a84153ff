"""Trains on a person's own photos, for the app: reports in JSON lines, and stops when standard input closes."""

import argparse
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import onnx

from trainer.export.description import config_of
from trainer.export.onnx_file import write_onnx
from trainer.export.weights import read_weights
from trainer.model_config import NAMES
from trainer.planning import adapt, plan
from trainer.training import Losses, Trainer, best_device, lr_schedule

FINDER_SHARE = 0.2
TUNING_RATE = 0.5
"""Of the rate that a network starts from scratch with."""
SNAPSHOTS = 6
REPORT_EVERY_S = 1
SAVE_EVERY_S = 30


@dataclass
class TrainingRun:
    trainer: Trainer
    batch_losses: Iterator[Losses]
    base_path: Path
    """Its checkpoint and its ONNX file are this with their extensions."""
    rate: float
    seconds: float
    steps: int | None

    @property
    def done(self) -> float:
        return min(1, self.trainer.step / self.steps if self.steps else self.trainer.seconds / self.seconds)

    def train_step(self) -> float:
        started = time.monotonic()
        losses = self.trainer.train_step(self.batch_losses, self.rate * lr_schedule(self.trainer.step, self.done))
        self.trainer.seconds += time.monotonic() - started
        return sum(losses.values())

    def save(self) -> None:
        self.trainer.save(self.base_path.with_suffix(".pt"))

    def snapshot(self) -> None:
        started = time.monotonic()
        write_onnx(self.trainer.config, self.trainer.average.module, self.base_path.with_suffix(".onnx"))
        self.trainer.seconds += time.monotonic() - started


def begin(name: str, base_path: Path, start: Path | None, width: int | None, backbone: Path | None) -> Trainer:
    folder, checkpoint = base_path.parent, base_path.with_suffix(".pt")
    if checkpoint.exists():
        return Trainer.load(checkpoint)
    if not start:
        return Trainer(plan(name, folder, width), backbone)
    model = onnx.load(start, load_external_data=False)
    config = config_of(model)
    if config.name != name:
        raise ValueError(f"{start.name} is a {config.name} model, not a {name} model")
    trainer = Trainer(adapt(config, folder))
    trainer.start_from(read_weights(model), folder)
    return trainer


def input_closed() -> threading.Event:
    # Read through a copy: on Windows, a read that waits on the real standard input blocks the loading of libraries.
    pipe, closed = os.dup(0), threading.Event()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        while os.read(pipe, 1024):
            pass
        closed.set()

    threading.Thread(target=wait, daemon=True).start()
    return closed


def say(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def train_all(runs: list[TrainingRun], stop: threading.Event) -> None:
    """The first run is the detector, whose steps and loss are reported. Whichever is behind learns next."""
    detector = runs[0]
    losses: list[float] = []
    reported = saved = time.monotonic()
    done = min(run.done for run in runs)
    snapshots = min(int(done * SNAPSHOTS), SNAPSHOTS - 1)
    while snapshots < SNAPSHOTS and not stop.is_set():
        behind = min(runs, key=lambda run: run.done)
        loss = behind.train_step()
        if behind is detector or not losses:
            losses.append(loss)
        done = min(run.done for run in runs)
        if done * SNAPSHOTS >= snapshots + 1:
            snapshots = int(done * SNAPSHOTS)
            for run in runs:
                run.snapshot()
            say(snapshot=True)
        if time.monotonic() - reported > REPORT_EVERY_S or snapshots == SNAPSHOTS:
            left = sum(run.trainer.seconds for run in runs) * (1 - done) / max(done, 1e-3)
            loss, step = sum(losses) / len(losses), detector.trainer.step
            say(step=step, loss=round(loss, 4), done=done, secondsLeft=round(left), device=best_device().type)
            # The last loss is kept, so that the end is reported whichever run takes the last step.
            reported, losses = time.monotonic(), losses[-1:]
        if time.monotonic() - saved > SAVE_EVERY_S:
            for run in runs:
                run.save()
            saved = time.monotonic()
    for run in runs:
        run.save()


def fine_tune(
    work: Path,
    task: str,
    stop: threading.Event,
    minutes: float = 10,
    steps: int | None = None,
    start: Path | None = None,
    finder: Path | None = None,
    width: int | None = None,
    backbone: Path | None = None,
) -> None:
    def start_run(name: str, base_path: Path, start: Path | None, share: float) -> TrainingRun:
        trainer = begin(name, base_path, start, width, backbone)
        return TrainingRun(
            trainer,
            trainer.batch_losses(work, tuning=bool(start)),
            base_path,
            TUNING_RATE if start else 1,
            60 * minutes * share,
            steps,
        )

    runs = [start_run(task, work / "model", start, 1 - FINDER_SHARE if finder else 1)]
    if finder:
        runs.append(start_run("plant-finder", work / "plant-finder", finder, FINDER_SHARE))
    train_all(runs, stop)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="holds index.jsonl, and gets the checkpoints and the models")
    parser.add_argument("--task", choices=NAMES, required=True)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--steps", type=int, help="in place of --minutes")
    parser.add_argument("--start", type=Path, help="the ONNX file to start from; without it, from scratch")
    parser.add_argument("--finder", type=Path, help="the plant finder's ONNX file, to train it too")
    parser.add_argument("--width", type=int, help="of a network that starts from scratch")
    parser.add_argument("--backbone", type=Path, help="weights for the backbone of one that starts from scratch")
    try:
        fine_tune(stop=input_closed(), **vars(parser.parse_args()))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
