"""Opening ONNX models the same way everywhere: one thread, and no memory held between runs."""

from pathlib import Path
from typing import Any

import onnxruntime

from roadtrip_voice.errors import RefereeError


def open_model(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base class
        raise RefereeError(
            f"The model {path} is damaged. Delete it and run `roadtrip-voice setup`."
        ) from error
