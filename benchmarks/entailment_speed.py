"""The entailment model on ONNX Runtime, against the same weights under transformers and PyTorch.

The pairs are everyday claims, each with the primer's nearest finding. PyTorch runs them in float,
both singly and in length-sorted batches, and its faster way counts.
"""

import time

import numpy as np
import torch
from common import benchmark_settings, read_claims
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from climcheck.desk.desk import Desk
from climcheck.encoders.models import ENTAILMENT

PAIRS = 160


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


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


if __name__ == "__main__":
    main()
