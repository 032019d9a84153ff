"""The layers that the networks are built from."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval


def conv_norm(inputs: int, outputs: int, kernel: int, stride: int) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs, momentum=0.03))


def conv_block(inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(conv_norm(inputs, outputs, kernel, stride), nn.ReLU(inplace=True))


def upsample(features: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(features, scale_factor=2.0)
    return doubled


class RepVggBlock(nn.Module):
    """A 3x3 and a 1x1 convolution in parallel, each with batch norm, then ReLU."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.wide = conv_norm(inputs, outputs, 3, stride)
        self.narrow = conv_norm(inputs, outputs, 1, 1)
        self.stride = stride

    def forward(self, features: Tensor) -> Tensor:
        # Strided by hand: oneDNN's strided 1x1 convolution corrupts memory on AVX2 processors.
        kept = features if self.stride == 1 else functional.avg_pool2d(features, 1, self.stride)
        return torch.relu_(self.wide(features) + self.narrow(kept))

    def folded(self) -> nn.Sequential:
        """One 3x3 convolution that computes the same."""
        wide: nn.Conv2d = fuse_conv_bn_eval(*self.wide)
        narrow: nn.Conv2d = fuse_conv_bn_eval(*self.narrow)
        assert wide.bias is not None and narrow.bias is not None
        wide.weight.data += functional.pad(narrow.weight.data, (1, 1, 1, 1))
        wide.bias.data += narrow.bias.data
        return nn.Sequential(wide, nn.ReLU(inplace=True))


def is_conv_norm(module: nn.Module) -> bool:
    return isinstance(module, nn.Sequential) and len(module) == 2 and isinstance(module[1], nn.BatchNorm2d)


def fold(module: nn.Module) -> None:
    """Makes one convolution of each RepVGG block, and of each convolution with its batch norm."""
    for name, child in module.named_children():
        if isinstance(child, RepVggBlock):
            setattr(module, name, child.folded())
        elif is_conv_norm(child):
            conv, norm = child.children()
            assert isinstance(conv, nn.Conv2d | nn.ConvTranspose2d) and isinstance(norm, nn.BatchNorm2d)
            setattr(module, name, nn.Sequential(fuse_conv_bn_eval(conv, norm, isinstance(conv, nn.ConvTranspose2d))))
        else:
            fold(child)


class Bottleneck(nn.Module):
    """In the backbone it is residual, and its 3x3 convolution is a RepVGG block."""

    def __init__(self, channels: int, backbone: bool) -> None:
        super().__init__()
        spatial = RepVggBlock(channels, channels) if backbone else conv_block(channels, channels, 3)
        self.layers = nn.Sequential(conv_block(channels, channels), spatial)
        self.residual = backbone

    def forward(self, features: Tensor) -> Tensor:
        changed: Tensor = self.layers(features)
        return features + changed if self.residual else changed


class C3(nn.Module):
    """Half of the channels go through bottlenecks, and half go round them."""

    def __init__(self, inputs: int, outputs: int, depth: int = 1, backbone: bool = False) -> None:
        super().__init__()
        half = outputs // 2
        self.through = nn.Sequential(conv_block(inputs, half), *(Bottleneck(half, backbone) for _ in range(depth)))
        self.around = conv_block(inputs, half)
        self.join = conv_block(outputs, outputs)

    def forward(self, features: Tensor) -> Tensor:
        joined: Tensor = self.join(torch.cat([self.through(features), self.around(features)], 1))
        return joined


class SpatialPyramidPooling(nn.Module):
    """Maxima over 5, 9 and 13 cells, as three 5-cell pools in a row."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.narrow = conv_block(channels, channels // 2)
        self.join = conv_block(channels * 2, channels)

    def forward(self, features: Tensor) -> Tensor:
        pools = [self.narrow(features)]
        for _ in range(3):
            pools.append(functional.max_pool2d(pools[-1], 5, 1, 2))
        joined: Tensor = self.join(torch.cat(pools, 1))
        return joined


class CoordinateAttention(nn.Module):
    """Pools along each axis apart, and gates every row and every column."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        hidden = max(8, channels // 16)
        self.mix = conv_block(channels, hidden)
        self.row_gate = nn.Conv2d(hidden, channels, 1)
        self.column_gate = nn.Conv2d(hidden, channels, 1)

    def forward(self, features: Tensor) -> Tensor:
        height = features.shape[2]
        rows = features.mean(3, keepdim=True)
        columns = features.mean(2, keepdim=True).transpose(2, 3)
        mixed = self.mix(torch.cat([rows, columns], 2))
        row_gates: Tensor = self.row_gate(mixed[:, :, :height]).sigmoid()
        column_gates: Tensor = self.column_gate(mixed[:, :, height:].transpose(2, 3)).sigmoid()
        return features * row_gates * column_gates


def heat_layer(inputs: int, maps: int) -> nn.Conv2d:
    """Starts out saying "nothing here", as most cells are empty."""
    layer = nn.Conv2d(inputs, maps, 1)
    assert layer.bias is not None
    nn.init.constant_(layer.bias, -4.0)
    return layer
