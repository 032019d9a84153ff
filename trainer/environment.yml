# The trainer's one list of packages. The app installs `dependencies`, and checks any other Python against them.
channels: [conda-forge]
dependencies:
  - python=3.12
  # micromamba takes the CUDA build if there is an NVIDIA driver.
  - pytorch=2.10
  - numpy
  - onnx
  - onnxruntime
  - pillow
# For maintainers only: `npm run trainer:set-up` adds these.
development: [ruff, mypy, pytest, safetensors, huggingface_hub]
