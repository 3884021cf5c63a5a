"""Small encoders on ONNX Runtime."""

import os

# The runtime reads this once, as it loads, and otherwise reports on its use to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
