"""Wraps each network so that it takes uint8 pixels and reduces its own output."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.box_tasks import BOX_TASKS
from trainer.data.soybean_batches import PLANT_LENGTH
from trainer.model_config import ModelConfig
from trainer.networks.box_detector import BoxDetector, outputs_of
from trainer.networks.node_graph import NODE_BELIEFS, PARENT_UNIT, STEM_BIAS
from trainer.networks.plant_finder import FINDER_BIAS, PlantFinder
from trainer.networks.re_yolov5 import BOX_STRIDES, CLASSES, NODE_STRIDE, Maps, ReYolov5, best_peaks, centres
from trainer.networks.two_views import LONGEST_SIDE, from_two_views

BOX_COLUMNS = ["cx", "cy", "w", "h", "angleDeg", "score", "class"]
LINKS = 4
"""Of the peaks that may be a node's parent, the likeliest so many are given: each one's place and its chance."""
HINT_COLUMNS = [
    "parentX",
    "parentY",
    *NODE_BELIEFS,
    *(f"link{n}{part}" for n in range(LINKS) for part in ("X", "Y", "")),
]
BRANCH_CANDIDATES = (60, 60, 20)
POD_CANDIDATES = 400
SUMMARY_FEATURES = 64
NODE_BOX_SIDE = 0.02 * PLANT_LENGTH


def as_floats(pixels: Tensor) -> Tensor:
    return pixels.permute(0, 3, 1, 2).float() / 255


def summarised(features: Tensor) -> Tensor:
    """[images, rows, columns, 64]: a fixed random projection. The app tells an unfamiliar photo by these."""
    channels = int(features.shape[1])
    projection = np.random.default_rng(0).standard_normal((channels, SUMMARY_FEATURES), np.float32) / channels**0.5
    return features.relu().sqrt().permute(0, 2, 3, 1) @ torch.from_numpy(projection)


def box_rows(heat: Tensor, stride: int, count: int, read: Callable[..., Tensor], first_class: int) -> Tensor:
    """The best peaks' boxes. The heat's maps are the classes from `first_class` on."""
    logits, classes, cells = best_peaks(heat, count)
    values = read(*cells)
    facts = torch.stack([values[..., 4:].argmax(2).float(), logits.sigmoid(), classes.float() + first_class], 2)
    no_hints = torch.zeros_like(values[..., : len(HINT_COLUMNS)])
    sides = values[..., 2:4].exp() * 4 * stride
    return torch.cat([centres(cells, values[..., :2], stride), sides, facts, no_hints], 2)


class Detector(nn.Module):
    """Gives [images, candidates, columns], in input pixels, the stem map as [images, rows, columns], and features."""

    def __init__(self, network: ReYolov5) -> None:
        super().__init__()
        self.network = network

    def nodes(self, maps: Maps) -> Tensor:
        peaks = self.network.node_peaks(maps)
        is_node, beliefs, parents = self.network.node_graph(peaks, maps.stems)
        scores = is_node.sigmoid() * peaks.live
        zero = torch.zeros_like(scores)
        box = torch.stack([zero + NODE_BOX_SIDE, zero + NODE_BOX_SIDE, zero, scores, zero], 2)
        step = functional.normalize(peaks.hints[..., :2], dim=2) * peaks.hints[..., 2:3].exp() * PARENT_UNIT
        chances, chosen = parents.softmax(2).topk(LINKS)
        x, y = (each.gather(1, chosen.flatten(1)).view_as(chances) for each in peaks.places.unbind(2))
        links = torch.stack([x, y, chances], 3).flatten(2)
        return torch.cat([peaks.places, box, peaks.places + step, beliefs.sigmoid(), links], 2)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        network = self.network
        with outputs_of(network.get_submodule(network.MIDDLE)) as features:
            maps = network(as_floats(pixels))
        branches = [
            box_rows(level.heat, stride, count, partial(network.read_boxes, maps, index), CLASSES.index("branch"))
            for index, (level, stride, count) in enumerate(zip(maps.boxes, BOX_STRIDES, BRANCH_CANDIDATES, strict=True))
        ]
        read_pods = partial(network.read_pods, maps)
        pods = box_rows(maps.pods.heat, NODE_STRIDE, POD_CANDIDATES, read_pods, CLASSES.index("pod"))
        rows = torch.cat([self.nodes(maps), *branches, pods], 1)
        in_pixels = [name in BOX_COLUMNS[:4] or name.endswith(("X", "Y")) for name in BOX_COLUMNS + HINT_COLUMNS]
        gains = torch.tensor([network.zoom if each else 1.0 for each in in_pixels])
        return rows * gains, (maps.stems[:, 0] + STEM_BIAS).sigmoid(), summarised(features[0])


class Finder(nn.Module):
    """Gives [images, maps, rows, columns]."""

    def __init__(self, network: PlantFinder) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.network(as_floats(pixels))
        return torch.cat([(maps[:, :2] + FINDER_BIAS).sigmoid(), maps[:, 2:].sigmoid()], 1)


class Boxes(nn.Module):
    def __init__(self, network: BoxDetector, config: ModelConfig) -> None:
        super().__init__()
        self.network = network
        self.twice = BOX_TASKS[config.name].two_views and config.scale.get("longSide", math.inf) <= LONGEST_SIDE

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        with outputs_of(network.get_submodule(network.MIDDLE)) as features:
            rows = from_two_views(network, as_floats(pixels)) if self.twice else network(as_floats(pixels))
        return rows, summarised(features[0][: pixels.shape[0]])
