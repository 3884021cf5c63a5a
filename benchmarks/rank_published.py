"""Reproduce the published results in the reference votes, and check against other libraries.

python benchmarks/rank_published.py
"""

import csv
import json
from collections import defaultdict
from pathlib import Path

import evalica
import numpy as np
import pandas as pd
from scipy.stats import kendalltau
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from climcheck.desk.rank import rank
from climcheck.ranking.agreement import agreement_between
from climcheck.ranking.answers import rank_answers
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.ranking import Vote
from climcheck.ranking.rating import point_ratings
from climcheck.ranking.votes import read_votes

VOTES = Path(__file__).resolve().parents[2] / "shared" / "data" / "votes"
CROWD = VOTES / "llmfao" / "crowd-comparisons.csv"
GPT4 = VOTES / "llmfao" / "gpt4-crowd-comparisons.csv"
WINNERS = {"left": evalica.Winner.X, "right": evalica.Winner.Y, "tie": evalica.Winner.Draw}


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def gap(label, ours, theirs):
    difference = (pd.Series(ours) - pd.Series(theirs)).abs().max(skipna=False)
    print(f"{label}: largest difference {difference:.1e}")


def llmfao():
    golden = pd.read_csv(VOTES / "llmfao" / "llmfao-golden.csv", index_col=[0, 1])["score"]
    strengths = 10 ** (pd.Series(point_ratings(read_votes(CROWD))) / 400)
    gap("LLMFAO, Bradley-Terry", strengths / strengths.sum(), golden["bradley_terry"])
    [pooled] = rank_answers(read_votes({**row, "prompt": "all"} for row in rows(CROWD)))
    gap("LLMFAO, PageRank", {a.answer: a.pagerank for a in pooled.answers}, golden["pagerank"])
    print(f"LLMFAO, people and GPT-4: Spearman {rank(GPT4, against=CROWD).against.spearman:.4f}")


def arena():
    data = json.loads((VOTES / "chatbot_arena" / "chatbotarena_20240814.json").read_text("utf-8"))
    votes = (
        {"model_a": data["models"][a], "model_b": data["models"][b], "winner": winner}
        for (a, b), counts in zip(data["X"], data["Y"], strict=True)
        for winner, count in zip(
            ("model_a", "model_b", "tie", "tie (bothbad)"), counts, strict=True
        )
        for _ in range(count)
    )
    ours = pd.Series(point_ratings(read_votes(votes)))
    ours += 1114 - ours["mixtral-8x7b-instruct-v0.1"]
    board = pd.read_csv(VOTES / "chatbot_arena" / "official_ratings_20240813.csv", index_col=0)
    board = board["rating"].rename({"chatgpt-4o-latest-2024-08-08": "chatgpt-4o-latest"})
    errors = (ours - board).abs().dropna()
    print(f"Arena, {len(errors)} systems: mean error {errors.mean():.2f}, most {errors.max():.2f}")


def llmbar():
    runs = defaultdict(list)
    for row in rows(VOTES / "llmbar" / "verdicts.csv"):
        runs[row["subset"], row["judge"], row["prompt"]].append(row)
    counts, kappas = [], []
    for published in rows(VOTES / "llmbar" / "published_statistics.csv"):
        run = runs[published["subset"], published["judge"], published["prompt"]]
        people, first = llmbar_votes(run, "label", "12"), llmbar_votes(run, "winner_orig", "12")
        second = llmbar_votes(run, "winner_swapped", "21")
        agreements = [agreement_between(order, people) for order in (first, second)]
        ours = [round(each.observed * each.battles) for each in agreements]
        # LLMBar counts two unreadable verdicts as equal. Here they are unscored.
        unread = sum(not row["winner_orig"] + row["winner_swapped"] for row in run)
        ours.append(measure_biases(first + second).order_consistency.count + unread)
        names = ("correct_False", "correct_True", "equal")
        counts.append(ours == [int(published[name].split()[0]) for name in names])
        if all(vote.winner for vote in first + second):
            kappa = agreement_between(second, first).kappa
            kappas.append(np.isclose(kappa, float(published["kappa_agreement"])))
    print(f"LLMBar: the counts match in {sum(counts)} of {len(counts)} runs")
    print(f"LLMBar: kappa between orders matches in {sum(kappas)} of {len(kappas)} complete runs")


def llmbar_votes(run, column, order):
    left, right = order
    sides = {left: "left", right: "right", "": None}
    return [Vote(left=left, right=right, winner=sides[r[column]], question=r["idx"]) for r in run]


def other_libraries():
    crowd, judged = pd.read_csv(CROWD), pd.read_csv(GPT4)
    ranking = rank(CROWD, against=GPT4, by_question=True)
    ours, theirs = {}, {}
    for question in ranking.questions:
        votes = crowd[crowd["prompt"] == int(question.question)]
        scores = evalica.pagerank(
            votes["left"],
            votes["right"],
            [WINNERS[w] for w in votes["winner"]],
            tolerance=1e-13,
            limit=1000,
        ).scores
        for answer in question.answers:
            key = question.question + answer.answer
            ours[key], theirs[key] = answer.pagerank, scores[answer.answer]
    gap("PageRank by question, evalica", ours, theirs)

    table = crowd.pivot(index="worker", columns="id", values="winner")
    gap("Alpha, evalica", ranking.among_raters.alpha, evalica.alpha(table).alpha)
    one = crowd.drop_duplicates("id").merge(judged, on="id")
    agreement = agreement_between(
        read_votes(GPT4), read_votes(crowd.drop_duplicates("id").to_dict("records"))
    )
    gap("Kappa, scikit-learn", agreement.kappa, cohen_kappa_score(one["winner_x"], one["winner_y"]))
    both = pd.DataFrame([point_ratings(read_votes(path)) for path in (CROWD, GPT4)])
    gap("Kendall's tau, SciPy", ranking.against.kendall, kendalltau(*both.to_numpy()).statistic)
    length_control(crowd)


def length_control(crowd):
    answers = pd.read_json(VOTES / "llmfao" / "results.jsonl", lines=True)
    lengths = answers.set_index(["prompt", "name"])["result"].str.len()
    a, b = (
        lengths[list(zip(crowd["prompt"], crowd[s], strict=True))].to_numpy()
        for s in ("left", "right")
    )
    ranking = rank(crowd.assign(length_a=a, length_b=b).to_dict("records"), control_length=True)
    design = pd.get_dummies(crowd["left"], dtype=float).sub(
        pd.get_dummies(crowd["right"], dtype=float), fill_value=0
    )
    design["length"] = (a - b) / np.maximum(a + b, 1)
    won = crowd["winner"].map({"left": 1, "tie": 0.5, "right": 0})
    model = LogisticRegression(C=1e8, fit_intercept=False, tol=1e-10, max_iter=5000)
    model.fit(pd.concat([design] * 2), np.repeat([1, 0], len(won)), np.r_[won, 1 - won])
    elo = pd.Series(model.coef_[0], design.columns).drop("length") * 400 / np.log(10)
    ours = {rating.system: rating.rating for rating in ranking.ratings}
    gap("Length control in Elo, scikit-learn", ours, elo - elo.mean() + 1000)


if __name__ == "__main__":
    llmfao()
    arena()
    llmbar()
    other_libraries()
