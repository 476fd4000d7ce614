"""Opening ONNX models the same way everywhere: one thread, and no memory held between runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnxruntime

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.models.graph import Graph


def open_model(path: Path, rebuild: Callable[[], Graph | bytes] | None = None) -> Any:
    """`rebuild` gives a graph or a model made from the file, to run in its place."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    try:
        source = rebuild() if rebuild else str(path)
        if isinstance(graph := source, Graph):
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in graph.large.values()]
            options.add_external_initializers(list(graph.large), values)
            source = graph.serialised(path.with_suffix(".graph"))
        session = onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        session._model_bytes = None  # a second copy, kept only in order to change provider
        return session
    except Exception as error:  # onnxruntime's errors share no base class
        raise RefereeError(
            f"The model {path} is damaged. Delete it and run `roadtrip-voice setup`."
        ) from error
