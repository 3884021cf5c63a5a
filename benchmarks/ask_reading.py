"""Answers to ClimateQA questions, for reading against the IPCC paragraphs that they cite.

With --show, prints each answer and those paragraphs. Otherwise tallies the model-made labels in
questions/climateqa_labels.jsonl, and counts the answers that have changed since they were read.
"""

import random
import sys
from collections import Counter

from ask_faqs import read_lines
from common import DATA, ROOT, benchmark_settings, cache_model_scores, open_library

from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.library.passages import digest
from climcheck.library.primer.files import findings

SAMPLE = 30


def sampled_questions():
    """Every fifth question was used to adjust the scoring, so none of those is drawn."""
    rows = read_lines(DATA / "questions" / "climateqa_questions.jsonl")
    return random.Random(0).sample([row for number, row in enumerate(rows) if number % 5], SAMPLE)


def edition(answer):
    return digest(repr((answer.answered, [each.text for each in answer.evidence])))[:8]


def show(answers):
    files = (DATA / "corpora" / "ipcc").iterdir()
    paragraphs = {row["id"]: row["text"] for file in files for row in read_lines(file)}
    summarised = {each.source_id: each.summarises for each in findings()}
    for name, answer in answers.items():
        print(f"\n## {name} {edition(answer)} answered={answer.answered} {answer.question}")
        for each in answer.evidence:
            print(f"- ({each.kind}) {each.text}")
            print(f"    > {paragraphs[summarised.get(each.source_id, each.source_id)]}")


def tally(answers):
    labels = read_lines(ROOT / "benchmarks" / "questions" / "climateqa_labels.jsonl")
    for outcome, count in Counter(each["outcome"] for each in labels).most_common():
        print(f"{outcome:25} {count:3} of {len(labels)}")
    for count in ("excerpts", "hold", "to_the_point"):
        print(f"{count:25} {sum(each[count] for each in labels):3}")
    changed = [each["id"] for each in labels if edition(answers[each["id"]]) != each["edition"]]
    print(f"Changed since they were read: {', '.join(changed) or 'none'}")


def main():
    cache_model_scores()
    settings = benchmark_settings(model="embedded")
    open_library(settings)
    answerer = open_answerer(Desk(settings))
    answers = {row["id"]: answerer.ask(row["question"]) for row in sampled_questions()}
    (show if "--show" in sys.argv else tally)(answers)


if __name__ == "__main__":
    main()
