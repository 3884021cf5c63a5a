"""Ends a question's writing: adds the model's own answer and the merged one, and opens the vote."""

from climcheck.bench.entries import MAX_ANSWER_CHARACTERS
from climcheck.bench.tools import RunTools
from climcheck.chat.parsing import Prose
from climcheck.studies.assistant import Assistant
from climcheck.studies.errors import Outdated
from climcheck.studies.store import Studies, StudyView
from climcheck.studies.study import Contribution, StudyQuestion
from climcheck.studies.writing import has_its_answers


def ready_answers(view: StudyView, question_id: str) -> list[Contribution]:
    """A Scientist may go on with fewer answers than the study asks for."""
    question, answers = view.need(StudyQuestion, question_id), view.all(Contribution, question_id)
    if not has_its_answers(view, question_id):
        view.need_scientist()
    if not answers or question.phase == "candidate":
        raise Outdated("Nobody has answered this question yet.")
    return answers


def gather(
    studies: Studies,
    study_id: str,
    user: str,
    question_id: str,
    assistant: Assistant,
    tools: RunTools,
) -> None:
    """Does nothing if it has been done."""
    with studies.reading(study_id, user) as view:
        question = view.need(StudyQuestion, question_id)
        hybrids = [each.answer for each in ready_answers(view, question_id)]
    if question.phase != "write":
        return
    model = assistant.model
    if model:
        reply, _ = tools.ask(model, "answer", Prose, question.question)
        texts = {"model": reply.text, "merged": assistant.merged(question.question, hybrids)}
    else:
        texts = {"model": assistant.alone(question.question)}
    with studies.writing(study_id, user) as view:
        if (question := view.need(StudyQuestion, question_id)).phase == "write":
            for kind, text in texts.items():
                answer = Contribution(
                    question_id=question_id,
                    system=kind,
                    kind=kind,
                    answer=text[:MAX_ANSWER_CHARACTERS],
                    model=model and model.model,
                )
                view.put(answer)
            view.change(question, phase="compare")
