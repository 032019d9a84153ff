from dataclasses import replace

import numpy as np
import pytest

from trainer.box_tasks import BOX_TASKS
from trainer.data.box_batches import Pictures
from trainer.data.box_photos import read_photos
from trainer.planning import adapt, plan


def pictures(folder, rotated=False, **changes):
    photos = [photo.at_scale({"gain": 0.7}) for photo in read_photos(folder)]
    source = Pictures(np.random.default_rng(0), photos, replace(BOX_TASKS["custom"], **changes), rotated)
    return [source.draw(160) for _ in range(40)]


def brightness(picture, box, along, across):
    point = box.centre + complex(along * box.length, across * box.breadth) * box.direction
    inside = 1 <= point.real < 159 and 1 <= point.imag < 159
    return picture.image.getpixel((int(point.real), int(point.imag)))[0] if inside else None


@pytest.mark.parametrize("angle_deg", [0, 25])
def test_boxes_follow_their_pixels(box_set, angle_deg):
    drawn = pictures(box_set(angle_deg=angle_deg), rotated=angle_deg > 0, turned=0)
    seen = [(picture, each.box) for picture in drawn for each in picture.seen]
    assert len(seen) > 40
    for along, across in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        inner, outer = ([brightness(*each, along * far, across * far) for each in seen] for far in (0.3, 0.7))
        assert min(value for value in inner if value is not None) > 200
        assert max(value for value in outer if value is not None) < 130


def test_outlines_follow_their_pixels_when_turned_and_pasted(box_set):
    folder = box_set(outlines=True)
    plain, pasted = (pictures(folder, turned=1, pastes=pastes, least_seen=0) for pastes in (0, 3))
    assert sum(len(each.seen) for each in pasted) > sum(len(each.seen) for each in plain) + 60
    for picture in pasted:
        white = np.asarray(picture.image)[..., 0] > 128
        labelled = np.any([np.asarray(each.mask) for each in picture.seen], 0)
        assert (white & labelled).sum() / (white | labelled).sum() > 0.8


def test_a_custom_task_is_planned_from_its_labels(box_set):
    upright, turned = plan("custom", box_set(("b", "a"))), plan("custom", box_set(("豆荚",), angle_deg=25))
    assert (upright.classes, upright.rotated, upright.scale) == (["a", "b"], False, {"longSide": 352})
    assert (turned.classes, turned.rotated) == (["豆荚"], True)


def test_a_trained_model_keeps_its_classes_and_is_rescaled_only_if_it_must_be(box_set):
    start, folder = plan("tassel", box_set(("m", "z"))), box_set(("a", "z"))
    assert adapt(start, folder) == replace(start, classes=["m", "z", "a"])
    assert adapt(replace(start, scale={"gain": 0.05}), folder).scale == {"gain": pytest.approx(10 / 2100**0.5, 0.01)}
