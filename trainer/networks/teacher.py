"""Re-YOLOv5's neck and heads on a pretrained backbone, at a higher resolution. It is too slow to ship."""

from torch import Tensor, nn
from torch.nn import functional

from trainer.networks.blocks import conv_block
from trainer.networks.convnext import CHANNELS, ChannelNorm, ConvNext
from trainer.networks.re_yolov5 import ReYolov5
from trainer.pretrained.hub import CONVNEXT, fetch_weights


class Teacher(ReYolov5):
    zoom = 1.5
    MIDDLE = "adapters.2"

    def __init__(self, width: int) -> None:
        super().__init__(width)
        del self.stage2, self.stage3, self.stage4
        self.pretrained = ConvNext()
        self.adapters = nn.ModuleList(
            nn.Sequential(ChannelNorm(channels), conv_block(channels, width * 2 ** (level + 1)))
            for level, channels in enumerate(CHANNELS)
        )

    def load_pretrained(self) -> None:
        weights = fetch_weights(CONVNEXT)
        self.pretrained.load_state_dict({name: weights[name] for name in self.pretrained.state_dict()})

    def backbone(self, pixels: Tensor) -> list[Tensor]:
        # The scale is a hair over the true one, as the size is rounded down.
        return [
            functional.interpolate(adapter(features), scale_factor=1 / self.zoom + 1e-6, mode="bilinear")
            for adapter, features in zip(self.adapters, self.pretrained(pixels), strict=True)
        ]
