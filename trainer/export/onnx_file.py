"""Writes a network as an ONNX file that describes itself."""

import copy
import io
import json
import warnings
from dataclasses import asdict
from pathlib import Path

import onnx
import torch
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference  # type: ignore[import-untyped]
from torch import Tensor, nn

from trainer.data.soybean_batches import INPUT_WIDTH
from trainer.export.description import describe
from trainer.export.graphs import Boxes, Detector, Finder
from trainer.model_config import ModelConfig
from trainer.networks.blocks import fold
from trainer.networks.box_detector import BoxDetector
from trainer.networks.plant_finder import PlantFinder
from trainer.networks.re_yolov5 import ReYolov5
from trainer.networks.teacher import Teacher

OUTPUTS = {Detector: ["output", "stems", "features"], Boxes: ["output", "features"]}


def halve(model: onnx.ModelProto) -> None:
    """Stores the kernels in 16 bits. The runtime widens them once, as it loads the file."""
    for kernel in model.graph.initializer:
        if len(kernel.dims) > 1 and kernel.data_type == onnx.TensorProto.FLOAT:
            name, stored = kernel.name, f"{kernel.name}.half"
            kernel.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(kernel).astype("float16"), stored))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT))


def traced(
    graph: nn.Module, inputs: dict[str, Tensor], outputs: list[str], free: dict[str, list[int]]
) -> onnx.ModelProto:
    """`free` has the axes of each input that may be of any length."""
    written = io.BytesIO()
    # The tracer warns of each test of a shape. Ours are of a box's number of values, which never changes.
    warnings.simplefilter("ignore", torch.jit.TracerWarning)  # type: ignore[attr-defined]
    # The newer exporter would need onnxscript too.
    warnings.filterwarnings("ignore", "You are using the legacy TorchScript-based ONNX export")
    torch.onnx.export(
        graph.eval(),
        tuple(inputs.values()),
        written,  # type: ignore[arg-type]
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: {axis: f"{name}{axis}" for axis in axes} for name, axes in free.items()},
        opset_version=17,
        dynamo=False,
        do_constant_folding=False,  # Weights keep their names, which fine-tuning finds them by.
    )
    return onnx.load_from_string(written.getvalue())


def write_graph(graph: nn.Module, description: dict[str, object], out: Path) -> None:
    zoom = graph.network.zoom if isinstance(graph, Detector) else 1
    pixels = torch.zeros(1, *(round(side * zoom) for side in (128, INPUT_WIDTH)), 3, dtype=torch.uint8)
    model = traced(graph, {"pixels": pixels}, OUTPUTS.get(type(graph), ["output"]), {"pixels": [0, 1, 2]})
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
    config: ModelConfig,
    network: nn.Module,
    out: Path,
) -> None:
    network = copy.deepcopy(network).cpu().eval()
    fold(network)
    graph: nn.Module
    if isinstance(network, ReYolov5):
        graph = Detector(network)
    elif isinstance(network, PlantFinder):
        graph = Finder(network)
    else:
        assert isinstance(network, BoxDetector)
        graph = Boxes(network, config)
    write_graph(graph, {**describe(config), "blueprint": asdict(config)}, out)
