"""Adds a cut-out to each real photo of a training set whose plants can be told from their backdrop."""

import argparse
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from trainer.data.matting import cut_out
from trainer.data.samples import read_index, read_sample, write_index


def add_cut_outs(folder: Path) -> None:
    index = read_index(folder)
    names: dict[Path, str | None] = {}
    for entry in index:
        sample = read_sample(folder, entry)
        if not (sample.is_real and sample.plants) or "cutOut" in entry:
            continue
        if sample.file not in names:
            with Image.open(sample.file) as image:
                layer = cut_out(torch.from_numpy(np.array(image.convert("RGB"))).permute(2, 0, 1) / 255, sample.plants)
            names[sample.file] = None if layer is None else f"{sample.file.stem}.cut-out.png"
            if layer is not None:
                Image.fromarray((255 * layer).byte().permute(1, 2, 0).numpy()).save(folder / f"{names[sample.file]}")
        entry["cutOut"] = names[sample.file]
    write_index(folder, index)
    print(f"Cut out the plants of {sum(name is not None for name in names.values())} of {len(names)} photos")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    add_cut_outs(parser.parse_args().folder)
