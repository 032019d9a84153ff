import json
import math

import numpy as np
import onnxruntime
import pytest
import torch
from torch import nn

from trainer.box_tasks import BOX_TASKS
from trainer.export.graphs import Boxes
from trainer.export.onnx_file import write_onnx
from trainer.model_config import ModelConfig
from trainer.networks.anchors import cluster_anchors
from trainer.networks.blocks import C3
from trainer.networks.centernet import focal_loss, with_coordinates
from trainer.networks.d_yolov3 import DenseBlock, box_weights
from trainer.networks.faster_rcnn import BINS, pool_regions
from trainer.networks.resnet import ResNet50
from trainer.networks.two_views import from_two_views
from trainer.networks.yolov5_smix import BiFpn, C2f, Fusion, WiseIou
from trainer.training import load_backbone


def config(name, width=None):
    task = BOX_TASKS[name]
    anchors = [[10.0 * size, 12.0 * size] for size in range(1, task.anchors + 1)]
    return ModelConfig(name, width or task.paper_width, ["a", "b"], anchors, name == "custom", {"longSide": 448})


def count(network):
    return sum(parameter.numel() for parameter in network.parameters())


def layers(network, kind):
    return [layer for layer in network.modules() if isinstance(layer, kind)]


def test_centernet_is_resnet_50_without_its_last_stage_and_gives_heat_at_stride_4():
    network = config("tassel").build()
    assert count(network.backbone) == 8_543_296
    assert 40e6 < 4 * count(network) < 50e6  # The paper's file is 45 MB.
    pixels = torch.rand(2, 3, 64, 96)
    assert network.backbone(pixels)[-1].shape == (2, 1024, 4, 6)
    assert network.maps(pixels)[0].shape == (2, 2, 16, 24)
    middle, last = layers(network, nn.ConvTranspose2d)
    assert last.in_channels == middle.out_channels + 2


def test_coordconv_adds_each_cells_x_and_y():
    x, y = with_coordinates(torch.zeros(1, 3, 2, 4))[0, 3:]
    assert x.tolist() == [[-0.5, 0, 0.5, 1]] * 2
    assert y.tolist() == [[0] * 4, [1] * 4]


def test_the_focal_loss_forgives_a_peak_beside_a_centre():
    beside, far = (focal_loss(torch.zeros(1), torch.tensor([heat])) for heat in (0.5, 0.0))
    assert beside / far == pytest.approx(0.5**4)


def test_d_yolov3_has_six_dense_blocks_four_downsamplings_and_two_heads():
    network = config("tray").build()
    assert [len(layers(stage, DenseBlock)) for stage in network.backbone] == [1, 1, 2, 2]
    assert sum(conv.stride == (2, 2) for conv in layers(network, nn.Conv2d)) == 4
    assert network.guess(torch.rand(2, 3, 64, 64)).anchors[:, 4].unique().tolist() == [8, 16]


def test_each_dense_layer_sees_all_earlier_ones():
    block, features = DenseBlock(5, 4, 3), torch.rand(2, 5, 4, 4)
    assert [layers(layer, nn.Conv2d)[0].in_channels for layer in block.layers] == [5, 9, 13]
    assert torch.equal(block(features)[:, :5], features)


def test_d_yolov3_weights_small_boxes_more():
    weights = box_weights(torch.tensor([[0, 0, 10.0, 10], [0, 0, 100, 100]]), 100 * 100)
    assert weights.tolist() == pytest.approx([1.7 * 1.99, 1.7])


def test_anchors_are_the_clusters_of_the_labels():
    sizes = np.array([[10, 12], [60, 20], [30, 90]])
    sides = np.repeat(sizes, 50, 0) * np.random.default_rng(0).uniform(0.9, 1.1, (150, 2))
    np.testing.assert_allclose(cluster_anchors(sides, 3), sizes, rtol=0.03)


def test_faster_rcnn_has_resnet_50_and_dropout_between_two_connected_layers():
    network = config("field").build()
    assert count(network.backbone) == 23_508_032
    first, dropout, second = layers(network.connected, nn.Linear | nn.Dropout)
    assert (first.out_features, dropout.p, second.out_features) == (1024, 0.5, 1024)


def test_a_region_is_pooled_from_where_it_lies():
    rows, columns = torch.meshgrid(torch.arange(8.0), torch.arange(12.0), indexing="ij")
    centres = (torch.stack([columns, rows])[None] + 0.5) * 8
    x, y = pool_regions(centres, torch.tensor([[[60.0, 30, 30, 20]]]), 8).reshape(2, BINS, BINS)
    assert (x.mean(), y.mean()) == pytest.approx((60, 30))
    assert (x[0, -1] - x[0, 0]) / (y[-1, 0] - y[0, 0]) == pytest.approx(1.5)


def test_a_backbone_file_is_taken_in_order_or_refused(tmp_path):
    given = ResNet50(4)
    torch.save({f"layer{index}": each for index, each in enumerate(given.state_dict().values())}, tmp_path / "b.pt")
    network = config("tassel", 4).build()
    load_backbone(network, tmp_path / "b.pt")
    pixels = torch.rand(2, 3, 64, 64)
    assert torch.equal(network.backbone(pixels)[2], given(pixels)[2])
    with pytest.raises(ValueError, match="does not hold"):
        load_backbone(config("tassel", 8).build(), tmp_path / "b.pt")


def test_smix_has_c2f_in_place_of_c3_and_a_repeated_bifpn():
    network = config("strawberry").build()
    assert (len(layers(network.backbone, C2f)), layers(network, C3)) == (4, [])
    assert [[len(node.weights) for node in layers(neck, Fusion)] for neck in layers(network, BiFpn)] == [
        [2, 2, 3, 2]
    ] * 2


def test_fusion_is_a_mean_with_weights_that_cannot_be_negative():
    fusion = Fusion(3, 1)
    fusion.weights.data = torch.tensor([1.0, 3, -2])
    assert fusion.mean((torch.tensor(4.0), torch.tensor(8.0), torch.tensor(99.0))).item() == pytest.approx(7, 1e-3)


def test_wise_iou_follows_its_formula_and_spares_the_best_and_the_worst_boxes():
    loss, truth = WiseIou().eval(), torch.tensor([[0.0, 0, 10, 10]])
    box = torch.tensor([[5.0, 0, 10, 10]])
    loss.usual_miss.fill_(2 / 9)  # The miss is then delta times the usual, where the focus is 1.
    assert loss(box, truth).item() == pytest.approx(2 / 3 * math.exp(25 / (15**2 + 10**2)))
    loss.usual_miss.fill_(0.15)
    misses = torch.tensor([0.03, 0.25, 0.9])
    focus = loss(torch.tensor([[0, 0, 10 * (1 - miss), 10] for miss in misses]), truth) / misses
    assert focus[0] < focus[1] > focus[2]


def test_two_views_meet_half_way_and_doubt_what_only_one_sees():
    upright = [[20.0, 10, 20, 10, 0, 0.8, 1], [50, 20, 8, 8, 0, 0.8, 0]]
    turned = [[64.0 - 22, 32 - 10, 20, 10, 0, 0.8, 1], [5, 5, 8, 8, 0, 0.2, 0]]
    [rows] = from_two_views(lambda _: torch.tensor([upright, turned]), torch.zeros(1, 3, 32, 64)).tolist()
    assert rows[0] == pytest.approx([20.9, 10, 20, 10, 0, 0.8, 1])
    assert rows[1] == pytest.approx([50, 20, 8, 8, 0, 0.4, 0])


@pytest.mark.parametrize("name", BOX_TASKS)
def test_the_onnx_file_matches_pytorch_at_any_size(name, tmp_path):
    torch.manual_seed(0)
    network = config(name, 4).build()
    for norm in layers(network, nn.BatchNorm2d):
        norm.momentum = 1.0
    network(torch.rand(2, 3, 128, 128))
    write_onnx(config(name, 4), network, tmp_path / "model.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    description = json.loads(session.get_modelmeta().custom_metadata_map["internode"])
    assert (description["task"], description["classes"]) == (name, ["a", "b"])
    assert description["tiles"]["longSide"] == round(448 * BOX_TASKS[name].enlargement)
    assert session.run(None, {"pixels": np.zeros((1, 32, 32, 3), np.uint8)})[0].shape[1] > 0
    pixels = np.random.default_rng(0).integers(0, 256, (2, 96, 160, 3), dtype=np.uint8)
    expected = Boxes(network.eval(), config(name))(torch.from_numpy(pixels))[0].detach().numpy()
    output, features = session.run(None, {"pixels": pixels})
    assert (output.shape, features.shape) == (expected.shape, (2, 6, 10, 64))
    # Weights are stored in 16 bits, so near ties change places.
    distances = np.abs(output[:, :, None, :4] - expected[:, None, :, :4]).max(3).min(2)
    assert np.mean(distances < 0.5) > 0.8
    assert np.mean(np.abs(np.sort(output[..., 5]) - np.sort(expected[..., 5])) < 0.03) > 0.97
