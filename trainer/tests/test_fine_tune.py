import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from PIL import Image

from trainer import fine_tune
from trainer.export.description import config_of
from trainer.export.onnx_file import write_onnx
from trainer.training import Trainer

ROOT = Path(__file__).parents[2]
MODELS = ROOT / "models"


def scores(file, folder):
    pixels = np.array(Image.open(next(folder.glob("*.png"))).resize((640, 192)))[None]
    [output] = onnxruntime.InferenceSession(file).run(["output"], {"pixels": pixels})
    return output if output.ndim == 4 else np.sort(output[..., 5])[:, -20:]


@pytest.mark.parametrize("name", ["soybean", "plant-finder", "tassel", "tray", "field", "strawberry"])
def test_a_network_started_from_a_shipped_file_computes_the_same(name, training_set, box_set, tmp_path):
    shipped = MODELS / f"{name}.onnx"
    classes = config_of(onnx.load(shipped)).classes
    folder = box_set(classes) if classes else training_set
    trainer = fine_tune.begin(name, folder / "model", shipped, None, None)
    write_onnx(trainer.config, trainer.average.module, tmp_path / "again.onnx")
    np.testing.assert_allclose(scores(tmp_path / "again.onnx", folder), scores(shipped, folder), atol=0.01)
    assert all(np.isfinite(list(trainer.train_step(trainer.batch_losses(folder), 0.01).values())))


def test_new_classes_are_added_after_the_models_own(box_set):
    folder, shipped = box_set(("ungerminated", "dead")), MODELS / "tray.onnx"
    network = fine_tune.begin("tray", folder / "model", shipped, None, None).network
    before = fine_tune.read_weights(onnx.load(shipped))["head.levels.0.classify.weight"]
    assert network.head.levels[0].classes == 3
    assert torch.equal(network.head.levels[0].classify.weight[:6], before)


def test_a_model_of_another_task_is_refused(box_set):
    with pytest.raises(ValueError, match="is a tray model, not a field model"):
        fine_tune.begin("field", box_set() / "model", MODELS / "tray.onnx", None, None)


def test_it_stops_when_its_input_closes_and_goes_on_from_there(box_set, capsys, monkeypatch):
    folder = box_set()
    command = [sys.executable, "-m", fine_tune.__name__, folder, "--task", "tray", "--width", "4"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        first = json.loads(process.stdout.readline())
        process.stdin.close()
        assert process.wait(60) == 0
    stopped = Trainer.load(folder / "model.pt").step
    assert 0 < first["step"] <= stopped
    assert 0 < first["done"] < 1 and first["secondsLeft"] > 0

    monkeypatch.setattr(fine_tune, "SNAPSHOTS", 1)
    fine_tune.fine_tune(folder, "tray", threading.Event(), steps=stopped + 2)
    *_, snapshot, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert (snapshot, last["step"], last["done"]) == ({"snapshot": True}, stopped + 2, 1)
    assert config_of(onnx.load(folder / "model.onnx")).classes == ["a", "b"]
