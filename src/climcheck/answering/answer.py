"""An answer, and the cited sentences from which it is put together."""

from dataclasses import dataclass

from climcheck.library.figures import Figure
from climcheck.records import SCHEMA_VERSION, Backing, Call, Evidence, Record, Statement


class Answer(Record):
    """`answer` is Markdown, in which [n] is the nth of `evidence`.

    Where `answered` is false, `evidence` holds related passages, if there are any.
    """

    schema_version: int = SCHEMA_VERSION
    question: str
    answer: str
    answered: bool
    statements: tuple[Statement, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    figure: Figure | None = None
    calls: tuple[Call, ...] = ()


@dataclass(frozen=True)
class AnswerLine:
    """A statement before its evidence is numbered."""

    text: str
    evidence: tuple[Evidence, ...]
    support: Backing = "supported"
    not_given: tuple[str, ...] = ()

    @property
    def holds(self) -> bool:
        return self.support == "supported" and not self.not_given


@dataclass(frozen=True)
class AnswerDraft:
    answered: bool
    lines: tuple[AnswerLine, ...] = ()
    calls: tuple[Call, ...] = ()
    opening: str = ""  # Markdown, such as "Yes.", or why there is no answer.

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(each for line in self.lines for each in line.evidence))

    @property
    def statements(self) -> tuple[Statement, ...]:
        numbers = {each: number for number, each in enumerate(self.evidence, 1)}
        return tuple(
            Statement(
                text=line.text,
                references=tuple(sorted({numbers[each] for each in line.evidence})),
                support=line.support,
                not_given=line.not_given,
            )
            for line in self.lines
        )
