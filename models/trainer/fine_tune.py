"""Trains on a person's own photos, for the app: reports in JSON lines, and stops when standard input closes."""

import argparse
import json
import os
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import onnx

from blueprint import NAMES
from export import blueprint_of, write_onnx
from learner import Learner, Lessons, best_device, pace
from onnx_weights import read_weights
from planning import adapt, plan

FINDER_SHARE = 0.2
TUNING_RATE = 0.5
"""Of the rate that a network starts from scratch with."""
SNAPSHOTS = 6
REPORT_EVERY_S = 1
SAVE_EVERY_S = 30


@dataclass
class Pupil:
    learner: Learner
    lessons: Lessons
    stem: Path
    """Of its checkpoint and its ONNX file."""
    rate: float
    seconds: float
    steps: int | None

    @property
    def done(self) -> float:
        return min(1, self.learner.step / self.steps if self.steps else self.learner.seconds / self.seconds)

    def learn(self) -> float:
        started = time.monotonic()
        losses = self.learner.learn(self.lessons, self.rate * pace(self.learner.step, self.done))
        self.learner.seconds += time.monotonic() - started
        return sum(losses.values())

    def save(self) -> None:
        self.learner.save(self.stem.with_suffix(".pt"))

    def snapshot(self) -> None:
        started = time.monotonic()
        write_onnx(self.learner.blueprint, self.learner.average.module, self.stem.with_suffix(".onnx"))
        self.learner.seconds += time.monotonic() - started


def begin(name: str, stem: Path, start: Path | None, width: int | None, backbone: Path | None) -> Learner:
    folder, checkpoint = stem.parent, stem.with_suffix(".pt")
    if checkpoint.exists():
        return Learner.load(checkpoint)
    if not start:
        return Learner(plan(name, folder, width), backbone)
    model = onnx.load(start, load_external_data=False)
    blueprint = blueprint_of(model)
    if blueprint.name != name:
        raise ValueError(f"{start.name} is a {blueprint.name} model, not a {name} model")
    learner = Learner(adapt(blueprint, folder))
    learner.start_from(read_weights(model), folder)
    return learner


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


def teach(pupils: list[Pupil], stop: threading.Event) -> None:
    """The first pupil is the detector, whose steps and loss are reported. Whichever is behind learns next."""
    detector = pupils[0]
    losses: list[float] = []
    reported = saved = time.monotonic()
    done = min(pupil.done for pupil in pupils)
    snapshots = min(int(done * SNAPSHOTS), SNAPSHOTS - 1)
    while snapshots < SNAPSHOTS and not stop.is_set():
        behind = min(pupils, key=lambda pupil: pupil.done)
        loss = behind.learn()
        if behind is detector or not losses:
            losses.append(loss)
        done = min(pupil.done for pupil in pupils)
        if done * SNAPSHOTS >= snapshots + 1:
            snapshots = int(done * SNAPSHOTS)
            for pupil in pupils:
                pupil.snapshot()
            say(snapshot=True)
        if time.monotonic() - reported > REPORT_EVERY_S or snapshots == SNAPSHOTS:
            left = sum(pupil.learner.seconds for pupil in pupils) * (1 - done) / max(done, 1e-3)
            loss, step = sum(losses) / len(losses), detector.learner.step
            say(step=step, loss=round(loss, 4), done=done, secondsLeft=round(left), device=best_device().type)
            # The last loss is kept, so that the end is reported whichever pupil takes the last step.
            reported, losses = time.monotonic(), losses[-1:]
        if time.monotonic() - saved > SAVE_EVERY_S:
            for pupil in pupils:
                pupil.save()
            saved = time.monotonic()
    for pupil in pupils:
        pupil.save()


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
    def pupil(name: str, stem: Path, start: Path | None, share: float) -> Pupil:
        learner = begin(name, stem, start, width, backbone)
        return Pupil(
            learner,
            learner.lessons(work, tuning=bool(start)),
            stem,
            TUNING_RATE if start else 1,
            60 * minutes * share,
            steps,
        )

    pupils = [pupil(task, work / "model", start, 1 - FINDER_SHARE if finder else 1)]
    if finder:
        pupils.append(pupil("plant-finder", work / "plant-finder", finder, FINDER_SHARE))
    teach(pupils, stop)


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
