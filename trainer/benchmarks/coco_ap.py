"""For `npm run bench -- model-peers`: prints pycocotools' AP by IoU and size class, with no cap on detections."""

import importlib
import json
import sys

truth = importlib.import_module("pycocotools.coco").COCO(sys.argv[1])
scorer = importlib.import_module("pycocotools.cocoeval").COCOeval(truth, truth.loadRes(sys.argv[2]), "bbox")
scorer.params.maxDets = [100_000]
scorer.evaluate()
scorer.accumulate()
for iou, precisions in zip(scorer.params.iouThrs, scorer.eval["precision"], strict=True):
    for index, size in enumerate(scorer.params.areaRngLbl):
        known = precisions[:, :, index]
        print(json.dumps({"iou": round(iou, 2), "size": size, "map": known[known > -1].mean()}))
