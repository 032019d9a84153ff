"""Adds the teacher's features to each real plant of a training set, for distillation.py."""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from trainer.data.samples import Sample, read_index, read_sample, write_index
from trainer.data.soybean_batches import INPUT_WIDTH, PLANT_LENGTH, ROOT_ROOM, TALLEST
from trainer.data.warp import Window, cut_window, read_picture
from trainer.losses.distillation import features_of
from trainer.networks.node_graph import STEM_BIAS
from trainer.networks.re_yolov5 import NODE_STRIDE
from trainer.networks.teacher import Teacher
from trainer.training import Trainer, best_device

POINTS = 500


@torch.no_grad()
def features_in(teacher: Teacher, sample: Sample, stretch: int) -> dict[str, Tensor]:
    """At cells drawn by how much stem, node or pod the teacher sees there."""
    view = sample.view
    assert view is not None
    gain = PLANT_LENGTH / max(view.length, view.breadth)
    height = int(np.clip(32 * math.ceil((view.breadth * gain + 96) / 32), 128, TALLEST))
    centre = view.centre - ROOT_ROOM * view.direction / gain
    window = Window(centre, view.direction, gain, stretch, INPUT_WIDTH, height, 0, teacher.zoom)
    cut = cut_window(np.random.default_rng(0), sample, read_picture(sample.file), window)
    maps = teacher(cut.pixels[None].to(best_device(), memory_format=torch.channels_last))
    heat = torch.stack([maps.stems[0, 0] + STEM_BIAS, maps.nodes.heat[0, 0], maps.pods.heat[0, 0]]).amax(0).sigmoid()
    chosen = torch.multinomial(heat.flatten() ** 2, POINTS)
    rows, columns = chosen // heat.shape[1], chosen % heat.shape[1]
    x, y = (columns + 0.5) * NODE_STRIDE - INPUT_WIDTH / 2, ((rows + 0.5) * NODE_STRIDE - height / 2) / stretch
    values = features_of(maps, torch.zeros_like(rows), rows, columns)
    return {"places": (centre + torch.complex(x, y) * view.direction / gain).cpu(), "values": values.half().cpu()}


def cache_features(checkpoint: Path, folder: Path) -> None:
    teacher = Trainer.load(checkpoint).average.module.eval()
    assert isinstance(teacher, Teacher)
    index = read_index(folder)
    for number, entry in enumerate(index):
        if (sample := read_sample(folder, entry)).is_real:
            entry["teacherFeatures"] = f"{number}.features.pt"
            views = {"plain": features_in(teacher, sample, 1), "mirrored": features_in(teacher, sample, -1)}
            torch.save(views, folder / entry["teacherFeatures"])
    write_index(folder, index)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="the teacher's")
    parser.add_argument("folder", type=Path, help="the training set")
    cache_features(**vars(parser.parse_args()))
