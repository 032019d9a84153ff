"""Re-YOLOv5 (Guo et al. 2022): a RepVGG backbone, a Coordinate Attention neck and CSL boxes, with our node head."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from blocks import C3, CoordinateAttention, RepVggBlock, SpatialPyramidPooling, conv_block, heat_layer, upsample
from box_detector import only_peaks
from node_graph import NODE_BELIEFS, NodeGraph, Peaks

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
    boxes: list[Level]
    stems: Tensor
    """Stem or not, and its direction towards the base."""


def neck_stage(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(C3(inputs, outputs), CoordinateAttention(outputs))


def reader(inputs: int, values: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, values))


class ReYolov5(nn.Module):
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

        self.box_heats = nn.ModuleList(heat_layer(channels, 2) for channels in (c3, c4, c5))
        # Centre offset (2), log of the long and the short side (2), angle bins.
        self.box_readers = nn.ModuleList(reader(channels, 4 + ANGLE_BINS) for channels in (c3, c4, c5))

        self.lateral3 = conv_block(c3, c2, 3)
        self.node_features = nn.Sequential(conv_block(c2, c2, 3), conv_block(c2, c2, 3))
        self.node_heat = heat_layer(c2, 1)
        self.stem_field = nn.Conv2d(c2, 3, 1)
        # Centre offset (2), direction of the parent (2), log of its distance, beliefs.
        self.node_reader = reader(c2 + c3, 5 + len(NODE_BELIEFS))
        self.node_graph = NodeGraph(c2 + c3, NODE_STRIDE)

    def box_levels(self, c2: Tensor) -> list[Level]:
        c3 = self.stage3(c2)
        c4 = self.stage4(c3)
        top5 = self.lateral5(self.stage5(c4))
        top4 = self.lateral4(self.down4(torch.cat([upsample(top5), c4], 1)))
        p3 = self.down3(torch.cat([upsample(top4), c3], 1))
        p4 = self.up4(torch.cat([self.reduce3(p3), top4], 1))
        p5 = self.up5(torch.cat([self.reduce4(p4), top5], 1))
        return [Level(heat(level), level) for heat, level in zip(self.box_heats, (p3, p4, p5), strict=True)]

    def forward(self, pixels: Tensor) -> Maps:
        """Takes RGB from 0 to 1, with sides that divide by 32."""
        c2 = self.stage2(pixels)
        boxes = self.box_levels(c2)
        p2 = self.node_features(c2 + upsample(self.lateral3(boxes[0].features)))
        return Maps(Level(self.node_heat(p2), p2), boxes, self.stem_field(p2))

    def read_nodes(self, maps: Maps, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        values: Tensor = self.node_reader(node_features_at(maps, images, rows, columns))
        return values

    def node_peaks(self, maps: Maps, most: int = MOST_PEAKS) -> Peaks:
        """As many as the most crowded picture has, since the node graph's work grows with their square."""
        heat, least = maps.nodes.heat.detach(), math.log(LEAST_PEAK / (1 - LEAST_PEAK))
        count = (only_peaks(heat) > least).flatten(1).sum(1).max().clamp(FEWEST_PEAKS, most)
        logits, _, cells = best_peaks(heat, count)
        features = node_features_at(maps, *cells)
        values = self.node_reader(features).detach()
        places = centres(cells, values[..., :2], NODE_STRIDE)
        return Peaks(logits > least, logits, places, values[..., 2:], features)

    def read_boxes(self, maps: Maps, level: int, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        values: Tensor = self.box_readers[level](features_at(maps.boxes[level], images, rows, columns))
        return values


def features_at(level: Level, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    _, channels, height, width = level.features.shape
    cells = level.features.permute(0, 2, 3, 1).reshape(-1, channels)
    return functional.embedding((images * height + rows) * width + columns, cells)


def node_features_at(maps: Maps, images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    fine = features_at(maps.nodes, images, rows, columns)
    return torch.cat([fine, features_at(maps.boxes[0], images, rows // 2, columns // 2)], -1)


def best_peaks(heat: Tensor, count: int | Tensor) -> tuple[Tensor, Tensor, list[Tensor]]:
    """Each image's best 3x3 maxima: their logits, their maps, and their images, rows and columns."""
    _, _, height, width = heat.shape
    logits, cells = only_peaks(heat).flatten(1).topk(count)  # type: ignore[arg-type]
    images = torch.ones_like(cells).cumsum(0) - 1
    return logits, cells // (height * width), [images, cells // width % height, cells % width]


def centres(cells: list[Tensor], offsets: Tensor, stride: int) -> Tensor:
    return (torch.stack([cells[2], cells[1]], 2).float() + 0.5 + offsets) * stride
