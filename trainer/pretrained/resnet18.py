"""The first three stages of ResNet-18 (He et al. 2016), with its batch norms folded in. Teach fits a head on it."""

from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_weights

from trainer.pretrained.hub import normalised

CHANNELS = (64, 128, 256)


def folded(weights: dict[str, Tensor], conv: str, norm: str, stride: int = 1) -> nn.Conv2d:
    kernel = weights[f"{conv}.weight"]
    mean, variance, gain, shift = (
        weights[f"{norm}.{name}"] for name in ("running_mean", "running_var", "weight", "bias")
    )
    layer = nn.Conv2d(kernel.shape[1], kernel.shape[0], kernel.shape[2], stride, kernel.shape[2] // 2)
    layer.weight, layer.bias = fuse_conv_bn_weights(kernel, None, mean, variance, 1e-5, gain, shift)
    return layer


class BasicBlock(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        halves = f"{name}.downsample.0.weight" in weights
        self.first = folded(weights, f"{name}.conv1", f"{name}.bn1", 2 if halves else 1)
        self.second = folded(weights, f"{name}.conv2", f"{name}.bn2")
        self.shortcut = folded(weights, f"{name}.downsample.0", f"{name}.downsample.1", 2) if halves else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(self.second(self.first(features).relu()) + self.shortcut(features))


class ResNet18(nn.Module):
    """Takes RGB from 0 to 1, and gives features at strides 4, 8 and 16. The weights have timm's names."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.stem = nn.Sequential(folded(weights, "conv1", "bn1", 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
        self.stages = nn.ModuleList(
            nn.Sequential(*(BasicBlock(weights, f"layer{stage}.{block}") for block in (0, 1))) for stage in (1, 2, 3)
        )

    def forward(self, pixels: Tensor) -> list[Tensor]:
        features = [self.stem(normalised(pixels))]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return features[1:]
