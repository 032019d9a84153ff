"""What Re-YOLOv5 should say about one window."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from trainer.data.fields import Grid, cell_centres, near
from trainer.data.samples import Box, Plant, Points
from trainer.networks.node_graph import PARENT_UNIT
from trainer.networks.re_yolov5 import NODE_STRIDE

NODE_SPREAD = 4.2
"""The deviation of a node's heat, in pixels: about how well nodes are labelled."""
LEVEL_LENGTHS = ((0, 110), (60, 380), (260, math.inf))
"""The box lengths that each stride answers for. They overlap, so that no length falls between two levels."""
ANY_LENGTH = (0, math.inf)
BOX_MARGIN = 0.018
"""Of the plant's height, round the nodes of a stem."""
TAUGHT_ABOVE = 0.35
"""Cells with this much heat also learn the object's values."""


@dataclass
class Targets:
    heat: Grid
    cells: list[list[float]]
    """Row, column and weight of each taught cell, then the values that it should give."""


def node_targets(plants: list[Plant], height: int, width: int) -> Targets:
    centres = cell_centres(height, width, NODE_STRIDE)
    heat = np.zeros(centres.shape, np.float32)
    taught: dict[tuple[int, int], list[float]] = {}
    for plant in plants:
        junctions = {stem[0] for stem in plant[1:]}
        for stem in plant:
            is_main = stem is plant[0]
            for index in range(0 if is_main else 1, len(stem)):
                node = stem[index]
                cells = near(np.array([node]), 3 * NODE_SPREAD, NODE_STRIDE)
                value = np.exp(-0.5 * (np.abs(centres[cells] - node) / NODE_SPREAD) ** 2)
                link = stem[index - 1] - node if index else node - stem[1]
                length = max(abs(link), 1.0)
                parent = [link.real / length, link.imag / length, math.log(length / PARENT_UNIT)]
                beliefs = [index == 0, is_main, index == len(stem) - 1, node in junctions]
                for row, column in np.argwhere(value > np.maximum(heat[cells], TAUGHT_ABOVE)):
                    cell = (row + cells[0].start, column + cells[1].start)
                    offset = (node - centres[cell]) / NODE_STRIDE
                    taught[cell] = [*cell, value[row, column], offset.real, offset.imag, *parent, *beliefs]
                heat[cells] = np.maximum(heat[cells], value)
    return Targets(heat, list(taught.values()))


def stem_box(stem: Points, main_stem: Points) -> Box:
    direction = cmath.rect(1, cmath.phase(stem[-1] - stem[0]))
    local = stem / direction
    margins = 2 * BOX_MARGIN * abs(main_stem[-1] - main_stem[0])
    centre = complex(local.real.max() + local.real.min(), local.imag.max() + local.imag.min()) / 2 * direction
    return Box(centre, np.ptp(local.real) + margins, np.ptp(local.imag) + margins, direction)


def box_targets(boxes: list[Box], lengths: tuple[float, float], stride: int, height: int, width: int) -> Targets:
    centres = cell_centres(height, width, stride)
    heat = np.zeros(centres.shape, np.float32)
    taught: dict[tuple[int, int], list[float]] = {}
    shortest, longest = lengths
    for box in boxes:
        if not shortest <= box.length < longest or not (0 <= box.centre.real < width and 0 <= box.centre.imag < height):
            continue
        along, across = max(0.6 * stride, box.length / 9), max(0.5 * stride, box.breadth / 6)
        cells = near(np.array([box.centre]), 3 * max(along, across), stride)
        local = (centres[cells] - box.centre) / box.direction
        value = np.exp(-0.5 * ((local.real / along) ** 2 + (local.imag / across) ** 2))
        value /= value.max()
        sides = [math.log(max(side, 1) / (4 * stride)) for side in (box.length, box.breadth)]
        angle_deg = math.degrees(cmath.phase(box.direction)) % 180
        for row, column in np.argwhere(value > np.maximum(heat[cells], TAUGHT_ABOVE)):
            cell = (row + cells[0].start, column + cells[1].start)
            offset = (box.centre - centres[cell]) / stride
            taught[cell] = [*cell, value[row, column], offset.real, offset.imag, *sides, angle_deg]
        heat[cells] = np.maximum(heat[cells], value)
    return Targets(heat, list(taught.values()))
