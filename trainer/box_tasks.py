"""Each box task's network and how its photos are shown to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from trainer.networks import d_yolov3, resnet, yolov5_smix
from trainer.networks.anchors import Sizes
from trainer.networks.box_detector import BoxDetector
from trainer.networks.centernet import CenterNet
from trainer.networks.faster_rcnn import FasterRcnn


@dataclass(frozen=True)
class BoxTask:
    build: Callable[[int, int, Sizes, bool], BoxDetector]
    """From the number of classes, the width, the anchors and whether boxes are rotated."""
    width: int
    paper_width: int
    anchors: int
    scale: dict[str, float]
    """`gain` or `longSide`, as the model's description has it."""
    crops: tuple[tuple[int, int], ...]
    """The side and the number of a batch's pictures. Batches take turns."""
    zoom: float
    """The deviation of the scale's logarithm."""
    turned: float
    """The share of pictures at any angle. The others are turned by quarters."""
    colour: float
    overlap: float
    """The IoU above which two boxes are one object."""
    enlargement: float = 1
    """The app shows photos this much larger than training does. Small objects gain, at no cost in training time."""
    two_views: bool = False
    one_size: bool = False
    """A photo's objects are all of about one size, which the app searches for."""
    overlap_across_classes: float = 0.7
    tile_overlap: int = 256
    """In input pixels: more than the largest object."""
    threshold: float = 0.4
    thresholds: dict[str, float] = field(default_factory=dict)
    """Of the classes that differ from the others."""
    on_object: float = 0.5
    """The share of pictures that are cut round an object."""
    least_seen: float = 0.3
    """An object of which less is in the picture is not labelled."""
    pastes: float = 0
    """The mean number of objects from other photos that are pasted into a picture."""
    extra: Literal["lamps", "soil"] | None = None
    """Grow lights and night; plants that are cut out by their colour to be pasted."""


BOX_TASKS = {
    "tassel": BoxTask(
        lambda classes, width, *_: CenterNet(classes, width),
        width=32,
        paper_width=resnet.PAPER_WIDTH,
        anchors=0,
        scale={"gain": 0.5},
        crops=((160, 10),),
        zoom=0.33,
        turned=0.5,
        colour=0.6,
        overlap=0.4,
        tile_overlap=96,
        threshold=0.41,
        one_size=True,
        on_object=0.3,
    ),
    "tray": BoxTask(
        lambda classes, width, anchors, _: d_yolov3.DYolov3(classes, width, anchors),
        width=12,
        paper_width=d_yolov3.PAPER_WIDTH,
        anchors=6,
        scale={"longSide": 960},
        crops=((160, 10),),
        zoom=0.2,
        turned=0,
        colour=0.7,
        overlap=0.3,
        threshold=0.5,
        overlap_across_classes=0.3,
        tile_overlap=96,
        on_object=0.55,
        least_seen=0.55,
        one_size=True,
        extra="lamps",
    ),
    "field": BoxTask(
        lambda classes, width, anchors, _: FasterRcnn(classes, width, anchors),
        width=32,
        paper_width=resnet.PAPER_WIDTH,
        anchors=8,
        scale={"longSide": 512},
        crops=((192, 10), (352, 3)),
        zoom=0.22,
        turned=0.15,
        colour=0.6,
        overlap=0.5,
        threshold=0.43,
        thresholds={"crop": 0.49},
        least_seen=0.22,
        pastes=0.7,
        extra="soil",
    ),
    "strawberry": BoxTask(
        yolov5_smix.Yolov5Smix,
        width=16,
        paper_width=yolov5_smix.PAPER_WIDTH,
        anchors=9,
        scale={"longSide": 256},
        enlargement=288 / 256,
        two_views=True,
        crops=((256, 8),),
        zoom=0.2,
        turned=0.6,
        colour=0.5,
        overlap=0.4,
        threshold=0.35,
        thresholds={"tipburn": 0.25},
        on_object=0,
        least_seen=0.15,
        pastes=0.5,
    ),
    "custom": BoxTask(
        yolov5_smix.Yolov5Smix,
        width=16,
        paper_width=yolov5_smix.PAPER_WIDTH,
        anchors=9,
        scale={},
        crops=((192, 10),),
        zoom=0.2,
        turned=0.2,
        colour=0.4,
        overlap=0.45,
    ),
}
