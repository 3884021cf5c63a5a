"""Scores a judge against pairs of answers that people have labelled."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from climcheck.bench.entries import Answer, Battle, Entry, Judgement, Key, Question, Variant
from climcheck.bench.judging.panel import both_orders, decided, seat_panel
from climcheck.bench.rows import records_in
from climcheck.bench.state import Contest, Side
from climcheck.bench.store import Run
from climcheck.bench.tasks import carry_out
from climcheck.bench.tools import RunTools
from climcheck.formats.rows import Row, column_key
from climcheck.progress import Progress, no_progress
from climcheck.ranking.agreement import agreement_between
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.ranking import Biases, Vote, Winner
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.stats.bootstrap import Share, share_of

_QUESTION = ("input", "question", "instruction", "prompt")
_ANSWERS = (("output_1", "answer_a", "response_a"), ("output_2", "answer_b", "response_b"))
_LABEL = ("label", "winner")
_WORDS: dict[Winner, tuple[str, ...]] = {
    "left": ("1", "1.0", "a", "left", "model_a", *_ANSWERS[0]),
    "right": ("2", "2.0", "b", "right", "model_b", *_ANSWERS[1]),
    "tie": ("tie", "draw", "tie_(bothbad)"),
}
_SYSTEMS = ("first", "second")


class LabelledPair(Entry):
    line: int
    question: str
    answers: tuple[str, str]
    label: Winner

    @property
    def key(self) -> Key:
        return (self.line, self.question, *self.answers)


class JudgeScore(Record):
    """`accuracy` is that of the majority of both orders, where a tie is right only on a tie.

    `single_order` takes each judgement alone, and `both_orders` needs all of a pair's to be right.
    """

    schema_version: int = SCHEMA_VERSION
    judges: tuple[str, ...]
    variant: Variant
    pairs: int
    unscored: int
    ties: int
    accuracy: Share | None
    accuracy_without_ties: Share | None
    single_order: Share | None
    both_orders: Share | None
    kappa: float | None
    biases: Biases


def read_pairs(path: Path) -> list[LabelledPair]:
    return records_in(path, (*_ANSWERS[0], *_ANSWERS[1]), _pair)


def score_judge(
    tools: RunTools,
    pairs: Sequence[LabelledPair],
    variant: Variant,
    progress: Progress = no_progress,
) -> JudgeScore:
    """The pairs have no rubric and are not audited."""
    plan, settings = tools.plan, tools.settings
    panel = seat_panel(tools)
    models = [tools.chat.endpoint(judge.model) for judge in panel.values() if judge.model]
    contests = [_contest(str(number), pair) for number, pair in enumerate(pairs, 1)]
    tasks = [
        task
        for contest in contests
        for sides in contest.pairs()
        for task in both_orders(panel, contest, sides, variant, {})
    ]
    found: dict[str, list[Judgement]] = {contest.question.id: [] for contest in contests}
    # The saved replies are enough to go on from, so no run is kept.
    with TemporaryDirectory() as folder, Run(Path(folder)) as scratch:
        carry_out(tasks, scratch, settings.concurrency if models else 1, "Judging", progress)
        for judgement in scratch.all(Judgement):
            found[judgement.question_id].append(judgement)
    battles = [
        decided(contest.battle(*sides, variant), found[contest.question.id], plan.win_and_tie)
        for contest in contests
        for sides in contest.pairs()
    ]
    scored = [(b, pair.label) for b, pair in zip(battles, pairs, strict=True) if b.winner]
    people = [battle.vote().model_copy(update={"winner": label}) for battle, label in scored]
    orders = [
        [each.winner_from(b.left) == label for each in b.judgements if each.winner]
        for b, label in scored
    ]
    return JudgeScore(
        judges=tuple(panel),
        variant=variant,
        pairs=len(pairs),
        unscored=len(pairs) - len(scored),
        ties=sum(battle.winner == "tie" for battle, _ in scored),
        accuracy=share_of([battle.winner == label for battle, label in scored]),
        accuracy_without_ties=share_of(
            [b.winner == x for b, x in scored if "tie" not in (b.winner, x)]
        ),
        single_order=share_of([right for each in orders for right in each]),
        both_orders=share_of([all(each) for each in orders]),
        kappa=agreement_between([b.vote() for b, _ in scored], people).kappa if scored else None,
        biases=measure_biases(_vote(b, each) for b in battles for each in b.judgements),
    )


def _pair(row: Row) -> LabelledPair:
    question, label = row.get(*_QUESTION), row.get(*_LABEL)
    if not (question and label):
        raise ValueError(f"It needs {' or '.join(_LABEL if question else _QUESTION)}")
    winner = next((each for each, words in _WORDS.items() if column_key(label) in words), None)
    if winner is None:
        raise ValueError(f"The label {label[:80]!r} is not 1, 2, A, B or tie")
    first, second = (row.get(*names) or "(No answer.)" for names in _ANSWERS)
    return LabelledPair(line=row.line, question=question, answers=(first, second), label=winner)


def _contest(number: str, pair: LabelledPair) -> Contest:
    # Such a prompt may hold a whole document, so it is spared the limit on a question's length.
    question = Question(id=number, question=number).model_copy(update={"question": pair.question})
    blank = Answer(question_id=number, system=number)
    answers = (
        blank.model_copy(update={"system": system, "answer": text})
        for system, text in zip(_SYSTEMS, pair.answers, strict=True)
    )
    return Contest(question, None, tuple(Side(answer, None) for answer in answers))


def _vote(battle: Battle, judgement: Judgement) -> Vote:
    words = {battle.left: battle.left_length, battle.right: battle.right_length}
    lengths = {"left_length": words[judgement.left], "right_length": words[judgement.right]}
    return judgement.vote(rater=judgement.judge).model_copy(update=lengths)
