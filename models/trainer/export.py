"""Writes a checkpoint as an ONNX file that describes itself, takes uint8 pixels and reduces its own output."""

import argparse
import copy
import io
import json
import math
import warnings
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import onnx
import torch
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference  # type: ignore[import-untyped]
from torch import Tensor, nn
from torch.nn import functional

from blocks import fold
from blueprint import Blueprint
from box_tasks import BOX_TASKS
from learner import Learner
from node_graph import NODE_BELIEFS, PARENT_UNIT, STEM_BIAS
from onnx_weights import read_weights
from plant_finder import FINDER_MAPS, FINDER_STRIDE, PlantFinder
from re_yolov5 import BOX_STRIDES, CLASSES, NODE_STRIDE, Maps, ReYolov5, best_peaks, centres
from soybean_lessons import INPUT_WIDTH, PLANT_LENGTH, ROOT_ROOM
from teacher import Teacher
from two_views import LONGEST_SIDE, from_two_views

BOX_COLUMNS = ["cx", "cy", "w", "h", "angleDeg", "score", "class"]
LINKS = 4
"""Of the peaks that may be a node's parent, the likeliest so many are given: each one's place and its chance."""
HINT_COLUMNS = [
    "parentX",
    "parentY",
    *NODE_BELIEFS,
    *(f"link{n}{part}" for n in range(LINKS) for part in ("X", "Y", "")),
]
BRANCH_CANDIDATES = (60, 60, 20)
POD_CANDIDATES = 400
FINDER_DESCRIPTION: dict[str, object] = {
    "kind": "plant-finder",
    "longSide": 320,
    "multiple": 32,
    "stride": FINDER_STRIDE,
    "maps": FINDER_MAPS,
}
NODE_BOX_SIDE = 0.02 * PLANT_LENGTH


def as_floats(pixels: Tensor) -> Tensor:
    return pixels.permute(0, 3, 1, 2).float() / 255


def box_rows(heat: Tensor, stride: int, count: int, read: Callable[..., Tensor], first_class: int) -> Tensor:
    """The best peaks' boxes. The heat's maps are the classes from `first_class` on."""
    logits, classes, cells = best_peaks(heat, count)
    values = read(*cells)
    facts = torch.stack([values[..., 4:].argmax(2).float(), logits.sigmoid(), classes.float() + first_class], 2)
    no_hints = torch.zeros_like(values[..., : len(HINT_COLUMNS)])
    sides = values[..., 2:4].exp() * 4 * stride
    return torch.cat([centres(cells, values[..., :2], stride), sides, facts, no_hints], 2)


class Detector(nn.Module):
    """Gives [images, candidates, columns], in input pixels, and the stem map as [images, rows, columns]."""

    def __init__(self, network: ReYolov5) -> None:
        super().__init__()
        self.network = network

    def nodes(self, maps: Maps) -> Tensor:
        peaks = self.network.node_peaks(maps)
        is_node, beliefs, parents = self.network.node_graph(peaks, maps.stems)
        scores = is_node.sigmoid() * peaks.live
        zero = torch.zeros_like(scores)
        box = torch.stack([zero + NODE_BOX_SIDE, zero + NODE_BOX_SIDE, zero, scores, zero], 2)
        step = functional.normalize(peaks.hints[..., :2], dim=2) * peaks.hints[..., 2:3].exp() * PARENT_UNIT
        chances, chosen = parents.softmax(2).topk(LINKS)
        x, y = (each.gather(1, chosen.flatten(1)).view_as(chances) for each in peaks.places.unbind(2))
        links = torch.stack([x, y, chances], 3).flatten(2)
        return torch.cat([peaks.places, box, peaks.places + step, beliefs.sigmoid(), links], 2)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        maps = network(as_floats(pixels))
        branches = [
            box_rows(level.heat, stride, count, partial(network.read_boxes, maps, index), CLASSES.index("branch"))
            for index, (level, stride, count) in enumerate(zip(maps.boxes, BOX_STRIDES, BRANCH_CANDIDATES, strict=True))
        ]
        read_pods = partial(network.read_pods, maps)
        pods = box_rows(maps.pods.heat, NODE_STRIDE, POD_CANDIDATES, read_pods, CLASSES.index("pod"))
        rows = torch.cat([self.nodes(maps), *branches, pods], 1)
        in_pixels = [name in BOX_COLUMNS[:4] or name.endswith(("X", "Y")) for name in BOX_COLUMNS + HINT_COLUMNS]
        gains = torch.tensor([network.zoom if each else 1.0 for each in in_pixels])
        return rows * gains, (maps.stems[:, 0] + STEM_BIAS).sigmoid()


class Finder(nn.Module):
    """Gives [images, maps, rows, columns]."""

    def __init__(self, network: PlantFinder) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.network(as_floats(pixels))
        return torch.cat([(maps[:, :2] - 3).sigmoid(), maps[:, 2:].sigmoid()], 1)


class Boxes(nn.Module):
    def __init__(self, network: nn.Module, blueprint: Blueprint) -> None:
        super().__init__()
        self.network = network
        self.twice = BOX_TASKS[blueprint.name].two_views and blueprint.scale.get("longSide", math.inf) <= LONGEST_SIDE

    def forward(self, pixels: Tensor) -> Tensor:
        return from_two_views(self.network, as_floats(pixels)) if self.twice else self.network(as_floats(pixels))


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
        "thresholds": {"point": 0.3, "branch": 0.22, "pod": 0.33},
        "overlaps": {"point": 0.15, "branch": 0.45, "pod": 0.5},
    }


def describe(blueprint: Blueprint) -> dict[str, object]:
    if blueprint.name == "plant-finder":
        return FINDER_DESCRIPTION
    if blueprint.name not in BOX_TASKS:
        return soybean_description(Teacher.zoom if blueprint.name == "teacher" else 1)
    task = BOX_TASKS[blueprint.name]
    [(measure, trained)] = blueprint.scale.items()
    shown = trained * task.enlargement
    return {
        "kind": "detector",
        "task": blueprint.name,
        "classes": blueprint.classes,
        "columns": BOX_COLUMNS,
        "thresholds": {label: task.thresholds.get(label, task.threshold) for label in blueprint.classes},
        "overlaps": dict.fromkeys(blueprint.classes, task.overlap),
        "overlapAcrossClasses": task.overlap_across_classes,
        "tiles": {
            measure: shown if measure == "gain" else round(shown),
            "side": 1024,
            "overlap": task.tile_overlap,
            "multiple": 32,
        },
    }


def blueprint_of(model: onnx.ModelProto) -> Blueprint:
    description = json.loads({each.key: each.value for each in model.metadata_props}.get("internode", "{}"))
    if "blueprint" in description:
        return Blueprint(**description["blueprint"])
    if description.get("kind") == "plant-finder":
        return Blueprint("plant-finder")
    for weights in model.graph.initializer:
        if weights.name == "network.stage2.0.0.weight":
            return Blueprint("soybean", weights.dims[0])
    raise ValueError("Only a model that Internode's trainer wrote can be trained further")


def halve(model: onnx.ModelProto) -> None:
    """Stores the kernels in 16 bits. The runtime widens them once, as it loads the file."""
    for kernel in model.graph.initializer:
        if len(kernel.dims) > 1 and kernel.data_type == onnx.TensorProto.FLOAT:
            name, stored = kernel.name, f"{kernel.name}.half"
            kernel.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(kernel).astype("float16"), stored))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT))


def write_graph(graph: nn.Module, description: dict[str, object], out: Path) -> None:
    written, zoom = io.BytesIO(), graph.network.zoom if isinstance(graph, Detector) else 1
    # The tracer warns of each test of a shape. Ours are of a box's number of values, which never changes.
    warnings.simplefilter("ignore", torch.jit.TracerWarning)  # type: ignore[attr-defined]
    # The newer exporter would need onnxscript too.
    warnings.filterwarnings("ignore", "You are using the legacy TorchScript-based ONNX export")
    torch.onnx.export(
        graph.eval(),
        (torch.zeros(1, *(round(side * zoom) for side in (128, INPUT_WIDTH)), 3, dtype=torch.uint8),),
        written,  # type: ignore[arg-type]
        input_names=["pixels"],
        output_names=["output", "stems"] if isinstance(graph, Detector) else ["output"],
        dynamic_axes={"pixels": {0: "images", 1: "height", 2: "width"}},
        opset_version=17,
        dynamo=False,
        do_constant_folding=False,  # Weights keep their names, which fine-tuning finds them by.
    )
    model = onnx.load_from_string(written.getvalue())
    if not isinstance(graph, Finder):
        halve(model)
    if isinstance(graph, Detector) and not isinstance(graph.network, Teacher):
        # Told which sizes are the same, the runtime plans its memory in a fraction of the time, at every start.
        model = SymbolicShapeInference.infer_shapes(model, auto_merge=True)
    onnx.helper.set_model_props(model, {"internode": json.dumps({"contract": 1, **description})})
    unfinished = out.with_suffix(".part")
    unfinished.write_bytes(model.SerializeToString())
    unfinished.replace(out)


def write_onnx(
    blueprint: Blueprint,
    network: nn.Module,
    out: Path,
    mean_with: Path | None = None,
    more: dict[str, object] | None = None,
) -> None:
    network = copy.deepcopy(network).cpu().eval()
    fold(network)
    if mean_with:
        earlier = read_weights(onnx.load(mean_with))
        for name, parameter in network.named_parameters():
            parameter.data.lerp_(earlier[name], 0.5)
    graph: nn.Module
    if isinstance(network, ReYolov5):
        graph = Detector(network)
    else:
        graph = Finder(network) if isinstance(network, PlantFinder) else Boxes(network, blueprint)
    write_graph(graph, {**describe(blueprint), "blueprint": asdict(blueprint), **(more or {})}, out)


def export(checkpoint: Path, out: Path, mean_with: Path | None = None) -> None:
    learner = Learner.load(checkpoint)
    task = BOX_TASKS.get(learner.blueprint.name)
    more: dict[str, object] = {"closer": task.closer} if task and task.closer else {}
    write_onnx(learner.blueprint, learner.average.module, out, mean_with, more)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--mean-with", type=Path, help="an earlier export of this round, to average the weights with")
    export(**vars(parser.parse_args()))
