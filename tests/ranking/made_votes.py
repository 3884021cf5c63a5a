from itertools import combinations

import numpy as np

from climcheck.ranking.ranking import Vote


def record(left, right, wins=0, losses=0, ties=0, **fields):
    counts = {"left": wins, "right": losses, "tie": ties}
    return [
        Vote(left=left, right=right, winner=winner, **fields)
        for winner, count in counts.items()
        for _ in range(count)
    ]


def league(strengths, questions=40, spread=0.0, length_effect=0.0, lengths=None):
    """Every pair meets on each question. `spread` is how far quality varies by question."""
    random = np.random.default_rng(0)
    votes = []
    for question in range(questions):
        quality = {name: random.normal(mean, spread) for name, mean in strengths.items()}
        length = {name: random.integers(1, 2 * (lengths or {}).get(name, 500)) for name in quality}
        for a, b in combinations(strengths, 2):
            lead = (length[a] - length[b]) / (length[a] + length[b])
            won = int(quality[a] - quality[b] + length_effect * lead + random.logistic() > 0)
            fields = {
                "question": f"q{question}",
                "left_length": length[a],
                "right_length": length[b],
            }
            votes += record(a, b, won, 1 - won, **fields)
    return votes
