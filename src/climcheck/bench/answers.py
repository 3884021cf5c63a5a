"""Gets each system's answers: from a chat model, from `ask`, from a file, or by damaging others."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from climcheck.bench.damage import damaged
from climcheck.bench.entries import MAX_ANSWER_CHARACTERS, Answer, Question
from climcheck.bench.exchange import read_answers
from climcheck.bench.plan import System
from climcheck.bench.state import State
from climcheck.bench.store import Run
from climcheck.bench.tasks import Task
from climcheck.bench.tools import RunTools
from climcheck.chat.errors import ChatError
from climcheck.chat.parsing import Prose
from climcheck.errors import InputError
from climcheck.records import Call
from climcheck.settings import EMBEDDED, RoleModel

CALLS_OF_ASK = 2  # It writes, and may rewrite.
Write = Callable[[str], tuple[str, tuple[Call, ...]]]


def answer_tasks(state: State, tools: RunTools) -> Iterator[Task]:
    kept = state.run.by_key(Answer)
    for name, system in state.plan.systems.items():
        model = system.chat_model
        if system.ask:
            write, edition = _by_ask(system, tools)
        elif model:
            write = partial(_by_model, tools, model, system.temperature)
            edition = tools.edition(model, "answer", system.temperature)
        else:
            continue
        for question in state.questions:
            earlier = kept.get((question.id, name))
            if earlier and not earlier.error and earlier.edition in (None, edition):
                continue
            blank = Answer(
                question_id=question.id,
                system=name,
                kind=system.kind,
                model=model and model.model,
                edition=edition,
            )
            yield Task(
                blank,
                partial(_answered, blank, question, write),
                model,
                calls=CALLS_OF_ASK if system.ask else 1,
                stand_in=blank.model_copy(update={"answer": f"To come from {edition}."}),
            )


def load_answer_files(state: State) -> None:
    for name, system in state.plan.systems.items():
        if system.file:
            answers = read_answers(system.file, state.run.all(Question), name)
            own = {"edition": "file"} | ({"kind": system.kind} if system.kind else {})
            _replace(state.run, name, [each.model_copy(update=own) for each in answers])


def make_copies(state: State) -> None:
    """Every answer in the run is copied, so that a change of `limit` loses no copy."""
    kept = state.run.by_key(Answer)
    for name, system in state.plan.systems.items():
        if not (system.copy_of and system.damage):
            continue
        if system.copy_of not in state.systems:
            raise InputError(f"{name} is a copy of {system.copy_of}, which has no answers.")
        found = (kept.get((each.id, system.copy_of)) for each in state.run.all(Question))
        originals = [each for each in found if each and each.answer]
        texts = damaged([each.answer for each in originals], system.damage)
        own = {"system": name, "kind": system.kind, "calls": (), "edition": system.damage}
        copies = [
            each.model_copy(update=own | {"answer": text[:MAX_ANSWER_CHARACTERS]})
            for each, text in zip(originals, texts, strict=True)
        ]
        _replace(state.run, name, copies)


def _replace(run: Run, system: str, answers: Sequence[Answer]) -> None:
    kept = run.all(Answer)
    if {each for each in kept if each.system == system} != set(answers):
        run.put([*(each for each in kept if each.system != system), *answers], replacing=Answer)


def _answered(blank: Answer, question: Question, write: Write) -> Answer:
    text, calls = write(question.question)
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise ChatError(f"The answer has over {MAX_ANSWER_CHARACTERS:,} characters.")
    return blank.model_copy(update={"answer": text, "calls": calls})


def _by_model(
    tools: RunTools, model: RoleModel, temperature: float | None, question: str
) -> tuple[str, tuple[Call, ...]]:
    reply, call = tools.ask(model, "answer", Prose, question, temperature=temperature)
    return reply.text, (call,)


def _by_ask(system: System, tools: RunTools) -> tuple[Write, str]:
    model = system.chat_model
    own = {"model": model.model, "roles": {"writer": model}} if model else {"model": EMBEDDED}
    answerer = tools.open_answerer(system.corpora, own)

    def write(question: str) -> tuple[str, tuple[Call, ...]]:
        if model:
            tools.chat.spend(CALLS_OF_ASK)
        answer = answerer.ask(question)
        return answer.answer, answer.calls

    return write, answerer.fingerprint
