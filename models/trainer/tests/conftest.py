import json

import pytest
from PIL import Image, ImageDraw

STEMS = [[[60, 100], [160, 100], [260, 104], [360, 100], [460, 96]], [[160, 100], [230, 60], [300, 30]]]


@pytest.fixture
def training_set(tmp_path):
    """One picture with a white dot at each node, listed as both a close and a wide scene."""
    image = Image.new("RGB", (520, 160))
    for x, y in (node for stem in STEMS for node in stem):
        ImageDraw.Draw(image).ellipse([x - 5, y - 5, x + 4, y + 4], fill="white")
    image.save(tmp_path / "plant.png")
    view = {"cx": 260, "cy": 67, "w": 400, "h": 74, "angleDeg": 0}
    pod = {"cx": 270, "cy": 120, "w": 30, "h": 8, "angleDeg": 60}
    entry = {"file": "plant.png", "view": view, "plants": [STEMS], "pods": [pod]}
    (tmp_path / "index.jsonl").write_text("\n".join(json.dumps(entry | {"source": each}) for each in ("close", "wide")))
    return tmp_path
