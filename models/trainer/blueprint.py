"""All that it takes to build a network again. It is kept in checkpoints and in the ONNX file's description."""

from dataclasses import dataclass, field

from torch import nn

from anchors import Sizes
from box_tasks import BOX_TASKS
from plant_finder import PlantFinder
from re_yolov5 import SHIPPED_WIDTH, ReYolov5
from teacher import Teacher

NAMES = ("soybean", "teacher", "plant-finder", *BOX_TASKS)


@dataclass(frozen=True)
class Blueprint:
    name: str
    width: int = SHIPPED_WIDTH
    classes: list[str] = field(default_factory=list)
    anchors: Sizes = field(default_factory=list)
    rotated: bool = False
    scale: dict[str, float] = field(default_factory=dict)

    def build(self) -> nn.Module:
        if self.name in BOX_TASKS:
            return BOX_TASKS[self.name].build(len(self.classes), self.width, self.anchors, self.rotated)
        if self.name == "plant-finder":
            return PlantFinder()
        return Teacher(self.width) if self.name == "teacher" else ReYolov5(self.width)
