"""Text in pictures: pixels into lines, and a screenshot's lines into paragraphs."""

import os

# As in `encoders`, since a picture is read before any encoder loads ONNX Runtime.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
