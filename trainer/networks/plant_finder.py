"""A small network that looks at a whole frame and says where plants lie and which way they grow."""

from torch import Tensor, nn

from trainer.networks.blocks import conv_block, upsample

FINDER_STRIDE = 4
FINDER_BIAS = -3
"""Added to the two stem maps, which then start out saying "no stem"."""
FINDER_MAPS = ("mainStem", "anyStem", "progress")
"""Progress runs along a main stem from 0 at its base to 1 at its tip. It is learned far sooner than a direction."""


class PlantFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stage2 = nn.Sequential(conv_block(3, 8, 3, 2), conv_block(8, 16, 3, 2))
        self.stage3 = nn.Sequential(conv_block(16, 32, 3, 2), conv_block(32, 32, 3))
        self.stage4 = nn.Sequential(conv_block(32, 48, 3, 2), conv_block(48, 48, 3))
        self.stage5 = nn.Sequential(conv_block(48, 64, 3, 2), conv_block(64, 64, 3), conv_block(64, 48, 3))
        self.down4 = conv_block(48, 32, 3)
        self.down3 = nn.Sequential(conv_block(32, 32, 3), conv_block(32, 16))
        self.down2 = nn.Sequential(conv_block(16, 16, 3), nn.Conv2d(16, len(FINDER_MAPS), 1))

    def forward(self, pixels: Tensor) -> Tensor:
        c2 = self.stage2(pixels)
        c3 = self.stage3(c2)
        c4 = self.stage4(c3)
        p4 = self.down4(c4 + upsample(self.stage5(c4)))
        p3 = self.down3(c3 + upsample(p4))
        maps: Tensor = self.down2(c2 + upsample(p3))
        return maps
