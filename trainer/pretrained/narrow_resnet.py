"""Channel pruning (He et al. 2017): starts a narrow ResNet-50 from the pretrained one, which is too slow to ship.

Layer by layer, it keeps the channels that best explain the others on a task's own pictures, and fits the narrow layer
to them by least squares, so that each layer also mends what the earlier ones lost.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.export.weights import calibrate, unfold
from trainer.networks.resnet import PAPER_WIDTH, ResNet50
from trainer.pretrained.hub import normalised

RIDGE = 1e-3
MOST_SAMPLES = 24_000
TIMM_NAMES = {
    "stem.0.0.0": "conv1",
    "stem.0.0.1": "bn1",
    "layers.0.0.0": "conv1",
    "layers.0.0.1": "bn1",
    "layers.1.0.0": "conv2",
    "layers.1.0.1": "bn2",
    "layers.2.0": "conv3",
    "layers.2.1": "bn3",
}


def timm_name(name: str) -> str:
    layer, _, tensor = name.rpartition(".")
    if layer in TIMM_NAMES:
        return f"{TIMM_NAMES[layer]}.{tensor}"
    _, stage, block, part = layer.split(".", 3)
    return f"layer{int(stage) + 1}.{block}.{TIMM_NAMES.get(part, f'downsample.{part[-1]}')}.{tensor}"


def rows_of(maps: Tensor) -> Tensor:
    """[cells, channels], thinned in the same way for all maps of one size."""
    step = -(-maps[:, 0].numel() // MOST_SAMPLES) | 1
    return maps.movedim(1, -1).flatten(0, -2)[::step]


def telling_channels(maps: Tensor, count: int) -> Tensor:
    """Greedily: each is the one that explains the most of the variance that is left."""
    left, kept = rows_of(maps).T.cov().double(), list[int]()
    for _ in range(count):
        gains = left.square().sum(0) / left.diagonal().clamp(min=1e-8)
        gains[kept] = -1
        kept.append(best := int(gains.argmax()))
        left = left - left[best].outer(left[best]) / left[best, best].clamp(min=1e-8)
    return torch.tensor(kept)


def fit(pair: nn.Module, inputs: Tensor, wanted: Tensor) -> None:
    conv = next(pair.children())
    assert isinstance(conv, nn.Conv2d)
    side = conv.kernel_size[0]
    patches, targets = [], []
    for image in range(len(inputs)):
        cells = torch.randperm(wanted[0, 0].numel())[: MOST_SAMPLES // len(inputs)]
        patches.append(functional.unfold(inputs[image], side, 1, side // 2, conv.stride).T[cells])
        targets.append(wanted[image].flatten(1).T[cells])
    x, y = torch.cat(patches), torch.cat(targets)
    centred = x - x.mean(0)
    gram = (centred.T @ centred).double()
    ridge = RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    weight = torch.linalg.solve(gram + ridge, (centred.T @ y).double()).float()
    unfold(pair, weight.T.reshape(conv.weight.shape), y.mean(0) - x.mean(0) @ weight)


def fit_block(narrow: Any, wide: Any, ours: Tensor, theirs: Tensor) -> tuple[Tensor, Tensor]:
    """Of a convolution with its ReLU. Gives both networks' outputs."""
    wanted = wide[0](theirs)
    fit(narrow[0], ours, wanted[:, telling_channels(wanted.relu(), narrow[0][0].out_channels)])
    return narrow(ours), wanted.relu_()


@torch.no_grad()
def start_narrow(narrow: Any, weights: dict[str, Tensor], pictures: Tensor) -> None:
    wide: Any = ResNet50(PAPER_WIDTH, len(narrow.stages)).eval()
    wide.load_state_dict({name: weights[timm_name(name)] for name in wide.state_dict()})
    narrow.eval()
    ours, theirs = map(wide.stem[1], fit_block(narrow.stem[0], wide.stem[0], pictures, normalised(pictures)))
    for stage, wide_stage, channels in zip(narrow.stages, wide.stages, narrow.channels, strict=True):
        kept = telling_channels(wide_stage(theirs), channels)
        for block, wide_block in zip(stage, wide_stage, strict=True):
            if len(block.shortcut):
                fit(block.shortcut[-1], block.shortcut[:-1](ours), wide_block.shortcut(theirs)[:, kept])
            inner = fit_block(block.layers[0], wide_block.layers[0], ours, theirs)
            inner = fit_block(block.layers[1], wide_block.layers[1], *inner)
            theirs = wide_block.layers[2](inner[1]) + wide_block.shortcut(theirs)
            fit(block.layers[2], inner[0], theirs[:, kept] - block.shortcut(ours))
            ours, theirs = block(ours), theirs.relu_()
    narrow.train()
    calibrate(narrow, map(narrow, torch.split(pictures, 16)))
