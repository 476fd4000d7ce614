import numpy as np
import pytest

from roadtrip_voice.models.graph import FLOAT, Graph
from roadtrip_voice.models.onnx import open_model


def result(path, factor, size=1):
    graph = Graph({"x": FLOAT})
    graph.outputs = [graph("Mul", "x", np.full(size, factor, np.float32))]
    return open_model(path, lambda: graph).run(None, {"x": np.ones(size, np.float32)})[0][0]


def test_a_graph_is_built_once_and_never_holds_the_weights(tmp_path, monkeypatch):
    assert result(tmp_path / "toy.ort", 2, size=1000) == 2
    monkeypatch.setattr(Graph, "_build", lambda graph: pytest.fail("it was built again"))
    assert result(tmp_path / "toy.ort", 3, size=1000) == 3


def test_a_cache_that_is_stale_damaged_or_unwritable_does_no_harm(tmp_path):
    model, cache = tmp_path / "toy.ort", tmp_path / "toy.graph"
    assert [result(model, 2), result(model, 3)] == [2, 3]
    cache.write_bytes(cache.read_bytes().replace(b"Mul", b"Add"))
    assert result(model, 3) == 3
    assert result(tmp_path / "nowhere/toy.ort", 4) == 4
