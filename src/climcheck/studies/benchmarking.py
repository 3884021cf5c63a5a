"""A study's finished questions, as `bench` takes them."""

from itertools import count

from climcheck.bench.benchmark import Supply
from climcheck.bench.entries import Rubric
from climcheck.bench.results import Results
from climcheck.studies.curating import ranked_answers
from climcheck.studies.errors import Outdated
from climcheck.studies.store import Studies
from climcheck.studies.study import StudyQuestion
from climcheck.studies.validation import follow_run
from climcheck.studies.voting import preferences


def supply_of(studies: Studies, study_id: str) -> Supply:
    """Hybrid answers are numbered by people's votes, so hybrid-1 is each question's best."""
    answers, rubrics, votes = [], [], []
    with studies.reading(study_id, None) as view:
        view.need_open()
        questions = [each.plain for each in view.all(StudyQuestion) if each.phase == "done"]
        for question in questions:
            ranked, places = ranked_answers(view, question.id), count(1)
            names = {a.system: f"hybrid-{next(places)}" if a.author else a.system for a in ranked}
            answers += [a.plain.model_copy(update={"system": names[a.system]}) for a in ranked]
            rubrics += [each for each in view.all(Rubric, question.id) if each.status == "approved"]
            votes += [
                each.model_copy(update={"left": names[each.left], "right": names[each.right]})
                for each in preferences(view, question.id)
            ]
    if not questions:
        raise Outdated("No question of this study has an approved rubric yet.")
    return Supply(questions, answers, rubrics, votes)


def take_results(studies: Studies, study_id: str, results: Results) -> None:
    """Call this after every run, so that people are compared with what the judge now says."""
    with studies.writing(study_id, None) as view:
        follow_run(view, results)
