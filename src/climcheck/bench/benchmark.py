"""Runs a benchmark's stages in order. Each does only the work that is missing or stale."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

from climcheck.bench.answers import answer_tasks, load_answer_files, make_copies
from climcheck.bench.audits import audit_tasks
from climcheck.bench.drafting import Drafter, draft_tasks, extension_tasks
from climcheck.bench.entries import Answer, Entry, Preference, Profile, Question, Rubric
from climcheck.bench.exchange import KINDS, Wording, put_questions, read_preferences, read_rubrics
from climcheck.bench.judging.panel import judgement_tasks, score_tasks, seat_panel
from climcheck.bench.profiles import profile_tasks
from climcheck.bench.questions import read_questions, starter
from climcheck.bench.rubrics import add_rubrics, versions_of
from climcheck.bench.state import State
from climcheck.bench.store import Run
from climcheck.bench.tasks import Task, carry_out
from climcheck.bench.tools import RunTools
from climcheck.errors import InputError
from climcheck.progress import Progress, log, no_progress
from climcheck.records import SCHEMA_VERSION, Record

Stage = Literal["questions", "answers", "audits", "rubrics", "scores", "judgements", "profiles"]
STAGES: tuple[Stage, ...] = get_args(Stage)
_DOING: dict[Stage, str] = {
    "answers": "Answering",
    "audits": "Auditing",
    "rubrics": "Drafting rubrics",
    "scores": "Scoring",
    "judgements": "Judging",
    "profiles": "Summarising",
}


class Workload(Record):
    """A stage's work. `calls` are by model, and leave out second attempts and saved replies."""

    schema_version: int = SCHEMA_VERSION
    stage: Stage
    tasks: int
    calls: dict[str, int]
    failed: int = 0


@dataclass(frozen=True)
class Supply:
    """A study's work, which takes the place of the plan's questions, rubrics and votes."""

    questions: Sequence[Question]
    answers: Sequence[Answer]
    rubrics: Sequence[Rubric]
    preferences: Sequence[Preference]


class Benchmark:
    """With a chat model, a stage may raise `RunStopped`: put `whole_run` around the whole job.

    A `dry` one fills the run with stand-ins, so `dry_run` gives it a copy.
    """

    def __init__(
        self,
        tools: RunTools,
        run: Run,
        progress: Progress = no_progress,
        *,
        dry: bool = False,
        supply: Supply | None = None,
    ) -> None:
        self.run = run
        self.plan = tools.plan
        self._progress = progress
        self._tools = tools
        self._dry = dry
        self._supply = supply

    @property
    def state(self) -> State:
        return State(self.run, self.plan)

    def work(self, stages: Collection[Stage] = STAGES, audit_again: bool = False) -> list[Workload]:
        """The plan's files are read first, whatever the stages. A failed task stops no other."""
        with self.run.working():
            if self._supply:
                self._take(self._supply)
            else:
                self._read_files()
            load_answer_files(self.state)
            if not self._dry and "judgements" in stages:  # Before any answer is paid for.
                for model in filter(None, (each.chat_model for each in self.plan.judges.values())):
                    self._tools.chat.endpoint(model)
            self.run.put([self.plan])
            return list(self._stages(stages, audit_again))

    def extend_rubrics(self, system: str) -> Workload:
        with self.run.working():
            return self._do("rubrics", extension_tasks(self.state, Drafter(self._tools), system))

    def _stages(self, stages: Collection[Stage], audit_again: bool) -> Iterator[Workload]:
        tools, panel = self._tools, seat_panel(self._tools, self.run)
        if "answers" in stages:
            yield self._do("answers", answer_tasks(self.state, tools))
            make_copies(self.state)
        if not self.state.systems and set(stages) - {"questions"}:
            raise InputError(f"{self.run.name} has no answers. Name a system, or import some.")
        if "audits" in stages:
            with closing(tools.open_auditor(**dict(self.plan.audit))) as auditor:
                tasks = audit_tasks(self.state, auditor, audit_again)
                yield self._do("audits", tasks, waits=not self.plan.audit.offline)
        if "rubrics" in stages:
            yield self._do("rubrics", draft_tasks(self.state, Drafter(tools)))
        if "scores" in stages:
            yield self._do("scores", score_tasks(self.state, panel))
        to_come = False
        if "judgements" in stages:
            if "unstructured" in self.plan.ablations and not any(j.model for j in panel.values()):
                log.warning("The embedded judge has no prompt, so none can be unstructured.")
            judgements = list(judgement_tasks(self.state, panel))
            to_come = self._dry and bool(judgements)
            yield self._do("judgements", judgements)
        if "profiles" in stages:
            yield self._do("profiles", profile_tasks(self.state, tools, to_come))

    def _do(self, stage: Stage, pending: Iterable[Task], waits: bool = False) -> Workload:
        """Tasks that wait for a server go several at once."""
        tasks, failed = list(pending), 0
        calls: dict[str, int] = {}
        for task in tasks:
            if task.model:
                calls[task.model.model] = calls.get(task.model.model, 0) + task.calls
        if self._dry:
            self.run.put(task.stand_in for task in tasks if task.stand_in)
        elif tasks:
            for model in {task.model for task in tasks if task.model}:
                self._tools.chat.endpoint(model)
            at_once = self._tools.settings.concurrency if calls or waits else 1
            failed = carry_out(tasks, self.run, at_once, _DOING[stage], self._progress)
        return Workload(stage=stage, tasks=len(tasks), calls=calls, failed=failed)

    def _take(self, supply: Supply) -> None:
        if isinstance(self.plan.questions, Path) or self.plan.rubrics or self.plan.votes:
            raise InputError("A study brings its own questions, rubrics and votes. Name no others.")
        put_questions(self.run, supply.questions, alone=True)
        add_rubrics(self.run, supply.rubrics)
        self.run.put(supply.answers)
        self.run.put(supply.preferences, replacing=Preference)

    def _read_files(self) -> None:
        plan, run = self.plan, self.run
        starters, rubrics = starter()
        if isinstance(plan.questions, Path):
            put_questions(run, read_questions(plan.questions), alone=True)
        elif plan.questions == "starter" or not run.all(Question):
            put_questions(run, starters, alone=True)
        questions = run.all(Question)
        if plan.rubrics:
            add_rubrics(run, read_rubrics(plan.rubrics, questions))
        if plan.votes:
            run.put(read_preferences(plan.votes, questions), replacing=Preference)
        shipped = {each.question: rubric for each, rubric in zip(starters, rubrics, strict=True)}
        versions = versions_of(run)
        run.put(
            shipped[each.question].model_copy(update={"question_id": each.id})
            for each in questions
            if each.question in shipped and not versions[each.id]
        )


def dry_run(
    tools: RunTools,
    run: Run | None,
    stages: Collection[Stage] = STAGES,
    audit_again: bool = False,
    supply: Supply | None = None,
) -> list[Workload]:
    """Count the work on a copy of the run, asking no model and no site."""
    with TemporaryDirectory() as folder, Run(Path(folder) / (tools.plan.name or "run")) as copy:
        if run:
            kinds: list[type[Entry]] = [*KINDS.values(), Wording, Profile]
            copy.put(each for kind in kinds for each in run.all(kind))
        return Benchmark(tools, copy, dry=True, supply=supply).work(stages, audit_again)
