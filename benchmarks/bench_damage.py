"""How often the embedded judge prefers `ask`'s answer to a copy that is damaged in one way.

    python benchmarks/bench_damage.py [QUESTIONS]

It runs offline on the primer, with the first starter questions. A tie counts as no win.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from common import cache_model_scores

from climcheck.bench.benchmark import Benchmark
from climcheck.bench.judging.panel import battles_of
from climcheck.bench.plan import Damage, System, demo_plan
from climcheck.bench.store import Run
from climcheck.desk.bench import open_tools
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings


def main():
    cache_model_scores()
    copies = {name: System(copy_of="ask", damage=name) for name in get_args(Damage)}
    limit = int(sys.argv[1]) if sys.argv[1:] else None
    systems = {"ask": System(ask=True), **copies}
    plan = demo_plan().model_copy(update={"systems": systems, "limit": limit})
    with TemporaryDirectory() as home, Run(Path(home) / "damage") as run:
        benchmark = Benchmark(open_tools(Desk(load_settings(home=home)), plan), run)
        benchmark.work()
        state = benchmark.state
        battles = [each for each in battles_of(state) if each.left == "ask"]
        sound = [s.audit for each in state.contests for s in each.sides if s.system == "ask"]
    for name in copies:
        won = Counter(each.winner for each in battles if each.right == name)
        print(f"{name}: the sound answer won {won['left']}, tied {won['tie']}, lost {won['right']}")
    truths = Counter(sentence.truth for audit in sound for sentence in audit.sentences)
    print(f"The sound answers' sentences: {dict(truths)}")


if __name__ == "__main__":
    main()
