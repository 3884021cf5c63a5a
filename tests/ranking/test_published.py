import csv
import json

import numpy as np
import pytest

from climcheck.desk.rank import rank
from climcheck.ranking.agreement import agreement_between
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.ranking import Vote
from climcheck.stats.bradley_terry import ELO_PER_LOGIT
from climcheck.stats.strengths import Strengths


@pytest.fixture
def rows(shared_data):
    return lambda name: list(
        csv.DictReader((shared_data / "votes" / name).read_text("utf-8").splitlines())
    )


def test_llmfao(rows):
    def golden(algorithm):
        found = [row for row in rows("llmfao/llmfao-golden.csv") if row["algorithm"] == algorithm]
        return pytest.approx({row["item"]: float(row["score"]) for row in found}, abs=1e-8)

    pooled = [{**row, "prompt": "all"} for row in rows("llmfao/crowd-comparisons.csv")]
    ranking = rank(
        pooled, rounds=1, by_question=True, against=rows("llmfao/gpt4-crowd-comparisons.csv")
    )
    total = sum(10 ** (rating.rating / 400) for rating in ranking.ratings)
    assert {r.system: 10 ** (r.rating / 400) / total for r in ranking.ratings} == golden(
        "bradley_terry"
    )
    assert {a.answer: a.pagerank for a in ranking.questions[0].answers} == golden("pagerank")
    assert ranking.against.spearman == pytest.approx(0.7309, abs=5e-5)


def test_chatbot_arena(shared_data, rows):
    data = json.loads((shared_data / "votes/chatbot_arena/chatbotarena_20240814.json").read_text())
    counts = np.array(data["Y"])
    left, right = np.repeat(data["X"], counts.sum(1), axis=0).T
    outcomes = np.repeat(np.tile([1, -1, 0, 0], len(counts)), counts.ravel())
    elo = Strengths(left, right, outcomes).model.estimate[:-1] * ELO_PER_LOGIT
    elo += 1114 - elo[data["models"].index("mixtral-8x7b-instruct-v0.1")]
    board = {
        r["model"]: float(r["rating"]) for r in rows("chatbot_arena/official_ratings_20240813.csv")
    }
    board["chatgpt-4o-latest"] = board["chatgpt-4o-latest-2024-08-08"]
    errors = [
        abs(e - board[name]) for name, e in zip(data["models"], elo, strict=True) if name in board
    ]
    assert (np.mean(errors), max(errors)) == pytest.approx((0.20, 2.63), abs=0.005)


def test_llmbar(rows):
    def run(name):
        wanted = ("Manual", "GPT-4", "CoT")
        return [r for r in rows(name) if (r["subset"], r["judge"], r["prompt"]) == wanted]

    def votes(column, left, right):
        sides = {left: "left", right: "right"}
        return [
            Vote(left=left, right=right, winner=sides[row[column]], question=row["idx"])
            for row in run("llmbar/verdicts.csv")
        ]

    [published] = run("llmbar/published_statistics.csv")
    first, second = votes("winner_orig", "1", "2"), votes("winner_swapped", "2", "1")
    right = agreement_between(second, votes("label", "1", "2")).observed
    assert published["correct_True"].startswith(f"{right * 46:.0f} / 46")
    assert published["equal"].startswith(
        f"{measure_biases(first + second).order_consistency.count} /"
    )
    assert agreement_between(first, second).kappa == pytest.approx(
        float(published["kappa_agreement"])
    )
