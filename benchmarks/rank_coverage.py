"""How often the 95% intervals hold the true rating, in simulated benchmarks.

    python benchmarks/rank_coverage.py

Every pair of six systems meets on each question, and an answer's quality varies by question.
"""

from itertools import combinations

import numpy as np

from climcheck.ranking.ranking import Vote
from climcheck.ranking.rating import point_ratings, rank_votes

STRENGTHS = np.linspace(-0.8, 0.8, 6)
TRIALS, ROUNDS = 100, 300


def simulate(questions, random):
    votes = []
    for question in range(questions):
        quality = random.normal(STRENGTHS)
        for left, right in combinations(range(len(quality)), 2):
            margin = quality[left] - quality[right] + random.logistic()
            winner = "tie" if abs(margin) < 0.3 else "left" if margin > 0 else "right"
            votes.append(
                Vote(left=f"{left}", right=f"{right}", winner=winner, question=f"{question}")
            )
    return votes


def main():
    random = np.random.default_rng(0)
    truth = point_ratings(simulate(10_000, random))
    for questions in (10, 36):
        held = {"questions": [], "battles": []}
        for trial in range(TRIALS):
            votes = simulate(questions, random)
            for unit, hits in held.items():
                ranking = rank_votes(votes, rounds=ROUNDS, seed=trial, resample=unit)
                hits += [r.low <= truth[r.system] <= r.high for r in ranking.ratings]
        shares = ", ".join(f"{np.mean(hits):.1%} by {unit}" for unit, hits in held.items())
        print(f"{questions} questions: {shares}")


if __name__ == "__main__":
    main()
