"""Reads the index that scripts/training-set.ts writes. Points are complex numbers: x + iy, y down."""

import cmath
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Plant = list[Points]
"""Its stems: the main stem first, each from base to tip."""


@dataclass(frozen=True)
class Box:
    centre: complex
    length: float
    breadth: float
    direction: complex
    """Of unit length, along `length`."""


@dataclass(frozen=True)
class Sample:
    """None means that the class was not labelled in this photo, so its loss is masked."""

    file: Path
    source: str
    view: Box | None
    plants: list[Plant] | None
    pods: list[Box] | None
    cut_out: Path | None = None
    """Its plants alone, as premultiplied RGBA."""
    teacher_features: Path | None = None

    @property
    def is_real(self) -> bool:
        return self.source.startswith("real")


def read_box(box: dict[str, float]) -> Box:
    return Box(complex(box["cx"], box["cy"]), box["w"], box["h"], cmath.rect(1, math.radians(box["angleDeg"])))


def read_sample(folder: Path, entry: dict[str, Any]) -> Sample:
    plants, pods = entry["plants"], entry["pods"]
    return Sample(
        folder / entry["file"],
        entry["source"],
        entry["view"] and read_box(entry["view"]),
        plants and [[np.array([complex(x, y) for x, y in stem]) for stem in stems] for stems in plants],
        pods and [read_box(pod) for pod in pods],
        *(entry.get(name) and folder / entry[name] for name in ("cutOut", "teacherFeatures")),
    )


def read_index(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "index.jsonl").read_bytes().splitlines()]


def write_index(folder: Path, index: list[dict[str, Any]]) -> None:
    unfinished = folder / "index.part"
    unfinished.write_text("\n".join(json.dumps(entry) for entry in index))
    unfinished.replace(folder / "index.jsonl")


def read_samples(folder: Path) -> dict[str, list[Sample]]:
    by_source: dict[str, list[Sample]] = {}
    for entry in read_index(folder):
        sample = read_sample(folder, entry)
        by_source.setdefault(sample.source, []).append(sample)
    return by_source


def choose(rng: np.random.Generator, by_source: dict[str, list[Sample]], mix: dict[str, float]) -> Sample:
    """Draws from the sources in the shares of `mix`, leaving out those that the set lacks."""
    sources = [source for source in mix if source in by_source]
    shares = np.array([mix[source] for source in sources])
    samples = by_source[sources[rng.choice(len(sources), p=shares / shares.sum())]]
    return samples[rng.integers(len(samples))]
