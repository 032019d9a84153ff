"""The teacher's features at points on a real plant. They are cached, as the teacher is slow."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from trainer.data.samples import Points
from trainer.data.warp import Cut


class TeacherFeatures(NamedTuple):
    places: Points
    values: Tensor
    """[places, features]."""


def cached_features(file: Path, is_mirrored: bool, cut: Cut) -> TeacherFeatures:
    """Those that the window shows, in its pixels."""
    cached = torch.load(file, weights_only=True)["mirrored" if is_mirrored else "plain"]
    places = cut.carry(cached["places"].numpy())
    height, width = cut.inside.shape
    shown = (places.real >= 0) & (places.real < width) & (places.imag >= 0) & (places.imag < height)
    return TeacherFeatures(places[shown], cached["values"][torch.from_numpy(shown)].float())
