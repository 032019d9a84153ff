"""For `npm run bench -- soybean-peer`: the time that Ultralytics' `predict` takes for each photo in a folder."""

import argparse
import importlib
import json
import os
import time
from pathlib import Path

import torch


def main(model: Path, side: int, folder: Path) -> None:
    yolo = importlib.import_module("ultralytics").YOLO(model, task="obb")
    yolo.predict(next(folder.iterdir()), imgsz=side, device="cpu", verbose=False)
    # Ultralytics would leave one core idle.
    torch.set_num_threads(os.cpu_count() or 1)
    began = time.perf_counter()
    photos = sum(1 for _ in yolo.predict(folder, imgsz=side, device="cpu", verbose=False, stream=True))
    print(json.dumps({"msPerPhoto": 1000 * (time.perf_counter() - began) / photos}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("side", type=int)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
