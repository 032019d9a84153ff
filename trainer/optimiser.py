"""Muon for the hidden layers and AdamW for the rest: made for runs too short for plain SGD."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn


def orthogonalised(update: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring all of a matrix's singular values near 1."""
    tall = update.shape[0] > update.shape[1]
    matrix: Tensor = update.T if tall else update
    matrix = matrix / (matrix.norm() + 1e-7)
    # The steps are gathered on the small square Gram matrix, and meet the long matrix only once.
    gram = matrix @ matrix.T
    gathered = identity = torch.eye(len(gram), device=gram.device)
    for step in range(5):
        factor = torch.addmm(3.4445 * identity - 4.775 * gram, gram, gram, alpha=2.0315)
        gathered = factor @ gathered if step else factor
        gram = factor @ gram @ factor if step < 4 else gram
    matrix = gathered @ matrix
    return matrix.T if tall else matrix


class Optimiser(nn.Module):
    """A module only so that its momenta are saved with a checkpoint."""

    RATE = 0.004
    MOMENTUM = 0.92
    DECAY = 0.06
    PRETRAINED_SHARE = 0.05
    PRETRAINED_KERNEL_SHARE = 0.2
    """Of the rate, for layers that come pretrained: under AdamW, and under Muon."""

    def __init__(self, network: nn.Module, pretrained: Iterable[nn.Parameter] = ()) -> None:
        super().__init__()
        layers = [each for each in network.modules() if isinstance(each, nn.Conv2d | nn.ConvTranspose2d | nn.Linear)]
        layers = [layer for layer in layers if layer.weight.requires_grad]
        self.kernels = [layer.weight for layer in layers if layer.bias is None and layer.weight.shape[1] > 3]
        self.momenta = nn.ParameterList(nn.Parameter(torch.zeros_like(kernel), False) for kernel in self.kernels)
        given = {id(each): each for each in pretrained}
        self.shares = [self.PRETRAINED_KERNEL_SHARE if id(each) in given else 1 for each in self.kernels]
        slow = [each for key, each in given.items() if key not in set(map(id, self.kernels))]
        apart = {id(each) for each in [*self.kernels, *slow]}
        groups = [{"params": [each for each in network.parameters() if id(each) not in apart]}, {"params": slow}]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, foreach=True)

    @torch.no_grad()
    def step(self, share_of_rate: float) -> None:
        rate = self.RATE * share_of_rate
        self.adam.param_groups[0]["lr"] = rate
        self.adam.param_groups[1]["lr"] = rate * self.PRETRAINED_SHARE
        self.adam.step()
        for kernel, momentum, share in zip(self.kernels, self.momenta, self.shares, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - self.MOMENTUM)
            update = orthogonalised(kernel.grad.lerp(momentum, self.MOMENTUM).flatten(1))
            # Scaled to the size of an Adam step, so that one rate serves both.
            kernel.mul_(1 - share * rate * self.DECAY).sub_(
                update.view(kernel.shape), alpha=share * rate * 0.2 * max(update.shape) ** 0.5
            )

    def get_extra_state(self) -> object:
        return self.adam.state_dict()

    def set_extra_state(self, state: dict[str, object]) -> None:
        self.adam.load_state_dict(state)
