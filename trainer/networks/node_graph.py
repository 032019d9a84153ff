"""Our second stage: the node head's peaks weigh each other, to say which are nodes and which is whose parent."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

NODE_BELIEFS = ("base", "onMainStem", "tip", "junction")
PARENT_UNIT = 32.0
"""The distance to a node's parent is learned as the logarithm of its ratio to this, in pixels."""
STEM_BIAS = -4
"""Added to the stem field's first map, which then starts out saying "no stem"."""
STEM_SAMPLES = 5
PAIR_FACTS = 10 + 2 * STEM_SAMPLES
NODE_WIDTH, PAIR_WIDTH, HEADS, ROUNDS = 64, 24, 4, 3
ABSENT = -30.0


class Peaks(NamedTuple):
    """Each is [images, peaks, ...]. A picture with few peaks is padded with ones that are not `live`."""

    live: Tensor
    logits: Tensor
    places: Tensor
    """In input pixels."""
    hints: Tensor
    """What the node head read there: the parent's direction (2), the log of its distance, and the beliefs."""
    features: Tensor


class GraphOutputs(NamedTuple):
    """Logits for each peak."""

    is_node: Tensor
    beliefs: Tensor
    parents: Tensor
    """[images, child, parent]. A base is its own parent."""


def pair_facts(peaks: Peaks, stems: Tensor, stride: int) -> Tensor:
    """[images, from, to, facts]: how two peaks lie, how that fits their hints, and how much stem runs between them."""
    starts = peaks.places[:, :, None]
    steps = peaks.places[:, None] - starts
    lengths = (steps.square().sum(3, keepdim=True) + 1).sqrt()
    directions, log_lengths = steps / lengths, (lengths / PARENT_UNIT).log()
    hinted = functional.normalize(peaks.hints[:, :, None, :2], dim=3)
    misses = torch.cat([(directions * hinted).sum(3, keepdim=True), log_lengths - peaks.hints[:, :, None, 2:3]], 3)

    field = torch.cat([(stems[:, :1] + STEM_BIAS).sigmoid(), stems[:, 1:]], 1)
    # From 0 to 2 across the picture. Made of the field itself, so that an exported graph follows the input's size.
    size = torch.stack([torch.ones_like(field[0, 0, 0]).sum(), torch.ones_like(field[0, 0, :, 0]).sum()]) * stride / 2
    along = []
    for sample in range(1, STEM_SAMPLES + 1):
        grid = (starts + steps * (sample / (STEM_SAMPLES + 1))) / size - 1
        heat, x, y = functional.grid_sample(field, grid, align_corners=False).unbind(1)
        along += [2 * heat, 2 * heat * (x * directions[..., 0] + y * directions[..., 1])]
    nearness = [(-lengths / reach).exp() for reach in (8, 24)]
    aside = (steps[..., 1:].abs() / 16).tanh()
    facts = [directions, log_lengths, *nearness, aside, misses, misses.transpose(1, 2), torch.stack(along, 3)]
    return torch.cat(facts, 3)


def linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


def undecided(inputs: int, outputs: int) -> nn.Linear:
    """Gives zeros at first, so that a fresh stage passes on what the node head said."""
    layer = nn.Linear(inputs, outputs)
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


class Relations(nn.Module):
    """Each pair's features, in the light of what is known of its two peaks so far."""

    def __init__(self) -> None:
        super().__init__()
        self.ends = nn.Sequential(nn.LayerNorm(NODE_WIDTH), linear(NODE_WIDTH, 2 * PAIR_WIDTH))

    def forward(self, nodes: Tensor, pairs: Tensor) -> Tensor:
        ends = self.ends(nodes)
        return torch.relu_(pairs + ends[:, :, None, :PAIR_WIDTH] + ends[:, None, :, PAIR_WIDTH:])


class Round(nn.Module):
    """Each peak attends to the others, and hears how many attend to it: that tells a tip from a junction."""

    def __init__(self) -> None:
        super().__init__()
        self.relations = Relations()
        self.attention = nn.Linear(PAIR_WIDTH, HEADS)
        self.heard = linear(HEADS * (PAIR_WIDTH + NODE_WIDTH + 1), NODE_WIDTH)
        self.norm = nn.LayerNorm(NODE_WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(NODE_WIDTH), linear(NODE_WIDTH, 2 * NODE_WIDTH), nn.ReLU(), linear(2 * NODE_WIDTH, NODE_WIDTH)
        )

    def forward(self, nodes: Tensor, pairs: Tensor, trust: Tensor) -> Tensor:
        relations = self.relations(nodes, pairs)
        attention = (3 * self.attention(relations).transpose(2, 3) + trust[:, None, None]).softmax(3)
        attended = (attention * trust.exp()[:, :, None, None]).sum(1).transpose(1, 2)
        heard = [attention @ relations, attention @ self.norm(nodes)[:, None], attended[..., None]]
        nodes = nodes + self.heard(torch.cat(heard, 3).flatten(2))
        revised: Tensor = nodes + self.think(nodes)
        return revised


class NodeGraph(nn.Module):
    def __init__(self, features: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.looks = nn.Sequential(nn.LayerNorm(features), linear(features, NODE_WIDTH))
        self.hints = nn.Linear(5 + len(NODE_BELIEFS), NODE_WIDTH)
        self.pairs = nn.Sequential(nn.Linear(PAIR_FACTS, 32), nn.ReLU(inplace=True), linear(32, PAIR_WIDTH))
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.verdicts = nn.Sequential(nn.LayerNorm(NODE_WIDTH), undecided(NODE_WIDTH, 1 + len(NODE_BELIEFS)))
        self.relations, self.parents = Relations(), undecided(PAIR_WIDTH, 1)

    def forward(self, peaks: Peaks, stems: Tensor) -> GraphOutputs:
        logits, beliefs = peaks.logits[..., None], peaks.hints[..., 3:]
        hints = torch.cat([2 * logits, peaks.places[..., :1] / 160 - 2, peaks.hints[..., :3], beliefs / 2], 2)
        nodes = self.looks(peaks.features) + self.hints(hints)
        pairs = self.pairs(pair_facts(peaks, stems.detach(), self.stride))
        trust = torch.where(peaks.live, peaks.logits.sigmoid().log(), ABSENT)
        for each in self.rounds:
            nodes = each(nodes, pairs, trust)
        changes = self.verdicts(nodes)
        parents = 3 * self.parents(self.relations(nodes, pairs))[..., 0] + trust[:, None]
        return GraphOutputs(peaks.logits + changes[..., 0], beliefs + changes[..., 1:], parents)
