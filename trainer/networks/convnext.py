"""The first three stages of ConvNeXt-T (Liu et al. 2022), with timm's names so that its weights fit."""

from collections import OrderedDict

import torch
from torch import Tensor, nn

from trainer.pretrained.hub import normalised

CHANNELS = (96, 192, 384)
DEPTHS = (3, 3, 9)
SKIPPED_SHARE = 0.12
"""Stochastic depth, in the last stage."""


class ChannelNorm(nn.LayerNorm):
    def __init__(self, channels: int) -> None:
        super().__init__(channels, eps=1e-6)

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


class Block(nn.Module):
    def __init__(self, channels: int, skipped_share: float) -> None:
        super().__init__()
        # Frozen: on a processor, its gradient costs more than the rest of the block.
        self.conv_dw = nn.Conv2d(channels, channels, 7, 1, 3, groups=channels).requires_grad_(False)
        self.norm = nn.LayerNorm(channels, eps=1e-6)
        layers = OrderedDict(
            fc1=nn.Linear(channels, 4 * channels), act=nn.GELU(), fc2=nn.Linear(4 * channels, channels)
        )
        self.mlp = nn.Sequential(layers)
        self.gamma = nn.Parameter(torch.ones(channels))
        self.skipped_share = skipped_share

    def forward(self, features: Tensor) -> Tensor:
        if self.training and torch.rand(()) < self.skipped_share:
            return features
        change: Tensor = self.mlp(self.norm(self.conv_dw(features).permute(0, 2, 3, 1)))
        gains = self.gamma / (1 - self.skipped_share) if self.training else self.gamma
        return features + (change * gains.to(change.dtype)).permute(0, 3, 1, 2)


def stage(index: int) -> nn.Sequential:
    inputs, outputs = CHANNELS[index - 1], CHANNELS[index]
    downsample = nn.Sequential(ChannelNorm(inputs), nn.Conv2d(inputs, outputs, 2, 2)) if index else nn.Sequential()
    blocks = nn.Sequential(*(Block(outputs, SKIPPED_SHARE if index == 2 else 0) for _ in range(DEPTHS[index])))
    return nn.Sequential(OrderedDict(downsample=downsample, blocks=blocks))


class ConvNext(nn.Module):
    """Takes RGB from 0 to 1, and gives features at strides 4, 8 and 16. Those at stride 4 are frozen."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, CHANNELS[0], 4, 4), ChannelNorm(CHANNELS[0])).requires_grad_(False)
        self.stages = nn.ModuleList(stage(index) for index in range(len(CHANNELS)))
        self.stages[0].requires_grad_(False)

    def forward(self, pixels: Tensor) -> list[Tensor]:
        features = [self.stem(normalised(pixels))]
        for each in self.stages:
            features.append(each(features[-1]))
        return features[1:]
