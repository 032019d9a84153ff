"""Cuts a turned and zoomed picture out of a photo, pastes objects into it, and carries the labels along."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from trainer.data.box_photos import LabelledObject, Photo
from trainer.data.samples import Box, Points

GREY = (114, 114, 114)
ROUNDNESS = 2.4
"""An object is taken to fill its box as a superellipse of this power does, which gives its box once turned."""


@dataclass(frozen=True)
class View:
    """The photo's point `source` lands on the picture's point `target`."""

    source: complex
    target: complex
    turn: complex
    """Its size is the gain."""
    stretch: float
    """Of the picture's y. Negative mirrors."""

    def carry(self, points: Points) -> Points:
        turned = (points - self.source) * self.turn
        return np.asarray(turned.real + 1j * self.stretch * turned.imag + self.target)

    def show(self, image: Image.Image, side: int) -> Image.Image:
        x, y = 1 / self.turn, 1j / self.stretch / self.turn
        origin = self.source - x * self.target.real - y * self.target.imag
        matrix = (x.real, y.real, origin.real, x.imag, y.imag, origin.imag)
        return image.transform((side, side), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=GREY)


@dataclass(frozen=True)
class Seen:
    label: str
    box: Box
    whole_area: float
    mask: Image.Image | None = None
    """Of an object with an outline."""

    @property
    def share(self) -> float:
        area = self.box.length * self.box.breadth if self.mask is None else self.mask.histogram()[255]
        return float(area / self.whole_area)


@dataclass
class Picture:
    image: Image.Image
    seen: list[Seen]


def upright(left: float, top: float, right: float, bottom: float) -> Box:
    return Box(complex(left + right, top + bottom) / 2, right - left, bottom - top, 1)


def masked(label: str, mask: Image.Image, whole_area: float) -> Seen | None:
    bounds = mask.getbbox()
    return bounds and Seen(label, upright(*bounds), whole_area, mask)


def see(thing: LabelledObject, view: View, side: int, rotated: bool) -> Seen | None:
    if thing.outline is not None and not rotated:
        points = view.carry(thing.outline)
        mask = Image.new("L", (side, side))
        ImageDraw.Draw(mask).polygon([(point.real - 0.5, point.imag - 0.5) for point in points], 255)
        return masked(thing.label, mask, max(1, abs((points.conj() * np.roll(points, 1)).imag.sum()) / 2))
    box = thing.box
    centre, along, across = view.carry(box.centre + np.array([0, box.length, 1j * box.breadth]) * box.direction)
    along, across = along - centre, across - centre
    if rotated:
        along, across = sorted((along, across), key=abs, reverse=True)
        turned = Box(centre, abs(along), abs(across), along / abs(along))
        inside = 0 <= centre.real < side and 0 <= centre.imag < side
        return Seen(thing.label, turned, turned.length * turned.breadth) if inside else None
    power = ROUNDNESS / (ROUNDNESS - 1)
    width = (abs(along.real) ** power + abs(across.real) ** power) ** (1 / power)
    height = (abs(along.imag) ** power + abs(across.imag) ** power) ** (1 / power)
    left, right = max(0, centre.real - width / 2), min(side, centre.real + width / 2)
    top, bottom = max(0, centre.imag - height / 2), min(side, centre.imag + height / 2)
    return (
        Seen(thing.label, upright(left, top, right, bottom), width * height) if left < right and top < bottom else None
    )


def cut_picture(photo: Photo, view: View, side: int, rotated: bool) -> Picture:
    reach = 1.7 * side / abs(view.turn)
    near = (each for each in photo.things if abs(each.box.centre - view.source) < reach + each.box.length)
    return Picture(view.show(photo.image, side), [seen for each in near if (seen := see(each, view, side, rotated))])


def green_parts(image: Image.Image, box: Box) -> Image.Image:
    """A plant on soil needs no outline to be cut out."""
    mask = Image.new("L", image.size)
    corner = complex(box.length, box.breadth) / 2
    ImageDraw.Draw(mask).rectangle([(end.real, end.imag) for end in (box.centre - corner, box.centre + corner)], 255)
    return ImageChops.multiply(mask, image.convert("L", (-8, 14, -6, -130)))


def paste(picture: Picture, photo: Photo, thing: LabelledObject, view: View) -> None:
    side = picture.image.width
    if not (new := see(thing, view, side, False)):
        return
    image = view.show(photo.image, side)
    if new.mask:
        covered = (
            masked(old.label, ImageChops.subtract(old.mask, new.mask), old.whole_area) if old.mask else old
            for old in picture.seen
        )
        picture.seen = [each for each in covered if each]
        mask = new.mask.filter(ImageFilter.BoxBlur(0.6))
    else:
        mask = green_parts(image, new.box)
        # With no outlines there is no telling what would be hidden, so it must land on free ground.
        crowded = any(
            abs(old.box.centre - new.box.centre) < 0.2 * sum(box.length + box.breadth for box in (old.box, new.box))
            for old in picture.seen
        )
        if crowded or np.asarray(mask).sum() < 0.08 * 255 * new.whole_area:
            return
    picture.image.paste(image, mask=mask)
    picture.seen.append(new)


def inside_photo(view: View, size: tuple[int, int], side: int, slack: float) -> View:
    """Shifts the view until it shows little past the photo's edge, or centres it where the photo is too small."""
    angle = cmath.phase(view.turn)
    half = side / 2 / abs(view.turn) * (abs(math.cos(angle)) + abs(math.sin(angle))) ** 0.5 * (1 - slack)
    x, y = (
        float(np.clip(at, min(half, extent - half), max(half, extent - half)))
        for at, extent in zip((view.source.real, view.source.imag), size, strict=True)
    )
    return replace(view, source=complex(x, y))
