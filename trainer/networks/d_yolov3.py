"""D-YOLOv3 (Liu et al. 2021): six dense blocks, heads at strides 8 and 16, and a box loss that favours small boxes."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.networks.anchors import AnchorHead, Predictions, Sizes, class_loss, match, objectness_loss
from trainer.networks.blocks import conv_block, mixed_precision, upsample
from trainer.networks.box_detector import BoxDetector, Truth
from trainer.networks.overlap import deltas_to

PAPER_WIDTH = 32
STRIDES = (8, 16)
BOX_WEIGHT = 1.7
"""The paper's k."""


class DenseBlock(nn.Module):
    """Each layer sees the block's input and every earlier layer's output."""

    def __init__(self, inputs: int, growth: int, depth: int) -> None:
        super().__init__()
        self.outputs = inputs + depth * growth
        self.layers = nn.ModuleList(
            nn.Sequential(conv_block(seen, growth), conv_block(growth, growth, 3))
            for seen in range(inputs, self.outputs, growth)
        )

    def forward(self, features: Tensor) -> Tensor:
        for layer in self.layers:
            features = torch.cat([features, layer(features)], 1)
        return features


def dense_pair(inputs: int, channels: int, depth: int) -> nn.Sequential:
    """A downsampling, then two dense blocks that each end in a transition back to `channels`."""
    stage = nn.Sequential(conv_block(inputs, channels, 3, 2))
    for block in (DenseBlock(channels, channels // 2, depth) for _ in range(2)):
        stage.extend(nn.Sequential(block, conv_block(block.outputs, channels)))
    return stage


def box_weights(boxes: Tensor, image_area: int) -> Tensor:
    return BOX_WEIGHT * (2 - boxes[:, 2] * boxes[:, 3] / image_area)


class DYolov3(BoxDetector):
    MIDDLE = "backbone.3"

    def __init__(self, classes: int, width: int, anchors: Sizes) -> None:
        super().__init__()
        depth = 4 if width >= PAPER_WIDTH else 2
        c3, c4 = 4 * width, 8 * width
        self.backbone = nn.Sequential(
            nn.Sequential(conv_block(3, width, 3, 2), DenseBlock(width, width, 1)),
            nn.Sequential(conv_block(2 * width, 2 * width, 3, 2), DenseBlock(2 * width, width, 2)),
            dense_pair(4 * width, c3, depth),
            dense_pair(c3, c4, depth),
        )
        self.coarse = conv_block(c4, c4, 3)
        self.lateral = conv_block(c4, c3)
        self.fine = nn.Sequential(conv_block(2 * c3, c3), conv_block(c3, c3, 3))
        self.head = AnchorHead([c3, c4], classes, anchors, STRIDES)

    def guess(self, pixels: Tensor) -> Predictions:
        features = [pixels]
        with mixed_precision(pixels, self.training):
            for stage in self.backbone.children():
                features.append(stage(features[-1]))
        coarse = self.coarse(features[4].float())
        predictions: Predictions = self.head(
            [self.fine(torch.cat([features[3].float(), upsample(self.lateral(coarse))], 1)), coarse]
        )
        return predictions

    def forward(self, pixels: Tensor) -> Tensor:
        predictions = self.guess(pixels)
        # Cells are easily found, so the score should mostly say how sure the class is.
        return predictions.candidates(predictions.peaks.sigmoid().sqrt(), 16)

    def losses(self, pixels: Tensor, truth: Truth) -> dict[str, Tensor]:
        predictions = self.guess(pixels)
        matches = match(predictions, truth)
        wanted = deltas_to(predictions.anchors[matches.predictions], matches.boxes)
        given = predictions.deltas[matches.images, matches.predictions]
        misses = functional.smooth_l1_loss(given, wanted, reduction="none", beta=0.3).mean(1)
        return {
            "objectness": objectness_loss(predictions, matches),
            "class": 2 * class_loss(predictions, matches),
            "box": matches.weights @ (misses * box_weights(matches.boxes, pixels[0, 0].numel())),
        }
