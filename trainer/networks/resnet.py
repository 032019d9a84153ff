"""ResNet-50 (He et al. 2016), of any width, with its weights in torchvision's order so that a backbone file fits."""

import torch
from torch import Tensor, nn

from trainer.networks.blocks import ConvNorm, conv_block, mixed_precision

PAPER_WIDTH = 64
DEPTHS = (3, 4, 6, 3)
WIDEST_HEAD = 16


def head_width(width: int) -> int:
    """Of the layers after the backbone. Short of the paper's size they stay narrow, as they start from nothing."""
    return width if width >= PAPER_WIDTH else min(width, WIDEST_HEAD)


class ResidualBlock(nn.Module):
    def __init__(self, inputs: int, width: int, stride: int) -> None:
        super().__init__()
        last = ConvNorm(width, 4 * width, 1, 1)
        # Each block starts out close to doing nothing, so that depth does not slow a short run.
        nn.init.constant_(last.get_parameter("1.weight"), 0.2)
        self.layers = nn.Sequential(conv_block(inputs, width), conv_block(width, width, 3, stride), last)
        self.shortcut = nn.Sequential()
        if stride > 1:
            self.shortcut.append(nn.AvgPool2d(1, stride))  # Strided by hand, as in RepVggBlock.
        if inputs != 4 * width:
            self.shortcut.append(ConvNorm(inputs, 4 * width, 1, 1))

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu_(self.layers(features) + self.shortcut(features))


class ResNet50(nn.Module):
    """Gives each stage's features, from stride 4."""

    def __init__(self, width: int, stages: int = 4) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv_block(3, width, 7, 2), nn.MaxPool2d(3, 2, 1))
        self.channels = [4 * width * 2**stage for stage in range(stages)]
        self.stages = nn.ModuleList(
            nn.Sequential(
                ResidualBlock(inputs, outputs // 4, 1 if inputs == width else 2),
                *(ResidualBlock(outputs, outputs // 4, 1) for _ in range(depth - 1)),
            )
            for inputs, outputs, depth in zip([width, *self.channels], self.channels, DEPTHS, strict=False)
        )

    def forward(self, pixels: Tensor) -> list[Tensor]:
        with mixed_precision(pixels, self.training):
            features = [self.stem(pixels)]
            for stage in self.stages:
                features.append(stage(features[-1]))
        return [each.float() for each in features[1:]]
