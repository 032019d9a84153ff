"""What an ONNX file says about itself, under the contract in docs/training.md."""

import json

import onnx

from trainer.box_tasks import BOX_TASKS
from trainer.data.soybean_batches import INPUT_WIDTH, PLANT_LENGTH, ROOT_ROOM
from trainer.export.graphs import BOX_COLUMNS, HINT_COLUMNS
from trainer.model_config import ModelConfig
from trainer.networks.plant_finder import FINDER_MAPS, FINDER_STRIDE
from trainer.networks.re_yolov5 import CLASSES, NODE_STRIDE
from trainer.networks.teacher import Teacher

FINDER_DESCRIPTION: dict[str, object] = {
    "kind": "plant-finder",
    "longSide": 320,
    "multiple": 32,
    "stride": FINDER_STRIDE,
    "maps": FINDER_MAPS,
}


def soybean_description(zoom: float) -> dict[str, object]:
    sides = {"width": INPUT_WIDTH, "minHeight": 128, "maxHeight": 640, "multiple": 32}
    return {
        "kind": "detector",
        "task": "soybean",
        "classes": CLASSES,
        "input": {name: round(side * zoom) for name, side in sides.items()},
        "framing": {"plantLength": round(PLANT_LENGTH * zoom), "rootRoom": ROOT_ROOM * zoom},
        "stemMap": {"stride": round(NODE_STRIDE * zoom)},
        "columns": [*BOX_COLUMNS, *HINT_COLUMNS],
        "thresholds": {"point": 0.22, "branch": 0.22, "pod": 0.48},
        "overlaps": {"point": 0.15, "branch": 0.45, "pod": 0.5},
    }


def describe(config: ModelConfig) -> dict[str, object]:
    if config.name == "plant-finder":
        return FINDER_DESCRIPTION
    if config.name not in BOX_TASKS:
        return soybean_description(Teacher.zoom if config.name == "teacher" else 1)
    task = BOX_TASKS[config.name]
    [(measure, trained)] = config.scale.items()
    shown = trained * task.enlargement
    return {
        "kind": "detector",
        "task": config.name,
        "classes": config.classes,
        "columns": BOX_COLUMNS,
        "thresholds": {label: task.thresholds.get(label, task.threshold) for label in config.classes},
        "overlaps": dict.fromkeys(config.classes, task.overlap),
        "overlapAcrossClasses": task.overlap_across_classes,
        "oneSize": task.one_size,
        "tiles": {
            measure: shown if measure == "gain" else round(shown),
            "side": 1024,
            "overlap": task.tile_overlap,
            "multiple": 32,
        },
    }


def config_of(model: onnx.ModelProto) -> ModelConfig:
    description = json.loads({each.key: each.value for each in model.metadata_props}.get("internode", "{}"))
    if "blueprint" in description:
        return ModelConfig(**description["blueprint"])
    if description.get("kind") == "plant-finder":
        return ModelConfig("plant-finder")
    for weights in model.graph.initializer:
        if weights.name == "network.stage2.0.0.weight":
            return ModelConfig("soybean", weights.dims[0])
    raise ValueError("Only a model that Internode's trainer wrote can be trained further")
