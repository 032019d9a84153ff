"""The small head that Teach fits in the app. The runtime there has no autograd, so its gradients are written out.

Maps are [images, rows, columns, channels], and a 3x3 convolution is a product with each cell's nine neighbours.
A layer's last row is its bias. The outputs are a box's six values, and then a heat logit for each class.
"""

import torch
from torch import Tensor
from torch.nn import functional

HIDDEN = 48
GAPS = (1, 2)
"""The dilations of the two residual layers."""
BOX_VALUES = 6
"""Its offset in two cells, the logarithms of its sides in cells, and the cosine and the sine of twice its angle."""
BOX_WEIGHT = 0.35
EASY_WEIGHT = 0.02


def neighbours(maps: Tensor, gap: int) -> Tensor:
    padded = functional.pad(maps, (0, 0, gap, gap, gap, gap))
    spans = (slice(0, -2 * gap), slice(gap, -gap), slice(2 * gap, None))
    return torch.cat([padded[:, rows, columns] for rows in spans for columns in spans], 3)


def run_head(cells: Tensor, layers: list[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
    """Each layer's input, and its output before the ReLU."""
    inputs, outputs = [cells], [cells @ layers[0][:-1] + layers[0][-1]]
    hidden = outputs[0].relu()
    for layer, gap in zip(layers[1:], GAPS, strict=False):
        inputs.append(neighbours(hidden, gap))
        outputs.append(inputs[-1] @ layer[:-1] + layer[-1])
        hidden = hidden + outputs[-1].relu()
    return [*inputs, hidden], [*outputs, hidden @ layers[-1][:-1] + layers[-1][-1]]


def output_gradient(output: Tensor, targets: Tensor) -> Tensor:
    """Of an L1 loss on boxes, and a cross-entropy weighted by its own miss. Targets end with a box's weight."""
    boxes = (output[..., :BOX_VALUES] - targets[..., :BOX_VALUES]).sign() * targets[..., -1:] * BOX_WEIGHT
    miss = output[..., BOX_VALUES:].sigmoid() - targets[..., BOX_VALUES:-1]
    return torch.cat([boxes, miss * (miss.abs() + EASY_WEIGHT)], 3)


def gradients(cells: Tensor, targets: Tensor, layers: list[Tensor]) -> list[Tensor]:
    inputs, outputs = run_head(cells, layers)
    at_outputs = [output_gradient(outputs[-1], targets)]
    at_hidden = at_outputs[0] @ layers[-1][:-1].T
    for layer, output, gap in reversed(list(zip(layers[1:], outputs[1:], GAPS, strict=False))):
        at_outputs.insert(0, at_hidden * (output > 0))
        mirrored = layer[:-1].reshape(9, HIDDEN, HIDDEN).flip(0).transpose(1, 2).flatten(0, 1)
        at_hidden = at_hidden + neighbours(at_outputs[0], gap) @ mirrored
    at_outputs.insert(0, at_hidden * (outputs[0] > 0))
    return [
        torch.cat([given.flatten(0, 2).T @ change.flatten(0, 2), change.sum((0, 1, 2))[None]])
        for given, change in zip(inputs, at_outputs, strict=True)
    ]
