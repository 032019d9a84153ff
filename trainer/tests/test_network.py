import copy
import json

import numpy as np
import onnxruntime
import torch
from torch import nn

from trainer.export.graphs import Detector
from trainer.export.onnx_file import write_onnx
from trainer.losses.circular_smooth_label import angle_loss, circular_smooth_label
from trainer.model_config import ModelConfig
from trainer.networks.blocks import C3, CoordinateAttention, RepVggBlock, fix_norms, fold
from trainer.networks.re_yolov5 import PAPER_WIDTH, ReYolov5


def seasoned_network():
    """With batch norms that do something, as after training."""
    torch.manual_seed(0)
    network = ReYolov5(8)
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 1.0
            nn.init.uniform_(layer.weight, 0.5, 1.5)
            nn.init.uniform_(layer.bias, -0.3, 0.3)
    network(torch.rand(2, 3, 128, 320))
    return network.eval()


def test_folding_rep_vgg_changes_nothing():
    network = seasoned_network().double()
    folded = copy.deepcopy(network)
    fold(folded)
    assert not any(isinstance(layer, RepVggBlock | nn.BatchNorm2d) for layer in folded.modules())
    pixels = torch.rand(1, 3, 128, 320).double()
    before, after = network(pixels), folded(pixels)
    for old, new in zip([before.nodes, *before.boxes], [after.nodes, *after.boxes], strict=True):
        assert old.features.std() > 0.05
        torch.testing.assert_close(new.features, old.features, atol=1e-8, rtol=0)


def test_it_has_the_papers_size_backbone_and_neck():
    network = ReYolov5(PAPER_WIDTH)
    assert 7.5e6 < sum(parameter.numel() for parameter in network.parameters()) < 8.5e6
    backbone = [network.stage2, network.stage3, network.stage4, network.stage5]
    layers = [layer for stage in backbone for layer in stage.modules()]
    wide = [layer for layer in layers if isinstance(layer, nn.Conv2d) and layer.kernel_size == (3, 3)]
    assert wide == [layer.wide[0] for layer in layers if isinstance(layer, RepVggBlock)]
    for stage in (network.down4, network.down3, network.up4, network.up5):
        assert [type(layer) for layer in stage] == [C3, CoordinateAttention]


def test_coordinate_attention_gates_by_row_and_by_column():
    torch.manual_seed(0)
    features = torch.rand(1, 16, 5, 7) + 0.5
    gates = (CoordinateAttention(16)(features) / features)[0]
    assert gates.std((1, 2)).min() > 0
    assert torch.linalg.matrix_rank(gates, atol=1e-4).tolist() == [1] * 16


def test_the_angle_label_wraps_round_and_spares_squares():
    label = circular_smooth_label(torch.tensor([178.0]))[0]
    assert label[178] == 1
    assert label[1] == label[175] > 0.5
    losses = angle_loss(torch.zeros(2, 180), torch.tensor([30.0, 30.0]), torch.tensor([1.1, 4.0]))
    assert losses[0] == 0 < losses[1]


def test_the_onnx_file_describes_itself_and_matches_pytorch_at_another_size(tmp_path):
    network = seasoned_network()
    fold(network)
    for layer in (network.node_graph.parents, network.node_graph.verdicts[1]):
        nn.init.normal_(layer.weight, std=0.1)
    for kernel in network.parameters():
        kernel.data = kernel.data.half().float()  # As the file stores them.
    pixels = np.random.default_rng(0).integers(0, 256, (2, 192, 640, 3), dtype=np.uint8)
    expected = Detector(network)(torch.from_numpy(pixels))[0].detach().numpy()
    write_onnx(ModelConfig("soybean", 8), network, tmp_path / "model.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    description = json.loads(session.get_modelmeta().custom_metadata_map["internode"])
    [output] = session.run(["output"], {"pixels": pixels})
    assert description["classes"] == ["point", "branch", "pod"]
    assert output.shape == (*expected.shape[:2], len(description["columns"]))
    np.testing.assert_allclose(output[:, :5], expected[:, :5], atol=0.05)


def test_fixed_norms_compute_what_their_statistics_say_and_still_learn():
    torch.manual_seed(0)
    block, features = RepVggBlock(4, 6, 2), torch.rand(16, 4, 32, 32)
    for norm in (block.wide[1], block.narrow[1]):
        norm.momentum = 1.0
    by_the_batch = block(features)
    fix_norms(block)
    alone = block(features[:1])
    torch.testing.assert_close(alone, by_the_batch[:1], atol=0.01, rtol=0)
    alone.sum().backward()
    assert all(parameter.grad.abs().sum() > 0 for parameter in block.parameters())
