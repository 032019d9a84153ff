"""One network in training: its optimiser, the running average of its weights, and its checkpoint."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from trainer.box_tasks import BOX_TASKS
from trainer.data.box_batches import box_batches
from trainer.data.box_photos import read_photos
from trainer.data.finder_batches import finder_batches
from trainer.data.samples import read_samples
from trainer.data.soybean_batches import BATCH, MIX, TEACHER_BATCH, TEACHER_MIX, TUNING_MIX, soybean_batches
from trainer.export.weights import calibrate, load_weights
from trainer.losses.distillation import dino_loss
from trainer.losses.plant_finder import finder_losses
from trainer.losses.soybean import soybean_losses
from trainer.model_config import ModelConfig
from trainer.networks.blocks import fix_norms
from trainer.networks.box_detector import BoxDetector, outputs_of
from trainer.networks.re_yolov5 import ReYolov5
from trainer.networks.resnet import ResNet50
from trainer.networks.teacher import Teacher
from trainer.optimiser import Optimiser
from trainer.pretrained.dino import Dino
from trainer.pretrained.hub import RESNET, fetch_weights
from trainer.pretrained.narrow_resnet import start_narrow

Losses = dict[str, Tensor]
WARM_UP_STEPS = 60
COOL_DOWN_SHARE = 0.5
PRUNING_PICTURES = 160


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")


def lr_schedule(step: int, done: float) -> float:
    """Level until the cool-down, so that a run can be lengthened until then at no cost."""
    return min((step + 1) / WARM_UP_STEPS, 1, 0.02 + (1 - done) / COOL_DOWN_SHARE)


def load_backbone(network: nn.Module, file: Path) -> None:
    """Matched by order and shape, not by name, so that torchvision's ResNet-50 fits. Further layers are ignored."""
    if not isinstance(network, BoxDetector):
        raise ValueError("Only the box detectors take a backbone file")
    given = [each for each in torch.load(file, map_location="cpu", weights_only=True).values() if each.dim()]
    wanted = [each for each in network.backbone.state_dict().values() if each.dim()]
    if [each.shape for each in given[: len(wanted)]] != [each.shape for each in wanted]:
        raise ValueError(f"{file.name} does not hold this network's backbone at this width")
    for ours, theirs in zip(wanted, given, strict=False):
        ours.copy_(theirs)


class Trainer(nn.Module):
    def __init__(self, config: ModelConfig, backbone: Path | None = None, network: nn.Module | None = None) -> None:
        super().__init__()
        torch.manual_seed(0)
        torch.set_flush_denormal(True)  # They arise as weights decay, and slow a processor several times over.
        self.config, self.step, self.seconds = config, 0, 0.0
        self.network: nn.Module = (network or config.build()).to(best_device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
        if backbone:
            load_backbone(self.network, backbone)
        pretrained = self.pretrained_layers()
        if isinstance(pretrained, ResNet50):
            # The finest layers cost the most to train, and have the least to learn.
            nn.ModuleList([pretrained.stem, pretrained.stages[0]]).requires_grad_(False)
        self.average = AveragedModel(self.network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)  # type: ignore[no-untyped-call]
        self.optimiser = Optimiser(self.network, pretrained.parameters())

    def pretrained_layers(self) -> nn.Module:
        if isinstance(self.network, Teacher):
            return self.network.pretrained
        return self.network.get_submodule("backbone") if self.config.pretrained else nn.Module()

    def start_pretrained(self, folder: Path) -> None:
        if isinstance(self.network, Teacher):
            self.network.load_pretrained()
        elif self.config.pretrained:
            batches = box_batches(np.random.default_rng(0), read_photos(folder), self.config, best_device(), False)
            side = BOX_TASKS[self.config.name].crops[0][0]
            pictures = (each for pixels, _ in batches for each in pixels[..., :side, :side])
            start_narrow(
                self.pretrained_layers(), fetch_weights(RESNET), torch.stack(list(islice(pictures, PRUNING_PICTURES)))
            )

    def start_from(self, weights: dict[str, Tensor], folder: Path) -> None:
        load_weights(self.network, weights)
        calibrate(self.network, self.batch_losses(folder, tuning=True))
        self.average.module.load_state_dict(self.network.state_dict())

    def afresh(self) -> "Trainer":
        """At step 0, with what this one has learned."""
        trainer = Trainer(self.config)
        for network in (trainer.network, trainer.average.module):
            network.load_state_dict(self.average.module.state_dict())
        return trainer

    def batch_losses(self, folder: Path, tuning: bool = False, teacher: Dino | None = None) -> Iterator[Losses]:
        """Runs the network on one batch after another."""
        rng, network, device = np.random.default_rng(self.step), self.network, best_device()
        if isinstance(network, BoxDetector):
            for pixels, truth in box_batches(rng, read_photos(folder), self.config, device, tuning):
                with outputs_of(network.get_submodule(network.MIDDLE)) as features:
                    losses = network.losses(pixels, truth)
                yield losses | ({"taught": dino_loss(teacher, pixels, features[0])} if teacher else {})
        elif isinstance(network, ReYolov5):
            usual = TUNING_MIX if tuning else MIX, BATCH
            mix, size = (TEACHER_MIX, TEACHER_BATCH) if isinstance(network, Teacher) else usual
            for pixels, examples in soybean_batches(rng, read_samples(folder), mix, size, device, network.zoom):
                yield soybean_losses(network, network(pixels), examples)
        else:
            for pixels, targets in finder_batches(rng, read_samples(folder), device, tuning):
                yield finder_losses(network(pixels), targets)

    def train_step(self, batch_losses: Iterator[Losses], share_of_rate: float) -> dict[str, float]:
        fix_norms(self.pretrained_layers())
        losses = next(batch_losses)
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
        torch.save({"blueprint": asdict(self.config), "state": self.state_dict(), **progress}, unfinished)
        unfinished.replace(checkpoint)

    @staticmethod
    def load(checkpoint: Path) -> "Trainer":
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        trainer = Trainer(ModelConfig(**saved["blueprint"]))
        trainer.load_state_dict(saved["state"])
        trainer.step, trainer.seconds = saved["step"], saved["seconds"]
        return trainer
