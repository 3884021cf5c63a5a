"""The pinned models: downloaded and built once, then kept in the cache folder."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from climcheck.errors import ClimcheckError
from climcheck.progress import log

GRAPH_FILE = "model.onnx"
PROBE_FILE = "probe.onnx"
PROBE_WIDTH = 64
TOKENIZER_FILE = "tokenizer.json"
GRAPH_VERSION = 1  # Raise it when a change to the builder changes what a graph computes.


@dataclass(frozen=True)
class Model:
    repository: str
    revision: str
    megabytes: int

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}"


EMBEDDER = Model(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 91
)
RERANKER = Model(
    "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", 91
)
ENTAILMENT = Model(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    880,
)
# Only a claim in another language than English needs these two.
MULTILINGUAL_EMBEDDER = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
)
MULTILINGUAL_ENTAILMENT = Model(
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c", 574
)


def built_folder(model: Model, cache: Path, bits: int | None) -> Path:
    """The folder that holds the model's graph and tokenizer, made now if it is missing."""
    precision = f"int{bits}" if bits else "float"
    folder = cache / "models" / f"{model.name}-{precision}-v{GRAPH_VERSION}"
    if not folder.is_dir():
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _build(model, folder, bits)
    return folder


def was_built(model: Model, cache: Path) -> bool:
    return any(cache.glob(f"models/{model.name}-*-v{GRAPH_VERSION}"))


def built_probe(cache: Path) -> Path:
    path = cache / "models" / PROBE_FILE
    with FileLock(f"{path}.lock"):
        if not path.exists():
            from climcheck.encoders.graph import write_overflow_probe

            unfinished = path.with_suffix(".part")
            write_overflow_probe(unfinished, PROBE_WIDTH)
            unfinished.rename(path)
    return path


def download(model: Model) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        for name in ("config.json", TOKENIZER_FILE, "model.safetensors"):
            path = hf_hub_download(model.repository, name, revision=model.revision)
    except Exception as error:  # The client passes on errors of whatever transport it uses.
        from climcheck.proxies import proxy_fault, proxy_hint

        cause = proxy_fault() or type(error).__name__
        raise ClimcheckError(
            f"Could not download the model {model.repository} ({cause}).{proxy_hint()} "
            "Check your connection and free disk space, then run the command again."
        ) from error
    return Path(path).parent


def _build(model: Model, folder: Path, bits: int | None) -> None:
    from climcheck.encoders.transformer import build_graph

    log.info("Setting up %s (%d MB). This happens once.", model.repository, model.megabytes)
    published = download(model)
    unfinished = Path(f"{folder}.part")
    unfinished.mkdir(exist_ok=True)
    build_graph(published, unfinished / GRAPH_FILE, bits)
    shutil.copyfile(published / TOKENIZER_FILE, unfinished / TOKENIZER_FILE)
    unfinished.rename(folder)
