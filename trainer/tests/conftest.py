import cmath
import json
import math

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


@pytest.fixture
def box_set(tmp_path):
    """Writes a photo of white slabs on black, and lists it with the given labels, in turn."""

    def write(labels=("a", "b"), angle_deg=0, outlines=False):
        image, boxes = Image.new("RGB", (400, 400)), []
        for index, centre in enumerate(complex(x, y) for x in (80, 200, 320) for y in (80, 200, 320)):
            turn = cmath.rect(1, math.radians(angle_deg))
            corners = [centre + corner * turn for corner in (-35 - 15j, 35 - 15j, 35 + 15j, -35 + 15j)]
            outline = [(corner.real, corner.imag) for corner in corners]
            ImageDraw.Draw(image).polygon(outline, "white")
            box = {"cx": centre.real, "cy": centre.imag, "w": 70, "h": 30, "angleDeg": angle_deg}
            boxes.append(box | {"label": labels[index % len(labels)]} | ({"outline": outline} if outlines else {}))
        folder = tmp_path / "".join(labels)
        folder.mkdir()
        image.save(folder / "slabs.png")
        line = json.dumps({"file": "slabs.png", "source": "real", "boxes": boxes}, ensure_ascii=False)
        (folder / "index.jsonl").write_text(line, encoding="utf-8")
        return folder

    return write
