"""YOLOv5-Smix (Li et al. 2024): C2f blocks, a BiFPN neck and Wise-IoU. With `rotated`, it also gives CSL angles."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.losses.circular_smooth_label import angle_loss
from trainer.networks.anchors import AnchorHead, Predictions, Sizes, class_loss, match, objectness_loss
from trainer.networks.blocks import SpatialPyramidPooling, conv_block, mixed_precision, upsample
from trainer.networks.box_detector import BoxDetector, Truth
from trainer.networks.overlap import apart, enclosing_diagonal_squared, iou
from trainer.networks.re_yolov5 import ANGLE_BINS

PAPER_WIDTH = 32
STRIDES = (8, 16, 32)
NECK_REPEATS = 2


class C2f(nn.Module):
    """Like C3, but every bottleneck's output reaches the join."""

    def __init__(self, channels: int, depth: int) -> None:
        super().__init__()
        half = channels // 2
        self.around, self.through = conv_block(channels, half), conv_block(channels, half)
        self.bottlenecks = nn.ModuleList(
            nn.Sequential(conv_block(half, half, 3), conv_block(half, half, 3)) for _ in range(depth)
        )
        self.join = conv_block((2 + depth) * half, channels)

    def forward(self, features: Tensor) -> Tensor:
        parts = [self.around(features), self.through(features)]
        for bottleneck in self.bottlenecks:
            parts.append(parts[-1] + bottleneck(parts[-1]))
        joined: Tensor = self.join(torch.cat(parts, 1))
        return joined


class Fusion(nn.Module):
    """A weighted mean of its inputs, with learned weights, then a convolution."""

    def __init__(self, inputs: int, channels: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.ones(inputs) + 0.01 * torch.randn(inputs))
        self.mix = conv_block(channels, channels, 3)

    def mean(self, inputs: tuple[Tensor, ...]) -> Tensor:
        shares = self.weights.relu() / (1e-4 + self.weights.relu().sum())
        return sum((shares[k] * inputs[k] for k in range(1, len(inputs))), shares[0] * inputs[0])

    def forward(self, *inputs: Tensor) -> Tensor:
        mixed: Tensor = self.mix(self.mean(inputs))
        return mixed


class BiFpn(nn.Module):
    """Down the pyramid and up again. The nodes that would have one input are left out, and the middle has a skip."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.down4, self.out3, self.out4, self.out5 = (Fusion(inputs, channels) for inputs in (2, 2, 3, 2))

    def forward(self, pyramid: list[Tensor]) -> list[Tensor]:
        p3, p4, p5 = pyramid
        down4 = self.down4(p4, upsample(p5))
        out3 = self.out3(p3, upsample(down4))
        out4 = self.out4(p4, down4, functional.max_pool2d(out3, 2))
        return [out3, out4, self.out5(p5, functional.max_pool2d(out4, 2))]


class WiseIou(nn.Module):
    """Version 3: boxes of middling quality get the most gradient, as the worst are often badly labelled."""

    ALPHA, DELTA = 1.9, 3.0
    usual_miss: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("usual_miss", torch.tensor(0.5))

    def forward(self, boxes: Tensor, truths: Tensor) -> Tensor:
        miss = 1 - iou(boxes, truths)
        x, y = apart(boxes, truths)
        attention = torch.exp((x**2 + y**2) / enclosing_diagonal_squared(boxes, truths).detach())
        if self.training and len(miss):
            self.usual_miss.lerp_(miss.detach().mean(), 0.02)
        outlier = miss.detach() / self.usual_miss
        focus: Tensor = outlier / (self.DELTA * self.ALPHA ** (outlier - self.DELTA))
        return focus * attention * miss


class Yolov5Smix(BoxDetector):
    MIDDLE = "backbone.2"

    def __init__(self, classes: int, width: int, anchors: Sizes, rotated: bool = False) -> None:
        super().__init__()
        c2, c3, c4, c5, neck = 2 * width, 4 * width, 8 * width, 16 * width, 4 * width
        self.backbone = nn.Sequential(
            nn.Sequential(conv_block(3, width, 3, 2), conv_block(width, c2, 3, 2), C2f(c2, 1)),
            nn.Sequential(conv_block(c2, c3, 3, 2), C2f(c3, 2)),
            nn.Sequential(conv_block(c3, c4, 3, 2), C2f(c4, 3 if width >= PAPER_WIDTH else 2)),
            nn.Sequential(conv_block(c4, c5, 3, 2), C2f(c5, 1), SpatialPyramidPooling(c5)),
        )
        self.laterals = nn.ModuleList(conv_block(channels, neck) for channels in (c3, c4, c5))
        self.neck = nn.Sequential(*(BiFpn(neck) for _ in range(NECK_REPEATS)))
        self.head = AnchorHead([neck] * 3, classes, anchors, STRIDES)
        self.anchors_each = len(anchors) // len(STRIDES)
        self.angles = nn.Conv2d(neck, ANGLE_BINS, 1) if rotated else None
        # Only for training: outlines, where the labels have them, teach much more than their boxes.
        self.shapes = nn.Conv2d(neck, classes + 1, 1)
        self.wise_iou = WiseIou()

    def guess(self, pixels: Tensor) -> tuple[list[Tensor], Predictions]:
        features = [pixels]
        with mixed_precision(pixels, self.training):
            for stage in self.backbone.children():
                features.append(stage(features[-1]))
        pyramid = self.neck([lateral(each.float()) for lateral, each in zip(self.laterals, features[2:], strict=True)])
        return pyramid, self.head(pyramid)

    def for_each_anchor(self, levels: list[Tensor]) -> Tensor:
        """From one value a cell to one a guess."""
        return torch.cat([level.flatten(1) for level in levels for _ in range(self.anchors_each)], 1)

    def forward(self, pixels: Tensor) -> Tensor:
        pyramid, predictions = self.guess(pixels)
        angles = self.for_each_anchor([self.angles(level).argmax(1) for level in pyramid]) if self.angles else None
        return predictions.candidates(predictions.objectness.sigmoid(), 12, angles)

    def losses(self, pixels: Tensor, truth: Truth) -> dict[str, Tensor]:
        pyramid, predictions = self.guess(pixels)
        matches = match(predictions, truth)
        losses = {
            "objectness": 3 * objectness_loss(predictions, matches),
            "class": 0.5 * class_loss(predictions, matches),
            "box": 3
            * matches.weights
            @ self.wise_iou(predictions.boxes[matches.images, matches.predictions], matches.boxes),
        }
        if self.angles:
            cells = torch.cat([level.flatten(2) for level in pyramid for _ in range(self.anchors_each)], 2)
            logits = self.angles(cells[matches.images, :, matches.predictions, None, None]).flatten(1)
            elongations = matches.boxes[:, 2] / matches.boxes[:, 3]
            losses["angle"] = 20 * matches.weights @ angle_loss(logits, matches.boxes[:, 4], elongations)
        if truth.shapes is not None:
            misses = functional.binary_cross_entropy_with_logits(
                self.shapes(pyramid[0]) - 2, truth.shapes, reduction="none"
            )
            losses["shapes"] = 1.5 * misses[:, :-1].sum(1).mean() + 4 * misses[:, -1].mean()
        return losses
