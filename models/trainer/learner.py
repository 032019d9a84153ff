"""One network as it learns: its optimiser, the running average of its weights, and its checkpoint."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from blueprint import Blueprint
from box_detector import BoxDetector
from box_lessons import box_lessons
from box_photos import read_photos
from finder_lessons import finder_lessons
from onnx_weights import calibrate, load_weights
from optimiser import Optimiser
from plant_finder import PlantFinder
from re_yolov5 import ReYolov5
from samples import read_samples
from soybean_lessons import soybean_lessons
from teacher import Teacher

Lessons = Iterator[dict[str, Tensor]]
"""Each batch's losses."""
WARM_UP_STEPS = 60
COOL_DOWN_SHARE = 0.5


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")


def pace(step: int, done: float) -> float:
    """Level until the cool-down, so that a run can be lengthened until then at no cost."""
    return min((step + 1) / WARM_UP_STEPS, 1, 0.02 + (1 - done) / COOL_DOWN_SHARE)


def load_backbone(network: nn.Module, file: Path) -> None:
    """Matched by order and shape, not by name, so that torchvision's ResNet-50 fits. Further layers are ignored."""
    if isinstance(network, Teacher):
        return network.load_pretrained(file)
    if not isinstance(network, BoxDetector):
        raise ValueError("Only the box detectors take a backbone file")
    given = [each for each in torch.load(file, map_location="cpu", weights_only=True).values() if each.dim()]
    wanted = [each for each in network.backbone.state_dict().values() if each.dim()]
    if [each.shape for each in given[: len(wanted)]] != [each.shape for each in wanted]:
        raise ValueError(f"{file.name} does not hold this network's backbone at this width")
    for ours, theirs in zip(wanted, given, strict=False):
        ours.copy_(theirs)


class Learner(nn.Module):
    def __init__(self, blueprint: Blueprint, backbone: Path | None = None, network: nn.Module | None = None) -> None:
        super().__init__()
        torch.manual_seed(0)
        torch.set_flush_denormal(True)  # They arise as weights decay, and slow a processor several times over.
        self.blueprint, self.step, self.seconds = blueprint, 0, 0.0
        self.network: nn.Module = (network or blueprint.build()).to(best_device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
        if backbone:
            load_backbone(self.network, backbone)
        self.average = AveragedModel(self.network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)  # type: ignore[no-untyped-call]
        pretrained = self.network.pretrained.parameters() if isinstance(self.network, Teacher) else ()
        self.optimiser = Optimiser(self.network, pretrained)

    def start_from(self, weights: dict[str, Tensor], folder: Path) -> None:
        load_weights(self.network, weights)
        calibrate(self.network, self.lessons(folder, tuning=True))
        self.average.module.load_state_dict(self.network.state_dict())

    def afresh(self) -> "Learner":
        """At step 0, with what this one has learned."""
        learner = Learner(self.blueprint)
        for network in (learner.network, learner.average.module):
            network.load_state_dict(self.average.module.state_dict())
        return learner

    def lessons(self, folder: Path, tuning: bool = False) -> Lessons:
        rng, network, device = np.random.default_rng(self.step), self.network, best_device()
        if isinstance(network, BoxDetector):
            return box_lessons(rng, read_photos(folder), self.blueprint, network, device, tuning)
        if isinstance(network, ReYolov5):
            return soybean_lessons(rng, read_samples(folder), network, device, tuning)
        assert isinstance(network, PlantFinder)
        return finder_lessons(rng, read_samples(folder), network, device, tuning)

    def learn(self, lessons: Lessons, share_of_rate: float) -> dict[str, float]:
        losses = next(lessons)
        self.network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 10.0, error_if_nonfinite=True)
        self.optimiser.step(share_of_rate)
        self.average.update_parameters(self.network)
        self.step += 1
        return {key: loss.item() for key, loss in losses.items()}

    def save(self, checkpoint: Path) -> None:
        unfinished = checkpoint.with_suffix(".part")
        progress = {"step": self.step, "seconds": self.seconds}
        torch.save({"blueprint": asdict(self.blueprint), "state": self.state_dict(), **progress}, unfinished)
        unfinished.replace(checkpoint)

    @staticmethod
    def load(checkpoint: Path) -> "Learner":
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        learner = Learner(Blueprint(**saved["blueprint"]))
        learner.load_state_dict(saved["state"])
        learner.step, learner.seconds = saved["step"], saved["seconds"]
        return learner
