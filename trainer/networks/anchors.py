"""Anchor boxes: clustered from the labels, laid over the feature maps, and matched to the true boxes."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.data.fields import heat_loss
from trainer.networks.blocks import heat_layer
from trainer.networks.box_detector import Truth, best, candidate_rows, cell_numbers, only_peaks, pick
from trainer.networks.overlap import apart, iou, moved

Sizes = list[list[float]]
MATCHES_EACH = 8
LARGEST_MISFIT = 2.8
"""An anchor answers for boxes whose sides are within this ratio of its own."""


def cluster_anchors(sides: np.ndarray, count: int) -> Sizes:
    """K-means of widths and heights with 1 - IoU as the distance, smallest first."""
    by_area = sides[sides.prod(1).argsort()]
    means = by_area[((np.arange(count) + 0.5) / count * len(sides)).astype(int)]
    for _ in range(30):
        shared = np.minimum(sides[:, None], means).prod(2)
        nearest = (shared / (sides.prod(1)[:, None] + means.prod(1) - shared)).argmax(1)
        means = np.array([sides[nearest == k].mean(0) if k in nearest else means[k] for k in range(count)])
    return [[round(float(side), 1) for side in mean] for mean in means[means.prod(1).argsort()]]


class Predictions(NamedTuple):
    """One for each anchor of each cell of each level."""

    anchors: Tensor
    """[predictions, 5]: cx, cy, w, h and the stride."""
    deltas: Tensor
    objectness: Tensor
    peaks: Tensor
    """The objectness, put down wherever a neighbouring cell has more."""
    classes: Tensor

    @property
    def boxes(self) -> Tensor:
        return moved(self.anchors, self.deltas)

    def candidates(self, presence: Tensor, one_in: int, angles_deg: Tensor | None = None) -> Tensor:
        surest, classes = self.classes.max(2)
        scores, kept = best(presence * surest.sigmoid(), one_in)
        angles_deg = None if angles_deg is None else angles_deg.gather(1, kept)
        return candidate_rows(pick(self.boxes, kept), scores, classes.gather(1, kept), angles_deg)


def by_prediction(maps: Tensor, values: int) -> Tensor:
    """From [images, values x anchors, rows, columns] to [images, predictions, values]."""
    return maps.reshape(maps.shape[0], values, -1).transpose(1, 2)


class AnchorLevel(nn.Module):
    sizes: Tensor

    def __init__(self, inputs: int, classes: int, sizes: Sizes, stride: int) -> None:
        super().__init__()
        self.stride, self.classes = stride, classes
        self.register_buffer("sizes", torch.tensor(sizes).T[..., None, None], persistent=False)
        self.place = nn.Conv2d(inputs, 4 * len(sizes), 1)
        self.objectness = heat_layer(inputs, len(sizes))
        self.classify = nn.Conv2d(inputs, classes * len(sizes), 1) if classes else None
        for parameter in self.place.parameters():
            nn.init.zeros_(parameter)

    def forward(self, features: Tensor) -> Predictions:
        centres = (cell_numbers(features).transpose(0, 1) - 0.5) * self.stride + 0 * self.sizes
        anchors = torch.cat([centres, self.sizes + 0 * centres, 0 * centres[:1] + self.stride]).flatten(1).T
        logits, deltas = self.objectness(features), by_prediction(self.place(features), 4)
        classes = by_prediction(self.classify(features), self.classes) if self.classify else deltas[..., :0]
        return Predictions(anchors, deltas, logits.flatten(1), only_peaks(logits).flatten(1), classes)


class AnchorHead(nn.Module):
    """The anchors are dealt out evenly, the smallest to the finest level."""

    def __init__(self, inputs: list[int], classes: int, anchors: Sizes, strides: tuple[int, ...]) -> None:
        super().__init__()
        each = len(anchors) // len(strides)
        self.levels = nn.ModuleList(
            AnchorLevel(channels, classes, anchors[level * each : (level + 1) * each], stride)
            for level, (channels, stride) in enumerate(zip(inputs, strides, strict=True))
        )

    def forward(self, pyramid: list[Tensor]) -> Predictions:
        anchors, *others = zip(*(level(each) for level, each in zip(self.levels, pyramid, strict=True)), strict=True)
        return Predictions(torch.cat(anchors), *(torch.cat(each, 1) for each in others))


class Matches(NamedTuple):
    images: Tensor
    predictions: Tensor
    boxes: Tensor
    classes: Tensor
    overlaps: Tensor
    weights: Tensor
    """They add up to 1."""


@torch.no_grad()
def match(predictions: Predictions, truth: Truth) -> Matches:
    """Of the anchors that lie near a box's centre and are about its size, those that guess it best learn it."""
    images, objects = (truth.classes >= 0).nonzero().unbind(1)
    boxes, anchors = truth.boxes[images, objects], predictions.anchors
    x, y = apart(anchors, boxes[:, None])
    reach = 0.75 * anchors[:, 4]
    near = (x.abs() < torch.maximum(reach, 0.3 * boxes[:, 2:3])) & (y.abs() < torch.maximum(reach, 0.3 * boxes[:, 3:4]))
    misfit = torch.maximum(*((boxes[:, side, None].log() - anchors[:, side].log()).abs() for side in (2, 3)))
    fits = misfit <= (misfit.amin(1, keepdim=True) + 0.1).clamp(min=np.log(LARGEST_MISFIT))
    box, guess = (near & fits).nonzero().unbind(1)

    overlaps = iou(moved(anchors[guess], predictions.deltas[images[box], guess]), boxes[box])
    merits = torch.zeros_like(x)
    merits[box, guess] = (overlaps + 0.01) * predictions.objectness[images[box], guess].sigmoid() ** 0.08
    chosen = merits[box, guess] >= merits.topk(MATCHES_EACH).values[box, -1]
    # A guess that two boxes want goes to the one that it overlaps more.
    slots = images[box] * len(anchors) + guess
    most = torch.zeros_like(predictions.objectness).flatten().scatter_reduce(0, slots, overlaps * chosen, "amax")
    chosen &= overlaps >= most[slots]
    box, guess, overlaps = box[chosen], guess[chosen], overlaps[chosen]
    weights = (overlaps + 0.2) / box.bincount()[box].sqrt()
    return Matches(
        images[box], guess, boxes[box], truth.classes[images, objects][box], overlaps, weights / weights.sum()
    )


def objectness_loss(predictions: Predictions, matches: Matches) -> Tensor:
    """A guess learns to say how well it overlaps its box."""
    wanted = torch.zeros_like(predictions.objectness)
    wanted[matches.images, matches.predictions] = 0.2 + 0.8 * matches.overlaps
    return heat_loss(predictions.objectness, wanted).sum() / wanted.sum().clamp(min=20)


def class_loss(predictions: Predictions, matches: Matches) -> Tensor:
    logits = predictions.classes[matches.images, matches.predictions]
    wanted = functional.one_hot(matches.classes, logits.shape[1]).to(logits) * 0.98 + 0.01
    return matches.weights @ functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none").sum(1)
