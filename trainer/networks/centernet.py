"""The improved CenterNet of Yang et al.: ResNet-50 without its last stage, and CoordConv in the last deconvolution."""

import torch
from torch import Tensor, nn

from trainer.networks.blocks import conv_block, heat_layer
from trainer.networks.box_detector import BoxDetector, Truth, best, candidate_rows, cell_numbers, only_peaks, pick
from trainer.networks.resnet import ResNet50, head_width

STRIDE = 4
SIZE_WEIGHT = 0.1
SIZE_UNIT = 8.0
"""In cells. The size layer's output is this times the exponential, which is learned sooner than a bare length."""


def deconvolution(inputs: int, outputs: int) -> nn.Sequential:
    doubling = nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=False)
    return nn.Sequential(nn.Sequential(doubling, nn.BatchNorm2d(outputs, momentum=0.03)), nn.ReLU(inplace=True))


def with_coordinates(features: Tensor) -> Tensor:
    """CoordConv: two more channels, x and y, up to 1 at the right and the bottom."""
    numbers = cell_numbers(features)
    coordinates = 2 * numbers / numbers[:, :, -1:, -1:] - 1
    return torch.cat([features, coordinates + torch.zeros_like(features[:, :2])], 1)


def focal_loss(logits: Tensor, heat: Tensor) -> Tensor:
    """CenterNet's, with alpha 2 and beta 4: a miss near a centre costs little."""
    chance, centre = logits.sigmoid(), heat == 1
    missed = (1 - chance) ** 2 * nn.functional.softplus(-logits)
    false = (1 - heat) ** 4 * chance**2 * nn.functional.softplus(logits)
    return torch.where(centre, missed, false).sum() / centre.sum().clamp(min=4)


class CenterNet(BoxDetector):
    MIDDLE = "backbone.stages.2"

    def __init__(self, classes: int, width: int) -> None:
        super().__init__()
        self.backbone = ResNet50(width, stages=3)
        inputs, width = 16 * width, head_width(width)
        # The first deconvolution keeps the size, which makes it a plain convolution.
        self.keep = conv_block(inputs, 4 * width, 3)
        self.middle = deconvolution(4 * width, 3 * width)
        self.last = deconvolution(3 * width + 2, 2 * width)
        self.head = conv_block(2 * width, 2 * width, 3)
        self.classify = heat_layer(2 * width, classes)
        self.place = nn.Conv2d(2 * width, 4, 1)

    def maps(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """The heat's logits, and each cell's box in cells."""
        features = self.head(self.last(with_coordinates(self.middle(self.keep(self.backbone(pixels)[-1])))))
        place = self.place(features)
        boxes = torch.cat([cell_numbers(features) - 0.5 + place[:, :2], SIZE_UNIT * (place[:, 2:] / 2).exp()], 1)
        return self.classify(features), boxes.flatten(2).transpose(1, 2)

    def forward(self, pixels: Tensor) -> Tensor:
        logits, boxes = self.maps(pixels)
        surest, classes = only_peaks(logits).flatten(2).max(1)
        surest, cells = best(surest, 32)
        return candidate_rows(pick(boxes, cells) * STRIDE, surest.sigmoid(), classes.gather(1, cells))

    def losses(self, pixels: Tensor, truth: Truth) -> dict[str, Tensor]:
        logits, boxes = self.maps(pixels)
        wanted = truth.boxes[..., :4] / STRIDE
        offsets = cell_numbers(logits).flatten(2)[:, None] - 1 - wanted[..., :2, None].floor()
        spreads = (wanted[..., 2:, None] / 7).clamp(min=0.6)
        bumps = torch.exp(-0.5 * ((offsets / spreads) ** 2).sum(2).clamp(max=50)) * (truth.classes >= 0)[..., None]
        heat = torch.stack([(bumps * (truth.classes == k)[..., None]).amax(1) for k in range(logits.shape[1])], 1)
        # The cells round a centre learn its box too, as any of them may turn out to be the peak.
        closeness, nearest = bumps.max(1)
        weights = closeness * (closeness > 0.4)
        misses = ((boxes - pick(wanted, nearest)).abs() * weights[..., None]).sum((0, 1)) / weights.sum().clamp(min=1)
        return {
            "heat": focal_loss(logits.flatten(2), heat),
            "size": SIZE_WEIGHT * misses[2:].sum(),
            "offset": misses[:2].mean(),
        }
