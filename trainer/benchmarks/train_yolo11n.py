"""For the benchmarks: trains YOLO11n from scratch on one thread, and exports it to ONNX for each side given."""

import argparse
import importlib
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import torch


def train(dataset: Path, minutes: float, sides: list[int], obb: bool) -> None:
    yolo = importlib.import_module("ultralytics").YOLO
    # Its budget is kept in processor time, as ours is, so that other work on the machine costs it nothing.
    vars(importlib.import_module("ultralytics.engine.trainer"))["time"] = SimpleNamespace(time=time.process_time)
    model = yolo("yolo11n-obb.yaml" if obb else "yolo11n.yaml")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(1))
    # Small batches with no accumulation, or a few dozen photos would give it only a few dozen steps.
    settings = {"batch": 4, "nbs": 4, "flipud": 0.5, "cache": "ram", "workers": 0, "amp": False, "val": False}
    place = {"project": dataset.parent, "name": "peer", "plots": False}
    turns = {"degrees": 180} if obb else {}
    model.train(data=dataset / "data.yaml", time=minutes / 60, imgsz=sides[0], device="cpu", **settings | place | turns)
    weights = dataset.parent / "peer" / "weights"
    for side in sides:
        # The soybean photos are far from square, so the peer is spared a square input's padding.
        exported = yolo(weights / "last.pt").export(format="onnx", imgsz=side, simplify=False, dynamic=obb)
        shutil.move(exported, weights / f"{side}.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("minutes", type=float)
    parser.add_argument("sides", type=int, nargs="+", help="it is trained at the first")
    parser.add_argument("--obb", action="store_true")
    train(**vars(parser.parse_args()))
