"""Photos with box labels, as index.jsonl lists them. Points are complex numbers: x + iy, y down."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from trainer.data.samples import Box, Points, read_box, read_index

KEPT_DETAIL = 1.3
"""Photos are held this much larger than the network sees them, as they are also zoomed into."""
WEIGHTS = {"noisy": 0.4, "drawn": 0.1, "foreign": 0.2, "strawberry-web": 2}
"""By source: doubtful labels, drawn photos and other tasks' are shown less, and a source of few photos more."""


@dataclass(frozen=True)
class LabelledObject:
    label: str
    box: Box
    outline: Points | None = None

    def scaled(self, gain: float) -> "LabelledObject":
        box = Box(self.box.centre * gain, self.box.length * gain, self.box.breadth * gain, self.box.direction)
        return replace(self, box=box, outline=None if self.outline is None else self.outline * gain)


@dataclass(frozen=True)
class Photo:
    file: Path
    size: tuple[int, int]
    things: list[LabelledObject]
    weight: float
    """How often it is shown."""

    def gain(self, scale: dict[str, float]) -> float:
        return scale.get("gain") or scale["longSide"] / max(self.size)

    def at_scale(self, scale: dict[str, float]) -> "Photo":
        gain = KEPT_DETAIL * self.gain(scale)
        size = (max(1, round(self.size[0] * gain)), max(1, round(self.size[1] * gain)))
        return replace(self, size=size, things=[thing.scaled(gain) for thing in self.things])

    @cached_property
    def image(self) -> Image.Image:
        with Image.open(self.file) as image:
            return image.convert("RGB").resize(self.size, Image.Resampling.BICUBIC, reducing_gap=3)


def read_thing(box: dict[str, Any]) -> LabelledObject:
    outline = box.get("outline")
    return LabelledObject(box["label"], read_box(box), outline and np.array([complex(x, y) for x, y in outline]))


def read_photo(folder: Path, line: dict[str, Any]) -> Photo:
    things = [read_thing(box) for box in line["boxes"] if min(box["w"], box["h"]) > 0]
    with Image.open(folder / line["file"]) as image:
        return Photo(folder / line["file"], image.size, things, WEIGHTS.get(line["source"], 1))


def read_photos(folder: Path) -> list[Photo]:
    photos = [read_photo(folder, line) for line in read_index(folder)]
    if not any(photo.things for photo in photos):
        raise ValueError("No training photo has a box")
    return photos


def any_rotated(photos: list[Photo]) -> bool:
    turns = (cmath.phase(thing.box.direction**4) / 4 for photo in photos for thing in photo.things)
    return any(abs(turn) > math.radians(1) for turn in turns)
