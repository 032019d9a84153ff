"""The student learns the teacher's features at points on each real plant. They are cached, as the teacher is slow."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from re_yolov5 import NODE_STRIDE, Maps, features_at, fine_features_at
from samples import Points
from warp import Cut

RIDGE = 0.05


class TeacherFeatures(NamedTuple):
    places: Points
    values: Tensor
    """[places, features]."""


def features_of(maps: Maps, *cells: Tensor) -> Tensor:
    return torch.cat([fine_features_at(maps.nodes, maps, *cells), features_at(maps.pods, *cells)], -1)


def cached_features(file: Path, is_mirrored: bool, cut: Cut) -> TeacherFeatures:
    """Those that the window shows, in its pixels."""
    cached = torch.load(file, weights_only=True)["mirrored" if is_mirrored else "plain"]
    places = cut.carry(cached["places"].numpy())
    height, width = cut.inside.shape
    shown = (places.real >= 0) & (places.real < width) & (places.imag >= 0) & (places.imag < height)
    return TeacherFeatures(places[shown], cached["values"][torch.from_numpy(shown)].float())


def standardised(values: Tensor) -> Tensor:
    deviation, mean = torch.std_mean(values.detach(), 0)
    return (values - mean) / (deviation + 0.1 * deviation.mean())


def feature_loss(maps: Maps, taught: list[TeacherFeatures | None]) -> Tensor:
    """The share of the teacher's features that no linear map of the student's explains. The map is solved for, not learned."""
    known = [(image, each) for image, each in enumerate(taught) if each is not None]
    places = np.concatenate([np.zeros(0, complex), *(each.places for _, each in known)]) / NODE_STRIDE
    # With few points, any features would fit.
    if len(places) < 4 * sum(level.features.shape[1] for level in (maps.nodes, maps.pods, maps.boxes[0])):
        return maps.stems.new_zeros(())
    images = np.concatenate([np.full(len(each.places), image) for image, each in known])
    cells = (torch.from_numpy(each).long().to(maps.stems.device) for each in (images, places.imag, places.real))
    ours = standardised(features_of(maps, *cells))
    theirs = standardised(torch.cat([each.values for _, each in known]).to(ours))
    with torch.no_grad():
        ridge = RIDGE * len(ours) * torch.eye(ours.shape[1], device=ours.device)
        mapping = torch.linalg.solve(ours.T @ ours + ridge, ours.T @ theirs)
    missed: Tensor = (ours @ mapping - theirs).square().mean() / theirs.square().mean()
    return missed
