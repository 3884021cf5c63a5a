"""How often an answer cites the right FAQ or its chapter, for the IPCC's own questions.

The questions stand word for word in the corpus, so model-written rewordings are asked instead.
The scoring was adjusted while reading the even-numbered ones, and never the others.
"""

from collections import Counter

from ask_everyday import read_lines
from common import DATA, ROOT, benchmark_settings, cache_model_scores, open_library

from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.library.primer.files import findings


def outcomes(answer, faq, paragraph_of):
    """A primer finding counts as the paragraph it cites. What is only related does not count."""
    used = answer.evidence if answer.answered else ()
    cited = [paragraph_of.get(each.source_id, each.source_id) for each in used]
    chapter = faq["passage_ids"][0].rpartition("/")[0]
    in_chapter = [each.rpartition("/")[0] == chapter for each in cited]
    return {
        "answered": answer.answered,
        "cites the FAQ or its chapter": any(in_chapter),
        "leads with it": any(in_chapter[:1]),
        "cites the FAQ itself": any(each in faq["passage_ids"] for each in cited),
    }


def main():
    cache_model_scores()
    settings = benchmark_settings(model="embedded")
    open_library(settings)
    answerer = open_answerer(Desk(settings))
    paragraph_of = {each.source_id: each.summarises for each in findings()}
    faqs = {each["id"]: each for each in read_lines(DATA / "questions" / "ipcc_faqs.jsonl")}
    reworded = read_lines(ROOT / "benchmarks" / "questions" / "faqs_reworded.jsonl")
    for name, rows in (("read", reworded[::2]), ("held out", reworded[1::2])):
        counts = Counter()
        for row in rows:
            counts.update(outcomes(answerer.ask(row["question"]), faqs[row["id"]], paragraph_of))
        for outcome, count in counts.items():
            print(f"{name:9} {outcome:35} {count:3} of {len(rows)}  {count / len(rows):.0%}")


if __name__ == "__main__":
    main()
