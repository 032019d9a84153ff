"""Fetches pretrained weights. Only the shipped models' recipe does, so a person's own training needs no network."""

from torch import Tensor

RESNET = "timm/resnet50.a1_in1k"
SMALL_RESNET = "timm/resnet18.a1_in1k"
CONVNEXT = "timm/convnext_tiny.fb_in22k"
DINO = "facebook/dinov2-small"


def fetch_weights(name: str) -> dict[str, Tensor]:
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    return load_file(hf_hub_download(name, "model.safetensors"))


def normalised(pixels: Tensor) -> Tensor:
    """From RGB between 0 and 1 to what networks that were trained on ImageNet take."""
    mean, deviation = pixels.new_tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    return pixels.sub(mean).div(deviation)
