"""Ends a question's writing: adds the model's own answer and the merged one, and opens the vote."""

from climcheck.bench.plan import Plan
from climcheck.bench.records import MAX_ANSWER_CHARACTERS
from climcheck.bench.workshop import Workshop
from climcheck.chat.parsing import Prose
from climcheck.editor.assistant import Assistant
from climcheck.editor.errors import Outdated
from climcheck.editor.records import Contribution, StudyQuestion
from climcheck.editor.store import Desk, Studies
from climcheck.editor.writing import has_its_answers
from climcheck.settings import Settings


def ready_answers(desk: Desk, question_id: str) -> list[Contribution]:
    """A Scientist may go on with fewer answers than the study asks for."""
    question, answers = desk.need(StudyQuestion, question_id), desk.all(Contribution, question_id)
    if not has_its_answers(desk, question_id):
        desk.need_scientist()
    if not answers or question.phase == "candidate":
        raise Outdated("Nobody has answered this question yet.")
    return answers


def gather(
    studies: Studies,
    study_id: str,
    user: str,
    question_id: str,
    assistant: Assistant,
    settings: Settings,
) -> None:
    """Does nothing if it has been done."""
    with studies.reading(study_id, user) as desk:
        question = desk.need(StudyQuestion, question_id)
        hybrids = [each.answer for each in ready_answers(desk, question_id)]
    if question.phase != "write":
        return
    model = assistant.model
    if model:
        reply, _ = Workshop(settings, Plan()).ask(model, "answer", Prose, question.question)
        texts = {"model": reply.text, "merged": assistant.merged(question.question, hybrids)}
    else:
        texts = {"model": assistant.alone(question.question)}
    with studies.writing(study_id, user) as desk:
        if (question := desk.need(StudyQuestion, question_id)).phase == "write":
            for kind, text in texts.items():
                answer = Contribution(
                    question_id=question_id,
                    system=kind,
                    kind=kind,
                    answer=text[:MAX_ANSWER_CHARACTERS],
                    model=model and model.model,
                )
                desk.put(answer)
            desk.change(question, phase="compare")
