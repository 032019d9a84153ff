import numpy as np
import torch

from trainer.data.graft import graft
from trainer.data.warp import Cut
from trainer.losses.node_graph import NO_NODE, graph_losses, graph_targets
from trainer.networks.node_graph import NodeGraph, Peaks

MAIN = np.array([40, 90, 140, 190, 240]) + 60j
BRANCH = np.array([90 + 60j, 130 + 30j, 170 + 15j])


def peaks_at(places, live):
    count = len(places)
    return Peaks(
        torch.arange(count)[None] < live,
        torch.zeros(1, count),
        torch.view_as_real(torch.tensor(places).cfloat())[None],
        torch.zeros(1, count, 7),
        torch.ones(1, count, 8),
    )


def test_a_node_with_no_peak_is_passed_over_and_a_weaker_twin_is_no_node():
    places = np.array([40 + 60j, 90 + 60j, 190 + 60j, 130 + 30j, 93 + 62j, 300 + 10j])
    wanted = graph_targets(places, np.array([0.9, 0.8, 0.9, 0.9, 0.3, 0.9]), [[MAIN, BRANCH]], 7)
    assert wanted[:, 0].tolist() == [0, 0, 1, 1, NO_NODE, NO_NODE, NO_NODE]
    # Base, on the main stem, tip, junction.
    assert wanted[:4, 1:].tolist() == [[1, 1, 0, 0], [0, 1, 0, 1], [0, 1, 1, 0], [0, 0, 1, 0]]


def test_it_learns_parents_from_places_alone_and_padding_changes_nothing():
    torch.manual_seed(0)
    graph, stems, places = NodeGraph(8, 4), torch.zeros(1, 3, 32, 80), [*MAIN, *BRANCH[1:], 250 + 110j]
    peaks = peaks_at(places, 8)
    optimiser = torch.optim.Adam(graph.parameters(), 0.005)
    for _ in range(60):
        optimiser.zero_grad()
        sum(graph_losses(peaks, graph(peaks, stems), [[[MAIN, BRANCH]]]).values()).backward()
        optimiser.step()
    verdicts = graph(peaks, stems)
    assert verdicts.parents[0, :7].argmax(1).tolist() == [0, 0, 1, 2, 3, 1, 5]
    assert (verdicts.is_node[0] > 0).tolist() == [True] * 7 + [False]
    padded = graph(peaks_at([*places, 95 + 55j, 10 + 10j], 8), stems)
    torch.testing.assert_close(padded.is_node[:, :8], verdicts.is_node, atol=1e-3, rtol=0)


def test_a_grafted_branch_is_painted_where_it_is_labelled():
    main = np.arange(40, 600, 45) + 128j
    pixels = torch.full((3, 256, 640), 0.8)
    pixels[1:, 125:131, 40:582] = 0.1
    cut = graft(np.random.default_rng(0), Cut(pixels, torch.ones(256, 640), [[main]], [], lambda points: points))
    [[_, branch]] = cut.plants
    assert branch[0] in main and abs(branch[-1].imag - 128) > 10
    assert all(cut.pixels[1, int(node.imag), int(node.real)] < 0.3 for node in branch[:-1])
    assert cut.pods is None
