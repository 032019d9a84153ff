import torch
from torch import nn

from trainer.networks.resnet import ResNet50
from trainer.networks.taught_head import BOX_VALUES, HIDDEN, gradients, output_gradient, run_head
from trainer.pretrained import narrow_resnet
from trainer.pretrained.hub import normalised


def test_the_taught_heads_written_gradients_are_autograds():
    torch.manual_seed(0)
    shapes = [(10, HIDDEN), (9 * HIDDEN, HIDDEN), (9 * HIDDEN, HIDDEN), (HIDDEN, BOX_VALUES + 2)]
    layers = [(torch.randn(inputs + 1, outputs) / inputs**0.5).requires_grad_() for inputs, outputs in shapes]
    cells, targets = torch.randn(2, 6, 7, 10), torch.rand(2, 6, 7, BOX_VALUES + 3)
    output = run_head(cells, layers)[1][-1]
    expected = torch.autograd.grad(output, layers, output_gradient(output.detach(), targets))
    for ours, theirs in zip(gradients(cells, targets, layers), expected, strict=True):
        assert torch.allclose(ours, theirs, atol=1e-3)


def test_a_pruned_resnet_keeps_most_of_what_the_wide_one_sees(monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setattr(narrow_resnet, "PAPER_WIDTH", 16)
    wide, narrow = ResNet50(16, stages=1).eval(), ResNet50(8, stages=1)
    weights = {narrow_resnet.timm_name(name): value for name, value in wide.state_dict().items()}
    pictures = nn.functional.interpolate(torch.rand(64, 3, 4, 4), scale_factor=16.0, mode="bilinear")

    @torch.no_grad()
    def unexplained():
        ours, theirs = (
            narrow_resnet.rows_of(each[0]) for each in (narrow.eval()(pictures), wide(normalised(pictures)))
        )
        ours, theirs = ours - ours.mean(0), theirs - theirs.mean(0)
        missed = ours @ torch.linalg.pinv(ours) @ theirs - theirs
        return missed.square().sum() / theirs.square().sum()

    before = unexplained()
    narrow_resnet.start_narrow(narrow, weights, pictures)
    assert unexplained() < before / 2
