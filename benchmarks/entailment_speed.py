"""The entailment model on ONNX Runtime, against the same weights under transformers and PyTorch.

The pairs are everyday claims, each with the primer's nearest finding. PyTorch runs them in float,
both singly and in length-sorted batches, and its faster way counts.
It also sets our rate of arithmetic beside that of one large 8-bit product, which fits the cache.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime
import torch
from common import benchmark_settings, read_claims
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from climcheck.desk.desk import Desk
from climcheck.encoders.graph import WEIGHTS_FILE, Graph
from climcheck.encoders.models import ENTAILMENT

PAIRS = int(sys.argv[1]) if sys.argv[1:] else 160
OPERATIONS_A_TOKEN = 2 * 12 * 1024**2 * 23.25  # The last layer is mostly run on one token.


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def best_rate(size=1024, rounds=50):
    """Operations a second on one core."""
    with TemporaryDirectory() as folder, (Path(folder) / WEIGHTS_FILE).open("wb") as weights:
        graph = Graph(weights, 7)
        x = graph.op("Cast", graph.input("x", size, size), to=2)  # Unsigned bytes.
        product = graph.op("MatMulInteger", x, graph.constant(np.ones((size, size), np.int8)))
        graph.save(Path(folder) / "product.onnx", y=graph.op("Cast", product, to=1))
        weights.flush()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(Path(folder) / "product.onnx", options)
        feed = {"x": np.ones((size, size), np.int64)}
        return 2 * size**3 / min(timed(lambda: session.run(None, feed))[1] for _ in range(rounds))


def main():
    library = Desk(benchmark_settings()).library
    claims = [row["claim"] for row in read_claims("everyday")[:PAIRS]]
    pairs = [(library.primer.search(claim, 8)[0].plain, claim) for claim in claims]
    pairs.sort(key=lambda pair: len("".join(pair)))
    pinned = {
        "pretrained_model_name_or_path": ENTAILMENT.repository,
        "revision": ENTAILMENT.revision,
    }
    tokenizer = AutoTokenizer.from_pretrained(**pinned)
    model = AutoModelForSequenceClassification.from_pretrained(**pinned, dtype=torch.float32)

    @torch.inference_mode()
    def reference(size, chosen=pairs):
        labels = []
        for start in range(0, len(chosen), size):
            premises, hypotheses = map(list, zip(*chosen[start : start + size], strict=True))
            batch = tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
            labels += model(**batch).logits.argmax(1).tolist()
        return labels

    library.encoders.entail(pairs[:2])
    reference(2, pairs[:2])
    reads, seconds = timed(lambda: library.encoders.entail(pairs))
    ours = [np.argmax([read.entails, 0, read.contradicts]) for read in reads]
    theirs, batched = timed(lambda: reference(16))
    singly = timed(lambda: reference(1, pairs[::8]))[1] * 8
    print(f"{len(pairs)} pairs: ONNX Runtime {seconds:.1f} s;", end=" ")
    print(f"PyTorch {batched:.1f} s in batches, {singly:.1f} s singly (from every eighth pair).")
    print(f"{min(batched, singly) / seconds:.1f} times as fast;", end=" ")
    print(f"{np.mean(np.equal(ours, theirs)):.1%} of labels the same.")
    tokens = sum(len(tokenizer(*pair).input_ids) for pair in pairs)
    rate, best = OPERATIONS_A_TOKEN * tokens / seconds / os.cpu_count(), best_rate()
    print(f"{rate / 1e9:.0f} billion operations a second a core: {rate / best:.0%} of the best.")


if __name__ == "__main__":
    main()
