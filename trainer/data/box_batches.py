"""Batches for the box detectors."""

import cmath
import itertools
import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from trainer.box_tasks import BOX_TASKS, BoxTask
from trainer.data.box_photos import KEPT_DETAIL, LabelledObject, Photo
from trainer.data.box_pictures import Picture, Seen, View, cut_picture, inside_photo, paste
from trainer.data.recolour import change_light, darken_whites, under_lamps
from trainer.model_config import ModelConfig
from trainer.networks.box_detector import Truth

SHAPE_STRIDE = 8
SMALLEST_SIDE = 3
HELD_PIXELS = 300e6
STEPS_ON_HELD_PHOTOS = 300


class Pictures:
    """Draws augmented pictures from photos that are already at the task's scale."""

    def __init__(
        self, rng: np.random.Generator, photos: list[Photo], task: BoxTask, rotated: bool, tuning: bool = False
    ) -> None:
        self.rng, self.photos, self.task, self.rotated = rng, photos, task, rotated
        self.things = [(photo, thing) for photo in photos for thing in photo.things]
        counts = Counter(thing.label for _, thing in self.things)
        self.photo_odds = np.cumsum([photo.weight for photo in photos])
        # Favouring rare classes speeds a fresh network, but tilts its counts towards them. Tuning takes that out.
        self.thing_odds = np.cumsum(
            [photo.weight / (1 if tuning else counts[thing.label]) for photo, thing in self.things]
        )

    def choose(self, odds: np.ndarray) -> int:
        return int(odds.searchsorted(self.rng.uniform(0, odds[-1])))

    def view(self, source: complex, target: complex, zoom: float = 1) -> View:
        rng = self.rng
        angle = int(rng.integers(4)) * math.pi / 2 + rng.normal(0, 0.025)
        if rng.random() < (0.8 if self.rotated else self.task.turned):
            angle = rng.uniform(0, 2 * math.pi)
        turn = cmath.rect(zoom * math.exp(rng.normal(0, self.task.zoom)) / KEPT_DETAIL, angle)
        return View(source, target, turn, math.exp(rng.normal(0, 0.08)) * rng.choice([-1, 1]))

    def point_in(self, width: float, height: float) -> complex:
        return complex(self.rng.uniform(0, width), self.rng.uniform(0, height))

    def to_any_size(self, thing: LabelledObject) -> float:
        """The weeds in the photos are small and the crop is large. In a field, size does not tell them apart."""
        other = self.things[self.choose(self.thing_odds)][1].box
        return float(np.clip((other.length + other.breadth) / (thing.box.length + thing.box.breadth), 0.45, 3))

    def draw(self, side: int) -> Picture:
        rng, middle = self.rng, complex(side, side) / 2
        if self.things and rng.random() < self.task.on_object:
            photo, thing = self.things[self.choose(self.thing_odds)]
            source = thing.box.centre + self.point_in(side, side) - middle
        else:
            photo = self.photos[self.choose(self.photo_odds)]
            source = self.point_in(*photo.size)
        view = inside_photo(self.view(source, middle), photo.size, side, float(rng.choice([0, 0.1, 0.35])))
        picture = cut_picture(photo, view, side, self.rotated)
        for _ in range(rng.poisson(self.task.pastes) if self.things else 0):
            photo, thing = self.things[self.choose(self.thing_odds)]
            can_be_cut_out = thing.outline is not None or self.task.extra == "soil"
            zoom = self.to_any_size(thing) if self.task.extra == "soil" else 1
            if can_be_cut_out and zoom * max(thing.box.length, thing.box.breadth) < 0.75 * side * KEPT_DETAIL:
                paste(picture, photo, thing, self.view(thing.box.centre, self.point_in(side, side), zoom))
        picture.seen = [
            each
            for each in picture.seen
            if each.share >= self.task.least_seen and min(each.box.length, each.box.breadth) >= SMALLEST_SIDE
        ]
        return picture

    def lit(self, picture: Picture) -> Tensor:
        pixels = torch.from_numpy(np.array(picture.image)).permute(2, 0, 1).contiguous() / 255
        if self.task.extra == "lamps" and self.rng.random() < 0.2:
            pixels = darken_whites(self.rng, pixels)
        pixels = change_light(self.rng, pixels, self.task.colour * self.rng.choice([0.4, 1, 1.4]))
        return under_lamps(self.rng, pixels) if self.task.extra == "lamps" else pixels


def shape_maps(seen: list[Seen], classes: list[str], side: int) -> np.ndarray:
    maps = np.zeros((len(classes) + 1, side // SHAPE_STRIDE, side // SHAPE_STRIDE), np.float32)
    for each in seen:
        if each.mask:
            area = np.asarray(each.mask.reduce(SHAPE_STRIDE), np.float32) / 255
            index = classes.index(each.label)
            maps[index] = np.minimum(1, maps[index] + area)
            maps[-1] = np.maximum(maps[-1], np.sqrt(4 * area * (1 - area)))
    return maps


def truth_of(pictures: list[Picture], classes: list[str], outlined: bool, device: torch.device) -> Truth:
    most = max(1, *(len(picture.seen) for picture in pictures))
    table = np.tile(np.array([0, 0, 8, 8, 0, -1], np.float32), (len(pictures), most, 1))
    for rows, picture in zip(table, pictures, strict=True):
        for row, each in zip(rows, picture.seen, strict=False):
            box, angle_deg = each.box, math.degrees(cmath.phase(each.box.direction)) % 180
            row[:] = box.centre.real, box.centre.imag, box.length, box.breadth, angle_deg, classes.index(each.label)
    labels = torch.from_numpy(table).to(device)
    shapes = [shape_maps(picture.seen, classes, picture.image.width) for picture in pictures if outlined]
    return Truth(
        labels[..., :5], labels[..., 5].long(), torch.from_numpy(np.stack(shapes)).to(device) if shapes else None
    )


def held_photos(rng: np.random.Generator, photos: list[Photo], scale: dict[str, float]) -> list[Photo]:
    """As many as may be kept decoded, at random."""
    scaled = [photos[index].at_scale(scale) for index in rng.permutation(len(photos))]
    return scaled[: 1 + np.cumsum([math.prod(photo.size) for photo in scaled]).searchsorted(HELD_PIXELS)]


def box_batches(
    rng: np.random.Generator,
    photos: list[Photo],
    config: ModelConfig,
    device: torch.device,
    tuning: bool,
) -> Iterator[tuple[Tensor, Truth]]:
    task = BOX_TASKS[config.name]
    outlined = not config.rotated and all(thing.outline is not None for photo in photos for thing in photo.things)
    while True:
        pictures = Pictures(rng, held_photos(rng, photos, config.scale), task, config.rotated, tuning)
        for side, count in itertools.islice(itertools.cycle(task.crops), STEPS_ON_HELD_PHOTOS):
            batch = [pictures.draw(side) for _ in range(count)]
            pixels = torch.stack([pictures.lit(each) for each in batch]).to(device, memory_format=torch.channels_last)
            yield pixels, truth_of(batch, config.classes, outlined, device)
