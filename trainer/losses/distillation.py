"""The student learns the teacher's features at points on each real plant."""

import numpy as np
import torch
from torch import Tensor

from trainer.data.teacher_features import TeacherFeatures
from trainer.networks.re_yolov5 import NODE_STRIDE, Maps, features_at, fine_features_at

RIDGE = 0.05


def features_of(maps: Maps, *cells: Tensor) -> Tensor:
    return torch.cat([fine_features_at(maps.nodes, maps, *cells), features_at(maps.pods, *cells)], -1)


def standardised(values: Tensor) -> Tensor:
    deviation, mean = torch.std_mean(values.detach(), 0)
    return (values - mean) / (deviation + 0.1 * deviation.mean())


def feature_loss(maps: Maps, taught: list[TeacherFeatures | None]) -> Tensor:
    """The share of the teacher's features that the best linear map of the student's leaves unexplained."""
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
