"""For `npm run bench -- ablation`: trains Re-YOLOv5 with only its first so many parts, small and briefly."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from blocks import CoordinateAttention, RepVggBlock, fold, heat_layer
from blueprint import Blueprint
from export import BOX_COLUMNS, NODE_BOX_SIDE, Detector, as_floats, describe, write_graph, write_onnx
from learner import Learner, pace
from re_yolov5 import BOX_STRIDES, Maps, ReYolov5
from samples import Box, Plant, read_samples
from soybean_lessons import MIX, soybean_batches
from soybean_loss import Example, box_losses, branch_and_pod_losses, soybean_losses

PARTS = ("csl", "attention", "repvgg", "head")
WIDTH, BATCH = 8, 4
NODE_MAP = 2


class BoxesOnly(ReYolov5):
    """As in the paper, a node is a box of a further class."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        del self.lateral3, self.node_features, self.node_heat, self.stem_field, self.node_reader, self.node_graph
        self.box_heats = nn.ModuleList(heat_layer(width * stride // 2, NODE_MAP + 1) for stride in BOX_STRIDES)

    def forward(self, pixels: Tensor) -> Maps:
        boxes = self.box_levels(self.stage2(pixels))
        return Maps(boxes[0], boxes, boxes[0].heat)


class BoxRows(Detector):
    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.network(as_floats(pixels))
        rows = torch.cat([self.boxes(maps, level) for level in range(len(BOX_STRIDES))], 1)
        return torch.cat([rows[..., :6], rows[..., 6:7] % (NODE_MAP + 1)], 2)


def simplify(module: nn.Module, parts: tuple[str, ...]) -> None:
    for name, child in module.named_children():
        if isinstance(child, CoordinateAttention) and "attention" not in parts:
            setattr(module, name, nn.Identity())
        elif isinstance(child, RepVggBlock) and "repvgg" not in parts:
            setattr(module, name, nn.Sequential(child.wide, nn.ReLU(inplace=True)))
        else:
            simplify(child, parts)


def node_boxes(plants: list[Plant]) -> list[Box]:
    nodes = dict.fromkeys(node for plant in plants for stem in plant for node in stem)
    return [Box(node, NODE_BOX_SIDE, NODE_BOX_SIDE, 1) for node in nodes]


def boxes_only_losses(network: ReYolov5, maps: Maps, batch: list[Example]) -> dict[str, Tensor]:
    nodes = [None if example.plants is None else node_boxes(example.plants) for example in batch]
    heat, shape = box_losses(network, maps, batch, NODE_MAP, nodes, [True] * len(batch))
    return branch_and_pod_losses(network, maps, batch) | {"nodeHeat": 14 * heat, "nodeShape": shape}


def ablate(last_part: str, folder: Path, out: Path, steps: int) -> None:
    parts, blueprint = PARTS[: PARTS.index(last_part) + 1], Blueprint("soybean", WIDTH)
    torch.manual_seed(0)
    network = ReYolov5(WIDTH) if "head" in parts else BoxesOnly(WIDTH)
    simplify(network, parts)
    learner = Learner(blueprint, network=network)

    def lessons() -> Iterator[dict[str, Tensor]]:
        device = next(network.parameters()).device
        for pixels, batch in soybean_batches(np.random.default_rng(0), read_samples(folder), MIX, BATCH, device):
            yield (soybean_losses if "head" in parts else boxes_only_losses)(network, network(pixels), batch)

    taught = lessons()
    for step in range(1, steps + 1):
        learner.learn(taught, pace(step, step / steps))
    if "head" in parts:
        return write_onnx(blueprint, network, out)
    fold(network.cpu().eval())
    write_graph(BoxRows(network), describe(blueprint) | {"columns": BOX_COLUMNS}, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("last_part", choices=PARTS)
    parser.add_argument("folder", type=Path, help="the training set")
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", type=int)
    ablate(**vars(parser.parse_args()))
