"""Writes the two graphs that Teach runs: a detector that takes its head as inputs, and that head's gradients."""

import argparse
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.export.graphs import as_floats, summarised
from trainer.export.onnx_file import halve, traced
from trainer.networks.box_detector import best, candidate_rows, cell_numbers, only_peaks, pick
from trainer.networks.taught_head import BOX_VALUES, HIDDEN, gradients, run_head
from trainer.pretrained.hub import SMALL_RESNET, fetch_weights
from trainer.pretrained.resnet18 import CHANNELS, ResNet18

STRIDE = 8
LAYERS = ["layer0", "layer1", "layer2", "layer3"]


class Taught(nn.Module):
    """`turns` is 1 for rotated boxes, and 0 for upright ones."""

    def __init__(self, backbone: nn.Module) -> None:
        super().__init__()
        self.backbone = backbone

    def forward(self, pixels: Tensor, turns: Tensor, *layers: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        c2, c3, c4 = self.backbone(as_floats(pixels))
        stacked = [functional.avg_pool2d(c2, 2), c3, functional.interpolate(c4, scale_factor=2.0, mode="bilinear")]
        cells = torch.cat(stacked, 1).permute(0, 2, 3, 1)
        output = run_head(cells, list(layers))[1][-1].permute(0, 3, 1, 2)
        logits, classes = output[:, BOX_VALUES:].max(1, keepdim=True)
        logits, kept = best(only_peaks(logits).flatten(1), 8)
        maps = torch.cat([cell_numbers(c3) - 0.5 + 2 * output[:, :2], output[:, 2:4].exp(), output[:, 4:BOX_VALUES]], 1)
        values = pick(maps.flatten(2).transpose(1, 2), kept)
        angles_deg = turns * torch.atan2(values[..., 5], values[..., 4] + 1e-9) * (90 / torch.pi)
        rows = candidate_rows(
            values[..., :4] * STRIDE, logits.sigmoid(), classes.flatten(1).gather(1, kept), angles_deg
        )
        return rows, summarised(c4), cells


class Gradients(nn.Module):
    """`gains`, for each picture and channel, standardise the cells and drop some channels out."""

    def forward(self, cells: Tensor, means: Tensor, gains: Tensor, targets: Tensor, *layers: Tensor) -> list[Tensor]:
        return gradients((cells - means) * gains, targets, list(layers))


def write_teach_graphs(backbone: nn.Module, folder: Path) -> None:
    channels = sum(CHANNELS)
    shapes = [(channels, HIDDEN), (9 * HIDDEN, HIDDEN), (9 * HIDDEN, HIDDEN), (HIDDEN, BOX_VALUES + 2)]
    layers = {name: torch.zeros(inputs + 1, outputs) for name, (inputs, outputs) in zip(LAYERS, shapes, strict=True)}
    inputs = {"pixels": torch.zeros(1, 64, 96, 3, dtype=torch.uint8), "turns": torch.zeros(1), **layers}
    detector = traced(Taught(backbone), inputs, ["output", "features", "cells"], {"pixels": [0, 1, 2], "layer3": [1]})
    halve(detector)
    onnx.save(detector, folder / "teach.onnx")

    batch = {
        "cells": torch.zeros(2, 8, 8, channels),
        "means": torch.zeros(channels),
        "gains": torch.zeros(2, 1, 1, channels),
        "targets": torch.zeros(2, 8, 8, BOX_VALUES + 3),
    }
    free = {"cells": [0, 1, 2], "gains": [0], "targets": [0, 1, 2, 3], "layer3": [1]}
    step = traced(Gradients(), batch | layers, [f"{name}Gradient" for name in LAYERS], free)
    onnx.save(step, folder / "teach-gradients.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write_teach_graphs(ResNet18(fetch_weights(SMALL_RESNET)), parser.parse_args().folder)
