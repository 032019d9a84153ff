"""DINOv2-small (Oquab et al. 2023), frozen. It teaches the networks whose own backbones cannot be had pretrained."""

import torch
from torch import Tensor
from torch.nn import functional

from trainer.networks.blocks import mixed_precision
from trainer.pretrained.hub import DINO, fetch_weights, normalised

PATCH, HEADS, LAYERS, PRETRAINED_GRID = 14, 6, 12, 37


class Dino:
    def __init__(self, device: torch.device) -> None:
        self.weights = {name: value.to(device) for name, value in fetch_weights(DINO).items()}

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def norm(self, tokens: Tensor, name: str) -> Tensor:
        return functional.layer_norm(tokens, tokens.shape[2:], *self.pair(name), eps=1e-6)

    def block(self, tokens: Tensor, name: str) -> Tensor:
        normed = self.norm(tokens, f"{name}.norm1")
        query, key, value = (
            functional.linear(normed, *self.pair(f"{name}.attention.attention.{part}"))
            .reshape(*tokens.shape[:2], HEADS, -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        change = functional.linear(attended, *self.pair(f"{name}.attention.output.dense"))
        tokens = tokens + change * self.weights[f"{name}.layer_scale1.lambda1"]
        hidden = functional.gelu(functional.linear(self.norm(tokens, f"{name}.norm2"), *self.pair(f"{name}.mlp.fc1")))
        change = functional.linear(hidden, *self.pair(f"{name}.mlp.fc2"))
        return tokens + change * self.weights[f"{name}.layer_scale2.lambda1"]

    @torch.no_grad()
    def features(self, pixels: Tensor, rows: int, columns: int) -> Tensor:
        """[images, cells, features], with the pictures resized so that a patch is a cell."""
        resized = functional.interpolate(pixels, (rows * PATCH, columns * PATCH), mode="bilinear")
        patches = functional.conv2d(normalised(resized), *self.pair("embeddings.patch_embeddings.projection"), PATCH)
        places = self.weights["embeddings.position_embeddings"]
        grid = places[:, 1:].reshape(1, PRETRAINED_GRID, PRETRAINED_GRID, -1).movedim(3, 1)
        patches = patches + functional.interpolate(grid, (rows, columns), mode="bicubic")
        first = (self.weights["embeddings.cls_token"] + places[:, :1]).expand(len(pixels), -1, -1)
        tokens = torch.cat([first, patches.flatten(2).transpose(1, 2)], 1)
        with mixed_precision(pixels, True):
            for layer in range(LAYERS):
                tokens = self.block(tokens, f"encoder.layer.{layer}")
        return self.norm(tokens.float(), "layernorm")[:, 1:]
