"""Starts a network from an exported ONNX file, whose batch norms were folded into its convolutions."""

import itertools
from collections.abc import Iterator

import onnx
import torch
from torch import Tensor, nn

from trainer.networks.blocks import RepVggBlock, is_conv_norm

KERNEL_SIZE = 0.06
"""The root mean square of a trained kernel. Under a batch norm it only sets how far a step of the optimiser goes."""
CALIBRATION_BATCHES = 4


def read_weights(model: onnx.ModelProto) -> dict[str, Tensor]:
    """By their names in the folded network."""
    weights = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float() for each in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type in ("Cast", "Identity") and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
        elif node.op_type == "Conv" and node.input[1].startswith("onnx::"):
            # Folded by PyTorch's exporter, which keeps only the node's name: /a/a.0/b/Conv is the layer a.0.b.
            scopes = node.name.split("/")[1:]
            layer = ".".join(scope for scope, inner in itertools.pairwise(scopes) if not inner.startswith(f"{scope}."))
            weights |= {f"{layer}.weight": weights[node.input[1]], f"{layer}.bias": weights[node.input[2]]}
    return {name.removeprefix("network."): value for name, value in weights.items()}


def unfold(pair: nn.Module, weight: Tensor, bias: Tensor) -> None:
    conv, norm = pair.children()
    assert isinstance(conv.weight, Tensor) and isinstance(norm, nn.BatchNorm2d)
    within = (0, 2, 3) if isinstance(conv, nn.ConvTranspose2d) else (1, 2, 3)
    gains = weight.square().mean(within, keepdim=True).sqrt().clamp(min=1e-8) / KERNEL_SIZE
    conv.weight.copy_(weight / gains)
    norm.weight.copy_(gains.flatten() * (1 + norm.eps) ** 0.5)
    norm.bias.copy_(bias)


@torch.no_grad()
def load_weights(network: nn.Module, weights: dict[str, Tensor]) -> None:
    """Into a fresh network. Layers that the file lacks stay fresh, as do the outputs for classes that are new."""
    done: tuple[str, ...] = ()
    for name, layer in network.named_modules():
        if name.startswith(done):
            continue
        if (isinstance(layer, RepVggBlock) or is_conv_norm(layer)) and f"{name}.0.weight" in weights:
            pair = layer.wide if isinstance(layer, RepVggBlock) else layer
            unfold(pair, weights[f"{name}.0.weight"], weights[f"{name}.0.bias"])
            if isinstance(layer, RepVggBlock):
                layer.narrow.get_parameter("1.weight").zero_()
            done += (f"{name}.",)
            continue
        for key, parameter in layer.named_parameters(name, recurse=False):
            if key in weights:
                parameter[: len(weights[key])] = weights[key][: len(parameter)]


@torch.no_grad()
def calibrate(network: nn.Module, batch_losses: Iterator[object]) -> None:
    """Gives each batch norm the statistics of its input, and the gain and shift that leave its output as it was."""
    seen: dict[nn.Module, list[Tensor]] = {each: [] for each in network.modules() if isinstance(each, nn.BatchNorm2d)}

    def note(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[norm].append(torch.stack(torch.var_mean(inputs[0].float(), (0, 2, 3))))

    hooks = [norm.register_forward_pre_hook(note) for norm in seen]
    for each in seen:
        each.eval()
    for _ in range(CALIBRATION_BATCHES):
        next(batch_losses)
    network.train()
    for hook, (norm, batches) in zip(hooks, seen.items(), strict=True):
        hook.remove()
        assert isinstance(norm, nn.BatchNorm2d)
        variance, mean = torch.stack(batches).mean(0)
        gain = norm.weight / (1 + norm.eps) ** 0.5
        norm.bias.add_(gain * mean)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.running_mean, norm.running_var = mean.clone(), variance.clone()
