"""The starter questions, and tables of questions such as CLINB-questions.csv."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from climcheck.bench.entries import (
    TOPICS,
    Criterion,
    Difficulty,
    Question,
    Rubric,
    Topic,
    WorkingGroup,
)
from climcheck.bench.rows import records_in
from climcheck.formats.files import File
from climcheck.formats.rows import Row
from climcheck.library.passages import digest

Label = TypeVar("Label", bound=str)

_TEXT = ("question", "question_text", "prompt")
# The paper's long names hold the short ones, as "Mitigation Pathways" holds "Pathways".
_TOPICS: dict[str, Topic] = {topic.casefold().removesuffix("s") + "s?": topic for topic in TOPICS}
_DIFFICULTIES: dict[str, Difficulty] = {
    r"high[ _-]?confidence": "High Confidence",
    "advanced": "Advanced",
    "open": "Open",
}
_GROUPS: dict[str, WorkingGroup] = {
    r"(?:wg)?(?:i|1)": "I",
    r"(?:wg)?(?:ii|2)": "II",
    r"(?:wg)?(?:iii|3)": "III",
}


def starter() -> tuple[list[Question], list[Rubric]]:
    """The topics take turns, so that the first few questions are a fair sample."""
    folder = Path(__file__).with_name("starter")
    by_topic = [
        tomllib.loads((folder / f"{topic.lower()}.toml").read_text("utf-8"))["questions"]
        for topic in TOPICS
    ]
    questions, rubrics = [], []
    for number, turn in enumerate(zip(*by_topic, strict=True), 1):
        for topic, entry in zip(TOPICS, turn, strict=True):
            question = Question(
                id=f"{topic.lower()}-{number}",
                question=entry["question"],
                topics=(topic,),
                difficulties=(entry["difficulty"],),
                working_groups=entry["working_groups"],
                model_written=True,
            )
            criteria = (Criterion(text=text, weight=weight) for weight, text in entry["criteria"])
            questions.append(question)
            rubrics.append(
                Rubric(
                    question_id=question.id,
                    cheat_sheet=entry["cheat_sheet"],
                    criteria=tuple(criteria),
                    model_written=True,
                )
            )
    return questions, rubrics


def read_questions(path: File) -> list[Question]:
    """A question with no id gets one from its text, so that the order of rows does not matter."""
    return records_in(path, _TEXT, _question)


def _question(row: Row) -> Question:
    if not (text := row.get(*_TEXT)):
        raise ValueError("It has no question")
    return Question(
        id=row.get("question_id", "id") or digest(text)[:8],
        question=text,
        topics=_labels(row.get("topics", "topic"), _TOPICS, "topic"),
        difficulties=_labels(
            row.get("difficulties", "difficulty", "level"), _DIFFICULTIES, "difficulty"
        ),
        working_groups=_labels(
            row.get("working_groups", "working_group", "wg"), _GROUPS, "working group"
        ),
        model_written=(row.get("model_written") or "").casefold() == "true",
    )


def _labels(cell: str | None, known: Mapping[str, Label], noun: str) -> tuple[Label, ...]:
    """Reads a Python or JSON list, such as ['I', 'II'], or plain words, such as "WG1; WG2"."""
    cell = (cell or "").strip("[]() ")
    items = re.findall(r"""['"‘“]([^'"’”]*)['"’”]""", cell) or re.split("[;|/]", cell)
    found: list[Label] = []
    for item in filter(str.strip, items):
        named = [label for word, label in known.items() if re.search(rf"\b{word}\b", item, re.I)]
        if not named:
            choices = ", ".join(known.values())
            raise ValueError(f"{item.strip()[:80]!r} is no {noun}. Use one of: {choices}")
        found += named
    return tuple(dict.fromkeys(found))
