"""An offline voice referee for road-trip games.

The command line is the public interface. Every module in this package is internal.
"""

import os

# Both are read once, when onnxruntime and numpy are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__all__: list[str] = []
