"""What the node graph should say of the peaks that the network really found."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.data.samples import Plant, Points
from trainer.networks.node_graph import NODE_BELIEFS, GraphOutputs, Peaks

REACH = 11.0
"""A peak this near a true node, in pixels, may stand for it."""
NO_NODE = -1


def match_peaks(places: Points, scores: np.ndarray, nodes: list[complex]) -> dict[complex, int]:
    """One peak for each node at most. Near and strong ones choose first, so that a weaker twin learns to stand back."""
    distances = np.abs(places[:, None] - np.array(nodes))
    near = np.argwhere(distances < REACH)
    matched: dict[complex, int] = {}
    for peak, node in near[np.argsort(distances[distances < REACH] / REACH - 2 * scores[near[:, 0]])]:
        if nodes[node] not in matched and peak not in matched.values():
            matched[nodes[node]] = int(peak)
    return matched


def graph_targets(places: Points, scores: np.ndarray, plants: list[Plant], count: int) -> np.ndarray:
    """Each peak's parent, then its beliefs. Nodes with no peak are passed over: the skeleton must do without them."""
    wanted = np.zeros((count, 1 + len(NODE_BELIEFS)), np.float32)
    wanted[:, 0] = NO_NODE
    matched = match_peaks(places, scores, list(dict.fromkeys(node for plant in plants for s in plant for node in s)))
    for plant in plants:
        below: dict[complex, int | None] = {}
        for stem in plant:
            is_main = stem is plant[0]
            own: list[int] = []
            junction = parent = None if is_main else below.get(stem[0])
            for node in stem[0 if is_main else 1 :]:
                if (peak := matched.get(node)) is not None:
                    wanted[peak, :3] = peak if parent is None else parent, is_main and not own, is_main
                    parent = peak
                    own.append(peak)
                below[node] = parent
            if own:
                wanted[own[-1], 3] = 1
                if junction is not None:
                    wanted[junction, 4] = 1
    return wanted


def graph_losses(peaks: Peaks, verdicts: GraphOutputs, plants: list[list[Plant] | None]) -> dict[str, Tensor]:
    count = peaks.live.shape[1]
    places, scores = torch.view_as_complex(peaks.places).cpu().numpy(), peaks.logits.sigmoid().cpu().numpy()
    targets = [
        graph_targets(places[image, :live], scores[image, :live], plants[image] or [], count)
        for image, live in enumerate(peaks.live.sum(1).tolist())
    ]
    wanted = torch.from_numpy(np.stack(targets)).to(peaks.logits)
    is_node = wanted[..., 0] != NO_NODE
    taught = peaks.live & peaks.live.new_tensor([each is not None for each in plants])[:, None]
    nodes = is_node.sum().clamp(min=30)
    cross_entropy = functional.binary_cross_entropy_with_logits
    parents = wanted[is_node][:, 0].long()
    return {
        "nodeVerdict": 1.5 * cross_entropy(verdicts.is_node[taught], is_node[taught].float(), reduction="sum") / nodes,
        "nodeRoles": 0.7 * cross_entropy(verdicts.beliefs[is_node], wanted[is_node][:, 1:], reduction="sum") / nodes,
        "nodeLinks": functional.cross_entropy(verdicts.parents[is_node], parents, reduction="sum") / nodes,
    }
