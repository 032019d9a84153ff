"""Writes a checkpoint as an ONNX file."""

import argparse
from pathlib import Path

from trainer.box_tasks import BOX_TASKS
from trainer.export.onnx_file import write_onnx
from trainer.training import Trainer


def export(checkpoint: Path, out: Path) -> None:
    trainer = Trainer.load(checkpoint)
    task = BOX_TASKS.get(trainer.config.name)
    more: dict[str, object] = {"closer": task.closer} if task and task.closer else {}
    write_onnx(trainer.config, trainer.average.module, out, more)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)

    export(**vars(parser.parse_args()))
