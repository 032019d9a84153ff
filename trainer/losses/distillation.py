"""The student learns a teacher's features: soybean's at points on each real plant, and a box detector's everywhere."""

import numpy as np
import torch
from torch import Tensor

from trainer.data.teacher_features import TeacherFeatures
from trainer.networks.re_yolov5 import NODE_STRIDE, Maps, features_at, fine_features_at
from trainer.pretrained.dino import Dino

RIDGE = 0.05
CELLS_EACH_CHANNEL = 4
"""With fewer, any features would fit."""
DINO_WEIGHT = 4


def features_of(maps: Maps, *cells: Tensor) -> Tensor:
    return torch.cat([fine_features_at(maps.nodes, maps, *cells), features_at(maps.pods, *cells)], -1)


def standardised(values: Tensor) -> Tensor:
    deviation, mean = torch.std_mean(values.detach(), 0)
    return (values - mean) / (deviation + 0.1 * deviation.mean())


def unexplained(student: Tensor, teacher: Tensor) -> Tensor:
    """The share of the teacher's features that the best linear map of the student's leaves unexplained."""
    ours, theirs = standardised(student), standardised(teacher.to(student))
    with torch.no_grad():
        ridge = RIDGE * len(ours) * torch.eye(ours.shape[1], device=ours.device)
        mapping = torch.linalg.solve(ours.T @ ours + ridge, ours.T @ theirs)
    missed: Tensor = (ours @ mapping - theirs).square().mean() / theirs.square().mean()
    return missed


def dino_loss(teacher: Dino, pixels: Tensor, features: Tensor) -> Tensor:
    """The teacher is slow, so it sees only as many of the pictures as the linear map needs."""
    channels, rows, columns = features.shape[1:]
    count = -(-CELLS_EACH_CHANNEL * channels // (rows * columns))
    theirs = teacher.features(pixels[:count], rows, columns)
    return DINO_WEIGHT * unexplained(features[:count].movedim(1, 3).flatten(0, 2).float(), theirs.flatten(0, 1))


def feature_loss(maps: Maps, taught: list[TeacherFeatures | None]) -> Tensor:
    known = [(image, each) for image, each in enumerate(taught) if each is not None]
    places = np.concatenate([np.zeros(0, complex), *(each.places for _, each in known)]) / NODE_STRIDE
    channels = sum(level.features.shape[1] for level in (maps.nodes, maps.pods, maps.boxes[0]))
    if len(places) < CELLS_EACH_CHANNEL * channels:
        return maps.stems.new_zeros(())
    images = np.concatenate([np.full(len(each.places), image) for image, each in known])
    cells = (torch.from_numpy(each).long().to(maps.stems.device) for each in (images, places.imag, places.real))
    return unexplained(features_of(maps, *cells), torch.cat([each.values for _, each in known]))
