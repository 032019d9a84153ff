"""For `npm run bench -- ablation`: trains Re-YOLOv5 with only its first so many parts, small and briefly."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from trainer.data.samples import Box, Plant, read_samples
from trainer.data.soybean_batches import MIX, Example, soybean_batches
from trainer.export.description import describe
from trainer.export.graphs import BOX_COLUMNS, NODE_BOX_SIDE, as_floats, box_rows
from trainer.export.onnx_file import write_graph, write_onnx
from trainer.losses.soybean import box_losses, branch_losses, level_heads, pod_losses, soybean_losses
from trainer.model_config import ModelConfig
from trainer.networks.blocks import CoordinateAttention, RepVggBlock, fold, heat_layer
from trainer.networks.re_yolov5 import BOX_STRIDES, CLASSES, Maps, ReYolov5
from trainer.training import Trainer, lr_schedule

PARTS = ("csl", "attention", "repvgg", "head")
WIDTH, BATCH = 8, 4
CANDIDATES = (300, 60, 20)
MAP_CLASSES = ("branch", "pod", "point")


class BoxesOnly(ReYolov5):
    """As in the paper, a node is a box of a further class."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        del self.lateral3, self.node_features, self.node_heat, self.stem_field, self.node_reader, self.node_graph
        del self.pod_features, self.pod_heat, self.pod_reader
        self.box_heats = nn.ModuleList(heat_layer(width * stride // 2, len(MAP_CLASSES)) for stride in BOX_STRIDES)

    def forward(self, pixels: Tensor) -> Maps:
        boxes = self.box_levels(self.neck(*self.backbone(pixels)[1:]))
        return Maps(boxes[0], boxes[0], boxes, boxes[0].heat)


class BoxRows(nn.Module):
    def __init__(self, network: ReYolov5) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.network(as_floats(pixels))
        levels = [
            box_rows(level.heat, stride, count, partial(self.network.read_boxes, maps, index), CLASSES.index("branch"))
            for index, (level, stride, count) in enumerate(zip(maps.boxes, BOX_STRIDES, CANDIDATES, strict=True))
        ]
        rows = torch.cat(levels, 1)
        return torch.cat([rows[..., :6], rows[..., 6:7] % len(MAP_CLASSES)], 2)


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
    heat, shape = box_losses(level_heads(network, maps, MAP_CLASSES.index("point")), nodes, [True] * len(batch))
    of_pods = pod_losses(level_heads(network, maps, MAP_CLASSES.index("pod")), batch)
    return branch_losses(network, maps, batch) | of_pods | {"nodeHeat": 14 * heat, "nodeShape": shape}


def ablate(last_part: str, folder: Path, out: Path, steps: int) -> None:
    parts, config = PARTS[: PARTS.index(last_part) + 1], ModelConfig("soybean", WIDTH)
    torch.manual_seed(0)
    network = ReYolov5(WIDTH) if "head" in parts else BoxesOnly(WIDTH)
    simplify(network, parts)
    trainer = Trainer(config, network=network)

    def batch_losses() -> Iterator[dict[str, Tensor]]:
        device = next(network.parameters()).device
        for pixels, batch in soybean_batches(np.random.default_rng(0), read_samples(folder), MIX, BATCH, device):
            yield (soybean_losses if "head" in parts else boxes_only_losses)(network, network(pixels), batch)

    taught = batch_losses()
    for step in range(1, steps + 1):
        trainer.train_step(taught, lr_schedule(step, step / steps))
    if "head" in parts:
        return write_onnx(config, network, out)
    fold(network.cpu().eval())
    description = {key: value for key, value in describe(config).items() if key != "stemMap"}
    write_graph(BoxRows(network), description | {"columns": BOX_COLUMNS}, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("last_part", choices=PARTS)
    parser.add_argument("folder", type=Path, help="the training set")
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", type=int)
    ablate(**vars(parser.parse_args()))
