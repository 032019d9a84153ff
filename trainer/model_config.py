"""All that it takes to build a network again. It is kept in checkpoints and in the ONNX file's description."""

from dataclasses import dataclass, field

from torch import nn

from trainer.box_tasks import BOX_TASKS
from trainer.networks.anchors import Sizes
from trainer.networks.plant_finder import PlantFinder
from trainer.networks.re_yolov5 import SHIPPED_WIDTH, ReYolov5
from trainer.networks.teacher import Teacher

NAMES = ("soybean", "teacher", "plant-finder", *BOX_TASKS)


@dataclass(frozen=True)
class ModelConfig:
    name: str
    width: int = SHIPPED_WIDTH
    classes: list[str] = field(default_factory=list)
    anchors: Sizes = field(default_factory=list)
    rotated: bool = False
    scale: dict[str, float] = field(default_factory=dict)
    pretrained: bool = False
    """Its backbone started from pretrained weights, so it learns slowly and keeps its norms' statistics."""

    def build(self) -> nn.Module:
        if self.name in BOX_TASKS:
            return BOX_TASKS[self.name].build(len(self.classes), self.width, self.anchors, self.rotated)
        if self.name == "plant-finder":
            return PlantFinder()
        return Teacher(self.width) if self.name == "teacher" else ReYolov5(self.width)
