"""How many everyday questions a fresh install answers, and how many it only says that it has.

    python benchmarks/ask_everyday.py [everyday | held_out] [--show]

Each question is asked anew. The opening of a right answer matches the question's `key`, a
model-written pattern; a question with no key must be declined. A key can misjudge a wording that
it did not foresee, so read the answers that are printed: all with --show, or else the misses.
"""

import json
import re
import sys
from collections import Counter
from tempfile import TemporaryDirectory

from common import ROOT, cache_model_scores

from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings

RIGHT, WRONG = "answered", "marked answered, but not"


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def outcome(answer, key):
    if not answer.answered:
        return "declined" if key else "off topic, and declined"
    return RIGHT if key and re.search(key, opening(answer)) else WRONG


def opening(answer):
    return answer.answer.partition("\n")[0]


def main():
    cache_model_scores()
    name = next((each for each in sys.argv[1:] if each != "--show"), "held_out")
    rows, counts = read_lines(ROOT / "benchmarks" / "questions" / f"{name}.jsonl"), Counter()
    with TemporaryDirectory() as home:
        answerer = open_answerer(Desk(load_settings(home=home, model="embedded")))
        for row in rows:
            answer = answerer.ask(row["question"])
            counts[result := outcome(answer, row["key"])] += 1
            if result in (WRONG, "declined") or "--show" in sys.argv:
                print(f"{row['question']} ({row['kind']}: {result})\n    {opening(answer)}")
    print(f"\n{sum(bool(row['key']) for row in rows)} of {len(rows)} questions are about climate.")
    for result, count in counts.most_common():
        print(f"{result:26}{count:3}")


if __name__ == "__main__":
    main()
