"""Re-YOLOv5 (Guo et al. 2022): a RepVGG backbone, a Coordinate Attention neck and CSL boxes, with our node head."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.networks.blocks import (
    C3,
    CoordinateAttention,
    RepVggBlock,
    SpatialPyramidPooling,
    conv_block,
    heat_layer,
    mixed_precision,
    upsample,
)
from trainer.networks.box_detector import only_peaks
from trainer.networks.node_graph import NODE_BELIEFS, NodeGraph, Peaks

CLASSES = ("point", "branch", "pod")
PAPER_WIDTH = 32
"""Channels of the first layer, as in YOLOv5s. Each later stage doubles them."""
SHIPPED_WIDTH = 16
NODE_STRIDE = 4
BOX_STRIDES = (8, 16, 32)
ANGLE_BINS = 180
LEAST_PEAK = 0.07
FEWEST_PEAKS, MOST_PEAKS = 8, 256


class Level(NamedTuple):
    """Heat says where things are. What they are is read from the features, at the few cells that matter."""

    heat: Tensor
    features: Tensor


class Maps(NamedTuple):
    nodes: Level
    pods: Level
    """At the nodes' stride: at a coarser one, the pods of a cluster share a peak."""
    boxes: list[Level]
    stems: Tensor
    """Stem or not, and its direction towards the base."""


def neck_stage(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(C3(inputs, outputs), CoordinateAttention(outputs))


def reader(inputs: int, values: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, values))


class ReYolov5(nn.Module):
    zoom = 1.0
    """Input pixels for each pixel that its maps and its labels count in."""
    MIDDLE = "stage4"
    """The layer that gives the backbone's features at stride 16."""

    def __init__(self, width: int = SHIPPED_WIDTH) -> None:
        super().__init__()
        c2, c3, c4, c5 = width * 2, width * 4, width * 8, width * 16
        self.stage2 = nn.Sequential(RepVggBlock(3, width, 2), RepVggBlock(width, c2, 2), C3(c2, c2, 1, True))
        self.stage3 = nn.Sequential(RepVggBlock(c2, c3, 2), C3(c3, c3, 3, True))
        self.stage4 = nn.Sequential(RepVggBlock(c3, c4, 2), C3(c4, c4, 3, True))
        self.stage5 = nn.Sequential(RepVggBlock(c4, c5, 2), SpatialPyramidPooling(c5), C3(c5, c5, 1, True))

        self.lateral5, self.down4 = conv_block(c5, c4), neck_stage(c5, c4)
        self.lateral4, self.down3 = conv_block(c4, c3), neck_stage(c4, c3)
        self.reduce3, self.up4 = conv_block(c3, c3, 3, 2), neck_stage(c4, c4)
        self.reduce4, self.up5 = conv_block(c4, c4, 3, 2), neck_stage(c5, c5)

        self.box_heats = nn.ModuleList(heat_layer(channels, 1) for channels in (c3, c4, c5))
        # Centre offset (2), log of the long and the short side (2), angle bins.
        self.box_readers = nn.ModuleList(reader(channels, 4 + ANGLE_BINS) for channels in (c3, c4, c5))

        self.lateral3 = conv_block(c3, c2, 3)
        self.node_features = nn.Sequential(conv_block(c2, c2, 3), conv_block(c2, c2, 3))
        self.node_heat = heat_layer(c2, 1)
        self.stem_field = nn.Conv2d(c2, 3, 1)
        # Centre offset (2), direction of the parent (2), log of its distance, beliefs.
        self.node_reader = reader(c2 + c3, 5 + len(NODE_BELIEFS))
        self.node_graph = NodeGraph(c2 + c3, NODE_STRIDE)

        self.pod_features = conv_block(c2, c2, 3)
        self.pod_heat = heat_layer(c2, 1)
        self.pod_reader = reader(c2 + c3, 4 + ANGLE_BINS)

    def backbone(self, pixels: Tensor) -> list[Tensor]:
        """Features at strides 4, 8 and 16."""
        c2 = self.stage2(pixels)
        c3 = self.stage3(c2)
        return [c2, c3, self.stage4(c3)]

    def neck(self, c3: Tensor, c4: Tensor) -> list[Tensor]:
        top5 = self.lateral5(self.stage5(c4))
        top4 = self.lateral4(self.down4(torch.cat([upsample(top5), c4], 1)))
        p3 = self.down3(torch.cat([upsample(top4), c3], 1))
        p4 = self.up4(torch.cat([self.reduce3(p3), top4], 1))
        p5 = self.up5(torch.cat([self.reduce4(p4), top5], 1))
        return [p3, p4, p5]

    def box_levels(self, features: list[Tensor]) -> list[Level]:
        return [level_of(heat, each) for heat, each in zip(self.box_heats, features, strict=True)]

    def forward(self, pixels: Tensor) -> Maps:
        """Takes RGB from 0 to 1, with sides that divide by 32."""
        with mixed_precision(pixels, self.training):
            c2, c3, c4 = self.backbone(pixels)
            coarse = self.neck(c3, c4)
            fine = c2 + upsample(self.lateral3(coarse[0]))
            p2 = self.node_features(fine)
            of_pods = self.pod_features(fine + p2)
        nodes, pods = level_of(self.node_heat, p2), level_of(self.pod_heat, of_pods)
        return Maps(nodes, pods, self.box_levels(coarse), self.stem_field(nodes.features))

    def read_nodes(self, maps: Maps, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        values: Tensor = self.node_reader(fine_features_at(maps.nodes, maps, images, rows, columns))
        return values

    def node_peaks(self, maps: Maps, most: int = MOST_PEAKS) -> Peaks:
        """As many as the most crowded picture has, since the node graph's work grows with their square."""
        heat, least = maps.nodes.heat.detach(), math.log(LEAST_PEAK / (1 - LEAST_PEAK))
        count = (only_peaks(heat) > least).flatten(1).sum(1).max().clamp(FEWEST_PEAKS, most)
        logits, _, cells = best_peaks(heat, count)
        features = fine_features_at(maps.nodes, maps, *cells)
        values = self.node_reader(features).detach()
        places = centres(cells, values[..., :2], NODE_STRIDE)
        return Peaks(logits > least, logits, places, values[..., 2:], features)

    def read_boxes(self, maps: Maps, level: int, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        values: Tensor = self.box_readers[level](features_at(maps.boxes[level], images, rows, columns))
        return values

    def read_pods(self, maps: Maps, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        values: Tensor = self.pod_reader(fine_features_at(maps.pods, maps, images, rows, columns))
        return values


def level_of(heat: nn.Module, features: Tensor) -> Level:
    """In full precision: in 16 bits, neighbouring cells tie for a peak."""
    features = features.to(next(heat.parameters()).dtype)
    return Level(heat(features), features)


def features_at(level: Level, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    _, channels, height, width = level.features.shape
    cells = level.features.permute(0, 2, 3, 1).reshape(-1, channels)
    return functional.embedding((images * height + rows) * width + columns, cells)


def fine_features_at(level: Level, maps: Maps, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    fine = features_at(level, images, rows, columns)
    return torch.cat([fine, features_at(maps.boxes[0], images, rows // 2, columns // 2)], -1)


def best_peaks(heat: Tensor, count: int | Tensor) -> tuple[Tensor, Tensor, list[Tensor]]:
    """Each image's best 3x3 maxima: their logits, their maps, and their images, rows and columns."""
    _, _, height, width = heat.shape
    logits, cells = only_peaks(heat).flatten(1).topk(count)  # type: ignore[arg-type]
    images = torch.ones_like(cells).cumsum(0) - 1
    return logits, cells // (height * width), [images, cells // width % height, cells % width]


def centres(cells: list[Tensor], offsets: Tensor, stride: int) -> Tensor:
    return (torch.stack([cells[2], cells[1]], 2).float() + 0.5 + offsets) * stride
