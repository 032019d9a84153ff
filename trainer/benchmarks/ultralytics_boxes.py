"""For `npm run bench -- model-peers`: exports YOLOs to ONNX, and prints what Ultralytics finds with each."""

import argparse
import importlib
import json
import math
from pathlib import Path
from typing import Any

import torch
from torch import nn

EXPORTS: dict[str, tuple[str, dict[str, object]]] = {
    "v5u": ("yolov5n", {}),
    "v8": ("yolov8n", {}),
    "v8 OBB": ("yolov8n-obb", {}),
    "11, any size": ("yolo11n", {"dynamic": True}),
    "11, NMS inside": ("yolo11n", {"nms": True}),
    "11 OBB": ("yolo11n-obb", {}),
    "26": ("yolo26n", {}),
    "26 OBB": ("yolo26n-obb", {}),
}
SIDE = 320
SPREAD, BIAS = 0.6, -4.2
"""Of the class logits: a few dozen boxes in a photo then pass the threshold of 0.25."""


def stir(network: Any, photos: list[Path]) -> None:
    """Untrained, a YOLO gives one score everywhere. Batch statistics from the photos make it answer to what it sees."""
    cv2 = importlib.import_module("cv2")
    pictures = [torch.from_numpy(cv2.resize(cv2.imread(str(photo)), (SIDE, SIDE))) for photo in photos]
    for module in network.modules():
        if isinstance(module, nn.BatchNorm2d):
            # A small gain and a positive shift keep SiLU nearly linear. Else a random network is chaotic.
            module.momentum = 1
            nn.init.constant_(module.weight, 0.5)
            nn.init.constant_(module.bias, 1.5)
    for name, module in network.named_modules():
        if isinstance(module, nn.Conv2d) and "cv3" in name and module.bias is not None:
            nn.init.normal_(module.weight, std=SPREAD * 2 / math.sqrt(module.in_channels))
            module.weight.data -= module.weight.data.mean(1, keepdim=True)
            nn.init.constant_(module.bias, BIAS)
    with torch.no_grad():
        network.train()(torch.stack(pictures).flip(3).permute(0, 3, 1, 2) / 255)


def boxes_of(result: Any) -> list[dict[str, object]]:
    found = result.boxes if result.obb is None else result.obb
    shapes = found.xywh if result.obb is None else found.xywhr
    return [
        {"label": result.names[label], "score": score, "cx": cx, "cy": cy, "w": w, "h": h}
        | {"angleDeg": math.degrees(sum(angle))}
        for (cx, cy, w, h, *angle), score, label in zip(
            shapes.tolist(), found.conf.tolist(), found.cls.int().tolist(), strict=True
        )
    ]


def main(folder: Path, photos: list[Path]) -> None:
    yolo = importlib.import_module("ultralytics").YOLO
    for index, (name, (layout, options)) in enumerate(EXPORTS.items()):
        torch.manual_seed(index)
        model = yolo(f"{layout}.yaml")
        stir(model.model, photos)
        model.model.pt_path = str(folder / f"{index}.pt")
        file = model.export(format="onnx", imgsz=SIDE, simplify=False, **options)
        exported = yolo(file, task=model.task)
        found = [boxes_of(exported.predict(str(photo), imgsz=SIDE, verbose=False)[0]) for photo in photos]
        print(json.dumps({"name": name, "file": str(file), "found": found}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("photos", type=Path, nargs="+")
    main(**vars(parser.parse_args()))
