"""What the benchmarks share: the claim sets, a library to search, and a cache of model scores."""

import json
import pickle
import sqlite3
import sys
from pathlib import Path
from threading import Lock

from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import Encoders
from climcheck.encoders.runtime import Runner
from climcheck.settings import Settings, load_settings

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
WORK = load_settings().cache / "benchmarks"
CORPORA = {
    "ipcc": (DATA / "corpora" / "ipcc", "assessment"),
    "contrarian": (DATA / "corpora" / "contrarian.jsonl", "contrarian"),
}


def read_claims(name):
    """A set from benchmarks/claims, or else from the reference data."""
    own = ROOT / "benchmarks" / "claims" / f"{name}.jsonl"
    path = own if own.exists() else DATA / "claims" / f"{name}.jsonl"
    if not path.exists():
        sys.exit(f"This benchmark needs {path}.")
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def benchmark_settings(**overrides) -> Settings:
    return load_settings(home=WORK / "home", **overrides)


def open_library(settings, quickly=True):
    """The primer, the IPCC text and the contrarian corpus. Built once."""
    library = Desk(settings).library
    for name, (path, standing) in CORPORA.items():
        library.add(name, [path], standing)
        library.embed(name, quickly=quickly)
    return library


def cache_model_scores():
    """Keep every model output on disk, so that a rerun pays only for texts that are new."""
    WORK.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(WORK / "scores.db", timeout=600, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = OFF")
    database.execute("CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, value BLOB)")
    load, one_at_a_time = Encoders.load, Lock()

    class CachedRunner:
        def __init__(self, encoders, model):
            self.encoders, self.model = encoders, model

        def run(self, texts):
            with one_at_a_time:
                return self.scores(texts)

        def scores(self, texts):
            precision = self.encoders._settings.precision
            keys = [json.dumps([self.model.name, precision, text]) for text in texts]
            query = "SELECT value FROM scores WHERE key = ?"
            missing = {
                key: text
                for key, text in zip(keys, texts, strict=True)
                if not database.execute(query, [key]).fetchone()
            }
            if missing:
                runner: Runner = load(self.encoders, self.model)
                values = map(pickle.dumps, runner.run(list(missing.values())))
                with database:
                    database.executemany(
                        "REPLACE INTO scores VALUES (?, ?)", zip(missing, values, strict=True)
                    )
            return [pickle.loads(database.execute(query, [key]).fetchone()[0]) for key in keys]

    Encoders.load = lambda encoders, model: CachedRunner(encoders, model)
