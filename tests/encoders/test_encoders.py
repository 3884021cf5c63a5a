import subprocess
import sys

import huggingface_hub
import numpy as np
import pytest
from samples import CORAL, GLACIERS, SEAS

from climcheck.encoders import models, runtime
from climcheck.encoders.encoders import Encoders, unit
from climcheck.encoders.runtime import CPU, choose_providers
from climcheck.errors import ClimcheckError
from climcheck.grounding.passages import bear_out
from climcheck.settings import load_settings


@pytest.fixture
def encoders():
    return Encoders(load_settings())


def test_entailment_tells_the_three_relations_apart(encoders):
    hypotheses = ["Glaciers are getting smaller.", "Glaciers are growing.", "Glaciers feed rivers."]
    follows, contradicted, neither = encoders.entail([(GLACIERS, each) for each in hypotheses])
    assert follows.entails > max(0, follows.contradicts)
    assert contradicted.contradicts > max(0, contradicted.entails)
    assert max(neither.entails, neither.contradicts) < 0


def test_a_result_does_not_depend_on_its_batch(encoders):
    pair = (SEAS, "The sea is rising.")
    (alone,) = encoders.entail([pair])
    among = encoders.entail([(CORAL * 8, "x"), pair, ("", "!!!")])[1]
    assert (alone.entails, alone.contradicts) == (among.entails, among.contradicts)
    assert (encoders.embed([SEAS])[0] == encoders.embed([CORAL * 8, SEAS])[1]).all()


def test_eight_bits_keep_the_direction_of_float_vectors(encoders):
    exact = Encoders(load_settings(precision="float")).embed([SEAS, CORAL])
    cosines = unit(encoders.embed([SEAS, CORAL])) @ unit(exact).T
    assert np.diag(cosines).min() > 0.99
    assert cosines[0, 1] < 0.6


def test_the_reranker_prefers_the_passage_on_the_subject(encoders):
    on, off = encoders.rerank([("How much has the sea risen?", text) for text in (SEAS, GLACIERS)])
    assert on > 0 > off


def test_a_gpu_is_preferred_and_remote_providers_are_never_used():
    assert choose_providers(["AzureExecutionProvider", CPU]) == [CPU]
    assert choose_providers([CPU, "CUDAExecutionProvider"]) == ["CUDAExecutionProvider", CPU]


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_does_not_start_is_named_and_given_up(tmp_path, monkeypatch, caplog):
    listed = ["CUDAExecutionProvider", CPU]
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: listed)
    assert runtime._working_providers(tmp_path) == [CPU]
    assert "CUDAExecutionProvider did not start" in caplog.text


def test_a_failed_download_is_explained_and_leaves_no_model(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(ClimcheckError, match=r"Could not download the model .*all-MiniLM"):
        models.built_folder(models.EMBEDDER, tmp_path, 8)
    assert not [path for path in (tmp_path / "models").iterdir() if path.is_dir()]


def test_a_passage_bears_out_only_what_it_says(encoders):
    passage = f"{GLACIERS} {SEAS} {CORAL}"
    sentences = [
        "Seas rose eight inches between 1900 and 2018.",
        "Seas rose three feet between 1900 and 2018.",
        "Mountain glaciers have been growing since the 1990s.",
        "Solar panels have become cheaper.",
    ]
    right, figure, opposite, absent = bear_out(encoders, [(passage, each) for each in sentences])
    assert right.holds and SEAS in right.quote and right.quote in passage
    assert not figure.holds
    assert opposite.contradicted and not opposite.holds
    assert not absent.holds and not absent.contradicted


def test_telemetry_is_off_before_the_runtime_loads():
    code = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', None); import climcheck.encoders;"
        "print('onnxruntime' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False 1\n"
