channels: [conda-forge]
dependencies: [python=3.12, pytorch-cpu=2.10, onnx, onnxruntime, pillow, ruff, mypy, pytest]
