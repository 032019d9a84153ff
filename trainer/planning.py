"""Fits a model config to a training set: its classes, the scale that its photos are seen at, and its anchors."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from trainer.box_tasks import BOX_TASKS, BoxTask
from trainer.data.box_batches import Pictures, held_photos
from trainer.data.box_photos import Photo, any_rotated, read_photos
from trainer.model_config import ModelConfig
from trainer.networks.anchors import Sizes, cluster_anchors
from trainer.networks.re_yolov5 import SHIPPED_WIDTH

SMALL_SIDE = 10
USUAL_SIDE = 40
"""In input pixels: what nine objects in ten should reach, and what a custom task's median object is given."""


def labelled_classes(photos: list[Photo]) -> set[str]:
    return {thing.label for photo in photos for thing in photo.things}


def seen_sides(photos: list[Photo], scale: dict[str, float]) -> np.ndarray:
    boxes = [thing.scaled(photo.gain(scale)).box for photo in photos for thing in photo.things]
    return np.array([[box.length, box.breadth] for box in boxes])


def fitted_scale(photos: list[Photo], scale: dict[str, float], task: BoxTask) -> dict[str, float]:
    """Left as it is unless the small objects would be lost, or the large ones would not fit in a picture."""
    sides = seen_sides(photos, scale)
    small, large = np.percentile(np.sqrt(sides.prod(1)), 10), np.percentile(sides.max(1), 90)
    change = float(min(max(1, SMALL_SIDE / small), max(side for side, _ in task.crops) / large))
    if "gain" in scale:
        return {"gain": min(2, round(scale["gain"] * change, 3))}
    return {"longSide": 32 * int(np.clip(round(scale["longSide"] * change / 32), 4, 128))}


def fitted_anchors(photos: list[Photo], scale: dict[str, float], task: BoxTask, rotated: bool) -> Sizes:
    """Clustered on the boxes as the network will see them, zoomed and turned."""
    rng = np.random.default_rng(0)
    labelled = [photo for photo in photos if photo.things]
    pictures = Pictures(rng, held_photos(rng, labelled, scale), replace(task, on_object=0.5), rotated)
    seen = [each.box for side, _ in task.crops for _ in range(200) for each in pictures.draw(side).seen]
    return cluster_anchors(np.array([[box.length, box.breadth] for box in seen]), task.anchors)


def plan(name: str, folder: Path, width: int | None = None) -> ModelConfig:
    """For a network that starts from scratch."""
    if name not in BOX_TASKS:
        return ModelConfig(name, width or SHIPPED_WIDTH)
    task, photos = BOX_TASKS[name], read_photos(folder)
    scale = task.scale or {"longSide": USUAL_SIDE / np.median(np.sqrt(seen_sides(photos, {"longSide": 1}).prod(1)))}
    scale, rotated = fitted_scale(photos, scale, task), name == "custom" and any_rotated(photos)
    classes = sorted(labelled_classes(photos))
    anchors = fitted_anchors(photos, scale, task, rotated) if task.anchors else []
    return ModelConfig(name, width or task.width, classes, anchors, rotated, scale)


def adapt(start: ModelConfig, folder: Path) -> ModelConfig:
    """For a trained network. New classes come after its own, whose outputs then stay where they are."""
    if start.name not in BOX_TASKS:
        return start
    photos = read_photos(folder)
    return replace(
        start,
        classes=[*start.classes, *sorted(labelled_classes(photos) - set(start.classes))],
        rotated=start.rotated or (start.name == "custom" and any_rotated(photos)),
        scale=fitted_scale(photos, start.scale, BOX_TASKS[start.name]),
    )
