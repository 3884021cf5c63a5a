"""The twelve verdicts of Climate Feedback, and the coarser levels that group them."""

from enum import StrEnum


class Credibility(StrEnum):
    """Level 2."""

    VERY_HIGH = "very_high"
    HIGH = "high"
    NEUTRAL = "neutral"
    LOW = "low"
    VERY_LOW = "very_low"


class Verdict(StrEnum):
    """Level 1. `not_enough_information` is about our sources, and stands outside the scale."""

    ACCURATE = "accurate"
    CORRECT = "correct"
    MOSTLY_ACCURATE = "mostly_accurate"
    MOSTLY_CORRECT = "mostly_correct"
    CORRECT_BUT = "correct_but"
    IMPRECISE = "imprecise"
    LACKS_CONTEXT = "lacks_context"
    UNSUPPORTED = "unsupported"
    MISLEADING = "misleading"
    FLAWED_REASONING = "flawed_reasoning"
    INACCURATE = "inaccurate"
    INCORRECT = "incorrect"
    NOT_ENOUGH_INFORMATION = "not_enough_information"

    @property
    def credibility(self) -> Credibility | None:
        return _SCALE[self][0]

    @property
    def meaning(self) -> str:
        return _SCALE[self][1]

    def at_level(self, level: int) -> str | None:
        """This verdict's class at level 1 to 4, or None for not enough information."""
        if self.credibility is None:
            return None
        side = self.credibility.removeprefix("very_")
        two_way = "not_credible" if side == "low" else "credible"
        return (self.value, self.credibility.value, side, two_way)[level - 1]


_SCALE: dict[Verdict, tuple[Credibility | None, str]] = {
    Verdict.ACCURATE: (Credibility.VERY_HIGH, "An observation that fits the data"),
    Verdict.CORRECT: (Credibility.VERY_HIGH, "A well-tested explanation"),
    Verdict.MOSTLY_ACCURATE: (
        Credibility.HIGH,
        "A sound observation that needs a small clarification",
    ),
    Verdict.MOSTLY_CORRECT: (Credibility.HIGH, "A sound explanation, put a little too strongly"),
    Verdict.CORRECT_BUT: (Credibility.HIGH, "True, with a caveat that the reader needs"),
    Verdict.IMPRECISE: (Credibility.NEUTRAL, "Too vague to pin down"),
    Verdict.LACKS_CONTEXT: (Credibility.NEUTRAL, "Leaves out something that changes the picture"),
    Verdict.UNSUPPORTED: (Credibility.LOW, "The research does not back it"),
    Verdict.MISLEADING: (Credibility.LOW, "Holds some truth and leaves a false impression"),
    Verdict.FLAWED_REASONING: (Credibility.VERY_LOW, "The conclusion does not follow"),
    Verdict.INACCURATE: (Credibility.VERY_LOW, "An observation that the data contradict"),
    Verdict.INCORRECT: (Credibility.VERY_LOW, "An explanation that fails its tests"),
    Verdict.NOT_ENOUGH_INFORMATION: (None, "The sources at hand do not settle it"),
}
