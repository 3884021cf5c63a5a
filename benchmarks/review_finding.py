"""How many of the labelled claims in benchmarks/articles the embedded finder finds.

    python benchmarks/review_finding.py [--errors] [SET]

The articles and labels are model-written. A found claim is right if it overlaps a labelled one
that no other has been matched to. No verdict is reached, so this takes seconds.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from climcheck.desk.desk import Desk
from climcheck.progress import no_progress
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.inputs import from_file
from climcheck.reviewing.sentences import sentences_of
from climcheck.settings import load_settings

ARTICLES = Path(__file__).with_name("articles")


def labelled_articles(folder):
    """Each article, with the start, end and `reported` of each labelled claim."""
    labels = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text("utf-8").splitlines():
        label = json.loads(line)
        labels[label["file"]].append(label)
    for name, rows in labels.items():
        article = from_file(folder / name)
        spans, position = [], 0
        for row in rows:
            words = re.compile(r"\s+".join(map(re.escape, row["words"].split())))
            if not (match := words.search(article.text, position)):
                sys.exit(f"{name}: the reader lost {row['words']!r}.")
            spans.append((*match.span(), row["reported"]))
            position = match.end()
        yield article, spans


def outcomes(article, labels, library):
    unmatched = list(labels)
    for found in find_claims(article.text, sentences_of(article), library, no_progress):
        overlapping = [each for each in unmatched if each[0] < found.end and found.start < each[1]]
        if not overlapping:
            yield "extra", found.claim
            continue
        label = min(overlapping, key=lambda each: each[2] != found.reported)
        unmatched.remove(label)
        yield (
            ("own", "wrongly marked", "unmarked", "reported")[2 * label[2] + found.reported],
            found.claim,
        )
    for start, end, reported in unmatched:
        yield "missed reported" if reported else "missed", " ".join(article.text[start:end].split())


def main():
    library = Desk(load_settings()).library
    for folder in sorted(path.parent for path in ARTICLES.glob("*/labels.jsonl")):
        if {*sys.argv[1:]} - {"--errors"} and folder.name not in sys.argv:
            continue
        counts = Counter()
        for article, labels in labelled_articles(folder):
            for outcome, words in outcomes(article, labels, library):
                counts[outcome] += 1
                if "--errors" in sys.argv and outcome not in ("own", "reported"):
                    print(f"  {outcome}, {article.source}: {words}")
        missed = counts["missed"] + counts["missed reported"]
        right = counts.total() - missed - counts["extra"]
        reported = counts["reported"] + counts["unmarked"] + counts["missed reported"]
        print(
            f"{folder.name}: {right + missed} claims, recall {right / (right + missed):.1%}, "
            f"precision {right / (right + counts['extra']):.1%}. "
            f"{counts['reported']} of {reported} reported claims found and marked, "
            f"{counts['wrongly marked']} of the authors' own wrongly marked."
        )


if __name__ == "__main__":
    main()
