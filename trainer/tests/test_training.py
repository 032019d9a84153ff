from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch

from trainer.benchmarks.ablation import ablate
from trainer.data.samples import read_samples
from trainer.data.soybean_batches import make_example, plan_window
from trainer.data.warp import cut_window, read_picture
from trainer.losses.soybean import soybean_losses
from trainer.networks.box_detector import Truth
from trainer.networks.re_yolov5 import ReYolov5
from trainer.planning import plan
from trainer.train import train
from trainer.training import Trainer


@pytest.mark.parametrize("seed", range(5))
def test_labels_follow_their_pixels_through_the_warp(training_set, seed):
    rng = np.random.default_rng(seed)
    [sample] = read_samples(training_set)["close"]
    window = replace(plan_window(rng, sample)[0], height=320, bend=14)
    cut = cut_window(rng, sample, read_picture(sample.file), window)
    for node in np.concatenate(cut.plants[0]):
        assert cut.pixels[1, int(node.imag), int(node.real)] > 0.9


@pytest.mark.parametrize(("unlabelled", "silent"), [("pods", ("pod",)), ("plants", ("node", "stem", "branch"))])
def test_a_class_that_was_not_labelled_teaches_nothing(training_set, unlabelled, silent):
    rng = np.random.default_rng(0)
    [sample] = read_samples(training_set)["close"]
    example = make_example(
        rng, replace(sample, **{unlabelled: None}), replace(plan_window(rng, sample)[0], height=192), []
    )
    torch.manual_seed(0)
    network = ReYolov5(4)
    losses = soybean_losses(network, network(example.pixels[None]), [example])
    assert {name: loss.item() > 0 for name, loss in losses.items()} == {
        name: not name.startswith((*silent, "features")) for name in losses
    }


@pytest.mark.parametrize("name", ["soybean", "plant-finder"])
def test_training_goes_on_from_its_checkpoint(training_set, name):
    checkpoint = training_set / "checkpoint.pt"
    train(name, training_set, checkpoint, 2, 4)
    first = torch.load(checkpoint)
    train(name, training_set, checkpoint, 3, 4)
    second = torch.load(checkpoint)
    assert (first["step"], second["step"]) == (2, 3)
    assert second["state"]["average.n_averaged"] == 3
    assert second["state"]["optimiser._extra_state"]["state"][0]["step"] == 3
    weights = next(key for key in first["state"] if key.startswith("network") and key.endswith("weight"))
    assert 0 < (second["state"][weights] - first["state"][weights]).abs().max() < 1e-3


def test_a_second_round_starts_from_the_first_and_leaves_its_statistics(training_set):
    first, second = training_set / "first.pt", training_set / "second.pt"
    train("soybean", training_set, first, 1, 4)
    train("soybean", training_set, second, 1, after=first)
    before, after = (
        Trainer.load(first).average.module.stage2[0].wide,
        Trainer.load(second).network.stage2[0].wide,
    )
    assert torch.equal(after[1].running_mean, before[1].running_mean)
    assert 0 < (after[0].weight - before[0].weight).abs().max() < 1e-3


@pytest.mark.parametrize("part", ["csl", "repvgg"])
def test_a_network_with_fewer_parts_has_none_of_the_rest(training_set, part):
    ablate(part, training_set, training_set / "model.onnx", 1)
    names = " ".join(each.name for each in onnx.load(training_set / "model.onnx").graph.initializer)
    assert ("row_gate" in names, "node_" in names) == (part == "repvgg", False)


@pytest.mark.parametrize("name", ["tassel", "tray", "field", "custom"])
def test_a_box_detector_learns_where_a_box_is_and_what(name, box_set):
    config = plan(name, box_set(angle_deg=25), 4)
    trainer = Trainer(config)
    pixels = torch.zeros(1, 3, 64, 64)
    pixels[..., 14:34, 20:56] = 1
    box = [38.0, 24, 36, 20, 160 if config.rotated else 0]
    truth = Truth(torch.tensor([[box]]), torch.tensor([[1]]), None)
    for step in range(80):
        trainer.train_step(iter([trainer.network.losses(pixels, truth)]), 3 * (1 - step / 80))
    candidates = trainer.network(pixels)[0]
    *found, _, label = candidates[candidates[:, 5].argmax()].tolist()
    assert (found, label) == (pytest.approx(box, abs=4), 1)
