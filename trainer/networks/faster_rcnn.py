"""Faster R-CNN as Chen et al. (2021) have it: ResNet-50, and dropout between the two fully connected layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.networks.anchors import AnchorHead, Predictions, Sizes, match, objectness_loss
from trainer.networks.blocks import ConvNorm, conv_block, upsample
from trainer.networks.box_detector import BoxDetector, Truth, best, candidate_rows, pick
from trainer.networks.overlap import deltas_to, iou, moved
from trainer.networks.resnet import ResNet50, head_width

STRIDES = (8, 16)
DROPOUT = 0.5
BINS = 6
"""A region is sampled on a grid of this many points a side."""
CONTEXT = 1.3
"""The grid reaches past the region, so that the second stage sees where a plant ends."""
FOREGROUND_IOU = 0.5
ANCHORS_PER_SHAKEN_BOX = 192


def pool_regions(features: Tensor, regions: Tensor, stride: int) -> Tensor:
    """RoIAlign with one sample a bin: [images, regions, channels x bins x bins]."""
    steps = ((torch.arange(BINS, device=regions.device) + 0.5) / BINS - 0.5) * CONTEXT
    grid = torch.stack([steps.repeat(BINS), steps.repeat_interleave(BINS)], 1)
    ones = torch.ones_like(features[0, 0])
    size = torch.stack([ones[0].sum(), ones[:, 0].sum()]) * stride
    points = (regions[:, :, None, :2] + grid * regions[:, :, None, 2:]) * (2 / size) - 1
    return functional.grid_sample(features, points, align_corners=False).transpose(1, 2).flatten(2)


class FasterRcnn(BoxDetector):
    """Ours: the deeper stages are added back into the finer ones, as a weed is smaller than a cell of stride 16."""

    MIDDLE = "backbone.stages.2"

    def __init__(self, classes: int, width: int, anchors: Sizes) -> None:
        super().__init__()
        resnet, width = ResNet50(width), head_width(width)
        channels, hidden = 4 * width, 16 * width
        self.backbone = resnet
        self.laterals = nn.ModuleList(ConvNorm(inputs, channels, 1, 1) for inputs in resnet.channels[1:])
        self.coarse = nn.Sequential(conv_block(channels, channels, 3), conv_block(channels, channels, 3))
        self.fine = conv_block(channels, channels, 3)
        self.detail = conv_block(resnet.channels[0], width)
        self.proposer = AnchorHead([channels] * 2, 0, anchors, STRIDES)
        self.connected = nn.Sequential(
            nn.Linear((channels + width) * BINS**2, hidden, bias=False),
            nn.ReLU(),
            nn.Dropout(DROPOUT),
            nn.Linear(hidden, hidden, bias=False),
            nn.ReLU(),
        )
        self.classify = nn.Linear(hidden, classes)
        self.refine = nn.Linear(hidden, 4)
        nn.init.zeros_(self.refine.weight)

    def propose(self, pixels: Tensor) -> tuple[list[Tensor], Predictions]:
        """The shared features, and the proposer's predictions."""
        c2, *deeper = self.backbone(pixels)
        c3, c4, c5 = (lateral(each) for lateral, each in zip(self.laterals, deeper, strict=True))
        p4 = self.coarse(c4 + upsample(c5))
        p3 = self.fine(c3 + upsample(p4))
        return [self.detail(c2), p3], self.proposer([p3, p4])

    def judge(self, features: list[Tensor], regions: Tensor) -> tuple[Tensor, Tensor]:
        """Each region's logits, the background's first, and the deltas that refine it."""
        pooled = torch.cat([pool_regions(features[0], regions, 4), pool_regions(features[1], regions, 8)], 2)
        hidden = self.connected(pooled.flatten(0, 1))
        logits, deltas = self.classify(hidden), self.refine(hidden) / 4
        logits = torch.cat([torch.zeros_like(logits[:, :1]), logits], 1)
        return logits.reshape(regions.shape[0], regions.shape[1], -1), deltas.reshape(regions.shape)

    def forward(self, pixels: Tensor) -> Tensor:
        features, predictions = self.propose(pixels)
        objectness, kept = best(predictions.peaks, 60)
        regions = pick(predictions.boxes, kept)
        logits, deltas = self.judge(features, regions)
        chances, classes = logits.softmax(2)[..., 1:].max(2)
        return candidate_rows(moved(regions, deltas), (chances * objectness.sigmoid()).sqrt(), classes)

    def losses(self, pixels: Tensor, truth: Truth) -> dict[str, Tensor]:
        """Both stages learn together, not in the paper's four alternating steps."""
        features, predictions = self.propose(pixels)
        matches = match(predictions, truth)
        proposed = predictions.boxes
        # The true boxes, shaken, give the second stage something to learn from while the proposals are still poor.
        known = (truth.classes >= 0).sum(1, keepdim=True)
        some = (torch.rand_like(predictions.peaks[:, ::ANCHORS_PER_SHAKEN_BOX]) * known).long()
        shaken = pick(truth.boxes[..., :4], some)
        shaken = moved(shaken, 0.2 * torch.randn_like(shaken))
        regions = torch.cat([pick(proposed.detach(), best(predictions.peaks, 90)[1]), shaken], 1)

        overlaps, nearest = (iou(regions[:, :, None], truth.boxes[:, None]) * (truth.classes >= 0)[:, None]).max(2)
        # A region near the bar is partly both, so that the score also tells how well a box fits.
        share = ((overlaps - FOREGROUND_IOU) / 0.3 + 0.5).clamp(0, 1)
        logits, deltas = self.judge(features, regions)
        chances = logits.log_softmax(2)
        of_class = chances.gather(2, truth.classes.gather(1, nearest)[..., None] + 1)[..., 0]
        near = overlaps > 0.35
        refined = iou(moved(regions, deltas), pick(truth.boxes, nearest))[near]
        misses = (deltas - deltas_to(regions, pick(truth.boxes, nearest)))[near].abs().mean(1)
        return {
            "objectness": 2 * objectness_loss(predictions, matches),
            "proposal": 2 * matches.weights @ (1 - iou(proposed[matches.images, matches.predictions], matches.boxes)),
            "class": -1.5 * (share * of_class + (1 - share) * chances[..., 0]).mean(),
            "box": (1 - refined + misses).sum() / near.sum().clamp(min=1),
        }
