"""The layers that the networks are built from."""

import copy
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval


def mixed_precision(pixels: Tensor, training: bool) -> torch.autocast:
    """bfloat16 doubles the speed of training where the hardware has it, and is far slower where it is emulated."""
    device = pixels.device.type
    if device == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = device == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast("cuda" if device == "cuda" else "cpu", torch.bfloat16, enabled=training and is_native)


def convolve(features: Tensor, kernel: Tensor, bias: Tensor, stride: int) -> Tensor:
    return functional.conv2d(features, kernel, bias, stride, kernel.shape[2] // 2)


class ConvNorm(nn.Sequential):
    """With its statistics fixed, the norm is applied to the kernel and not to the picture, which trains much faster."""

    def __init__(self, inputs: int, outputs: int, kernel: int, stride: int) -> None:
        conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
        super().__init__(conv, nn.BatchNorm2d(outputs, momentum=0.03))
        self.stride = stride

    def fused(self) -> tuple[Tensor, Tensor]:
        conv, norm = cast(tuple[nn.Conv2d, Any], self)
        gains = norm.weight * (norm.running_var + norm.eps).rsqrt()
        return conv.weight * gains[:, None, None, None], norm.bias - norm.running_mean * gains

    def forward(self, features: Tensor) -> Tensor:
        return self[1](self[0](features)) if self.training else convolve(features, *self.fused(), self.stride)


def conv_block(inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(ConvNorm(inputs, outputs, kernel, stride), nn.ReLU(inplace=True))


def upsample(features: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(features, scale_factor=2.0)
    return doubled


class RepVggBlock(nn.Module):
    """A 3x3 and a 1x1 convolution in parallel, each with batch norm, then ReLU."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.wide = ConvNorm(inputs, outputs, 3, stride)
        self.narrow = ConvNorm(inputs, outputs, 1, 1)
        self.stride = stride

    def forward(self, features: Tensor) -> Tensor:
        if not self.training:
            return torch.relu_(convolve(features, *self.fused(), self.stride))
        # Strided by hand: oneDNN's strided 1x1 convolution corrupts memory on AVX2 processors.
        kept = features if self.stride == 1 else functional.avg_pool2d(features, 1, self.stride)
        return torch.relu_(self.wide(features) + self.narrow(kept))

    def fused(self) -> tuple[Tensor, Tensor]:
        """The kernel and bias of one 3x3 convolution that computes the same."""
        (wide, wide_bias), (narrow, narrow_bias) = self.wide.fused(), self.narrow.fused()
        return wide + functional.pad(narrow, (1, 1, 1, 1)), wide_bias + narrow_bias

    def folded(self) -> nn.Sequential:
        conv = copy.deepcopy(self.wide[0])
        conv.weight, conv.bias = (nn.Parameter(each.detach()) for each in self.fused())
        return nn.Sequential(conv, nn.ReLU(inplace=True))


def fix_norms(network: nn.Module) -> None:
    """Their statistics no longer follow the batch. Dropout goes on."""
    for layer in network.modules():
        if isinstance(layer, ConvNorm | RepVggBlock):
            layer.eval()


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
