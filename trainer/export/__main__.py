"""Writes a checkpoint as an ONNX file."""

import argparse
from pathlib import Path

from trainer.export.onnx_file import write_onnx
from trainer.training import Trainer


def export(checkpoint: Path, out: Path) -> None:
    trainer = Trainer.load(checkpoint)

    write_onnx(trainer.config, trainer.average.module, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)

    export(**vars(parser.parse_args()))
