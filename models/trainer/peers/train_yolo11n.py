"""For `npm run bench -- detector-peer`: trains YOLO11n from scratch on one thread, and exports it to ONNX."""

import argparse
import importlib
import time
from pathlib import Path
from types import SimpleNamespace

import torch


def train(dataset: Path, side: int, minutes: float) -> None:
    yolo = importlib.import_module("ultralytics").YOLO
    # Its budget is kept in processor time, as ours is, so that other work on the machine costs it nothing.
    vars(importlib.import_module("ultralytics.engine.trainer"))["time"] = SimpleNamespace(time=time.process_time)
    model = yolo("yolo11n.yaml")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(1))
    # Small batches with no accumulation, or a few dozen photos would give it only a few dozen steps.
    settings = {"batch": 4, "nbs": 4, "flipud": 0.5, "cache": "ram", "workers": 0, "amp": False, "val": False}
    place = {"project": dataset.parent, "name": "peer", "plots": False}
    model.train(data=dataset / "data.yaml", time=minutes / 60, imgsz=side, device="cpu", **settings, **place)
    yolo(dataset.parent / "peer" / "weights" / "last.pt").export(format="onnx", imgsz=side, simplify=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("side", type=int)
    parser.add_argument("minutes", type=float)
    train(**vars(parser.parse_args()))
