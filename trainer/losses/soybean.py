"""Re-YOLOv5's loss over a batch. A class that a photo has no labels for teaches nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.data.fields import cell_centres, direction_loss, heat_loss, stacked, stem_field
from trainer.data.samples import Box
from trainer.data.soybean_batches import Example
from trainer.data.soybean_targets import ANY_LENGTH, LEVEL_LENGTHS, Targets, box_targets, node_targets, stem_box
from trainer.losses.circular_smooth_label import angle_loss
from trainer.losses.distillation import feature_loss
from trainer.losses.node_graph import graph_losses
from trainer.networks.node_graph import STEM_BIAS
from trainer.networks.re_yolov5 import BOX_STRIDES, NODE_STRIDE, Maps, ReYolov5

TAUGHT_PEAKS = 80
"""Enough for nearly every plant. An untrained network has peaks all over."""


def taught_cells(targets: list[Targets], values: int, like: Tensor) -> tuple[list[Tensor], Tensor, Tensor]:
    """The image, row and column of every taught cell, its weight, and its values."""
    rows = [[image, *cell] for image, target in enumerate(targets) for cell in target.cells]
    table = torch.from_numpy(np.array(rows, np.float32).reshape(-1, 4 + values)).to(like)
    return list(table[:, :3].long().unbind(1)), table[:, 3], table[:, 4:]


def masked_heat_loss(logits: Tensor, target: Tensor, labelled: Tensor) -> Tensor:
    return (heat_loss(logits, target).sum((1, 2)) * labelled).sum()


def node_losses(network: ReYolov5, maps: Maps, batch: list[Example]) -> dict[str, Tensor]:
    like = maps.stems
    height, width = (cells * NODE_STRIDE for cells in like.shape[2:])
    labelled = like.new_tensor([example.plants is not None for example in batch])
    plants = [example.plants or [] for example in batch]
    targets = [node_targets(each, height, width) for each in plants]
    heat = stacked([target.heat for target in targets], like)
    cells, weight, wanted = taught_cells(targets, 9, like)
    given = network.read_nodes(maps, *cells)
    weight = weight / weight.sum().clamp(min=1)
    misses = functional.smooth_l1_loss(given[:, :5], wanted[:, :5], reduction="none", beta=0.1)
    beliefs = functional.binary_cross_entropy_with_logits(given[:, 5:], wanted[:, 5:], reduction="none")

    centres = cell_centres(height, width, NODE_STRIDE)
    fields = [stem_field([stem for plant in each for stem in plant], centres, NODE_STRIDE, 3.0) for each in plants]
    closeness = stacked([field.closeness for field in fields], like)
    towards_base = stacked([-np.stack([field.direction.real, field.direction.imag]) for field in fields], like)
    return {
        "nodeHeat": 14 * masked_heat_loss(maps.nodes.heat[:, 0], heat, labelled) / heat.sum().clamp(min=50),
        "nodePlace": 0.3 * weight @ misses[:, :2].sum(1),
        "nodeParent": weight @ misses[:, 2:].sum(1),
        "nodeBeliefs": weight @ (beliefs @ like.new_tensor([2.0, 1.0, 1.0, 0.7])),
        "stemHeat": 4
        * masked_heat_loss(maps.stems[:, 0] + STEM_BIAS, closeness, labelled)
        / closeness.sum().clamp(min=50),
        "stemDirection": direction_loss(maps.stems[:, 1:], towards_base, closeness),
    }


class BoxHead(NamedTuple):
    """One class at one stride."""

    heat: Tensor
    stride: int
    lengths: tuple[float, float]
    read: Callable[[Tensor, Tensor, Tensor], Tensor]


def level_heads(network: ReYolov5, maps: Maps, channel: int) -> list[BoxHead]:
    return [
        BoxHead(maps.boxes[level].heat[:, channel], stride, lengths, partial(network.read_boxes, maps, level))
        for level, (stride, lengths) in enumerate(zip(BOX_STRIDES, LEVEL_LENGTHS, strict=True))
    ]


def box_losses(heads: list[BoxHead], boxes: list[list[Box] | None], shaped: list[bool]) -> tuple[Tensor, Tensor]:
    """The heat loss and the shape loss of one class, over all of its heads."""
    like = heads[0].heat
    labelled = like.new_tensor([each is not None for each in boxes])
    heat_sum, heat_mass, shape_sum, shape_mass = like.new_zeros(4).unbind()
    for head in heads:
        height, width = (cells * head.stride for cells in head.heat.shape[1:])
        targets = [box_targets(each or [], head.lengths, head.stride, height, width) for each in boxes]
        heat = stacked([target.heat for target in targets], like)
        heat_sum = heat_sum + masked_heat_loss(head.heat, heat, labelled)
        heat_mass = heat_mass + heat.sum()
        cells, weight, wanted = taught_cells(targets, 5, like)
        given = head.read(*cells)
        misses = functional.smooth_l1_loss(given[:, :4], wanted[:, :4], reduction="none", beta=0.1)
        angle = angle_loss(given[:, 4:], wanted[:, 4], (wanted[:, 2] - wanted[:, 3]).exp())
        shape = (2 * misses[:, 2] + misses[:, 3] + 8 * angle) * like.new_tensor(shaped)[cells[0]]
        shape_sum = shape_sum + weight @ (0.6 * misses[:, :2].sum(1) + shape)
        shape_mass = shape_mass + weight.sum()
    return heat_sum / heat_mass.clamp(min=20), shape_sum / shape_mass.clamp(min=10)


def branch_losses(network: ReYolov5, maps: Maps, batch: list[Example]) -> dict[str, Tensor]:
    branches = [
        None if example.plants is None else [stem_box(stem, plant[0]) for plant in example.plants for stem in plant]
        for example in batch
    ]
    heat, shape = box_losses(level_heads(network, maps, 0), branches, [True] * len(batch))
    return {"branchHeat": 2.5 * heat, "branchShape": 0.5 * shape}


def pod_losses(heads: list[BoxHead], batch: list[Example]) -> dict[str, Tensor]:
    heat, shape = box_losses(heads, [each.pods for each in batch], [each.pods_are_rotated for each in batch])
    return {"podHeat": 8 * heat, "podShape": 0.25 * shape}


def soybean_losses(network: ReYolov5, maps: Maps, batch: list[Example]) -> dict[str, Tensor]:
    peaks = network.node_peaks(maps, TAUGHT_PEAKS)
    of_graph = graph_losses(peaks, network.node_graph(peaks, maps.stems), [example.plants for example in batch])
    pod_head = BoxHead(maps.pods.heat[:, 0], NODE_STRIDE, ANY_LENGTH, partial(network.read_pods, maps))
    of_boxes = branch_losses(network, maps, batch) | pod_losses([pod_head], batch)
    of_teacher = {"features": 3 * feature_loss(maps, [example.teacher_features for example in batch])}
    return node_losses(network, maps, batch) | of_graph | of_boxes | of_teacher
