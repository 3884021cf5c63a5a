"""A real llama-server on loopback, with a tiny model. Import the `llama_url` fixture."""

import os
import shutil
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import httpx2
import pytest
from platformdirs import user_cache_path

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONVERTER = Path(__file__).resolve().parents[2] / "shared" / "tools" / "smollm_gguf.py"
PROGRAM = os.environ.get("CLIMCHECK_TEST_LLAMA_SERVER") or shutil.which("llama-server")
CACHE = Path(os.environ.get("CLIMCHECK_CACHE") or user_cache_path("climcheck")) / "tests"
START_SECONDS = 120


@pytest.fixture(scope="session")
def llama_url(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("llama-server is not on PATH, and CLIMCHECK_TEST_LLAMA_SERVER is not set")
    model = _model_file()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # One slot, one thread and no busy waiting, so that it also gets on when the cores are shared.
    options = f"--host 127.0.0.1 --port {port} --ctx-size 8192 --parallel 1 --poll 0 --offline"
    # Portable builds write several times as fast from an 8-bit cache.
    options += " --threads 1 --cache-type-k q8_0 --cache-type-v q8_0"
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("wb") as output:
        command = [PROGRAM, "--model", model, *options.split()]
        server = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _is_ready(f"http://127.0.0.1:{port}/health"):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"llama-server did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _model_file():
    model = CACHE / f"{MODEL.rpartition('/')[2]}.gguf"
    if not model.exists():
        if not CONVERTER.exists():
            pytest.skip("the model converter (../shared/tools/smollm_gguf.py) is not here")
        if not find_spec("gguf"):
            pytest.skip("the model converter needs the gguf package, from the dev extra")
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = model.with_suffix(f".{os.getpid()}.part")
        subprocess.run([sys.executable, CONVERTER, MODEL, partial], check=True)
        partial.replace(model)
    return model


def _is_ready(url):
    try:
        return httpx2.get(url).status_code == 200
    except httpx2.TransportError:
        return False
