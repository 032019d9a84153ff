"""Paints calcium tipburn, a dry brown patch, on the margin of a real leaflet. No labelled photo of it is to be had."""

import cmath

import numpy as np
from PIL import Image, ImageFilter

from trainer.data.box_pictures import Picture, Seen, masked

TIPBURN = "tipburn"
SCORCH_COLOURS = np.array([[45, 30, 22], [95, 58, 38], [140, 92, 62], [185, 135, 105]])
"""From nearly black to pale tan."""


def noise(rng: np.random.Generator, cells: tuple[int, int], side: int) -> Image.Image:
    coarse = Image.fromarray(rng.standard_normal(cells).astype(np.float32))
    return coarse.resize((side, side), Image.Resampling.BILINEAR)


def paint_tipburn(rng: np.random.Generator, picture: Picture, leaflet: Seen) -> None:
    assert leaflet.mask
    side = picture.image.width
    rows, columns = np.nonzero(np.asarray(leaflet.mask))
    points = columns + 1j * rows
    outwards = cmath.rect(1, rng.uniform(0, 2 * np.pi))
    tip = points[(points / outwards).real.argmax()]
    radius = np.clip(len(points) ** 0.5 * rng.uniform(0.14, 0.4), 6, side / 7)
    if min(tip.real, tip.imag, side - 1 - tip.real, side - 1 - tip.imag) < 3:
        return  # The picture's edge, not the leaflet's.

    local = (points - tip) / outwards / radius
    ragged = np.asarray(noise(rng, (side // 5, side // 5), side))[rows, columns]
    reach = np.hypot(local.real / rng.uniform(0.5, 1.1), local.imag) + 0.12 * ragged
    burnt = np.zeros((side, side), np.uint8)
    burnt[rows, columns] = 255 * (reach < 1)
    patch = masked(TIPBURN, Image.fromarray(burnt), float(np.count_nonzero(burnt)))
    if not patch or min(patch.box.length, patch.box.breadth) < 5:
        return

    # Dead tissue shrivels into ridges that run out to the margin, and is darkest where it meets the living leaf.
    ridges = noise(rng, (side * 2 // 3, side // 6), side).rotate(-np.degrees(cmath.phase(outwards)))
    pixels = np.array(picture.image)
    leaf = pixels[rows, columns].astype(np.float32)
    shade = rng.uniform(0, len(SCORCH_COLOURS) - 1) + rng.uniform(0.2, 0.9) * np.asarray(ridges)[rows, columns]
    shade -= rng.uniform(0, 1.5) * reach**3
    scorch = np.stack([np.interp(shade, range(len(SCORCH_COLOURS)), channel) for channel in SCORCH_COLOURS.T], 1)
    light = (leaf[:, 1:2] / (leaf[:, 1].mean() + 1)) ** 0.6
    pixels[rows, columns] = np.clip(scorch * light * rng.normal(1, 0.04, 3), 0, 255)
    picture.image.paste(Image.fromarray(pixels), mask=Image.fromarray(burnt).filter(ImageFilter.BoxBlur(0.4)))
    picture.seen.append(patch)
