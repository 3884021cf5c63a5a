"""Tells whether a sentence asserts something, or only asks or reports a view."""

import re

from climcheck.language.sentences import split_sentences

_ASKS = re.compile(
    r"(?:is|are|was|were|does|did|can|will|has|have|should|could|would|do(?! not)"
    r"|(?:why|when|where|how(?: \w+)?) (?:is|are|was|were|do|does|did|can|will|has|have)) ",
    re.IGNORECASE,
)
LONGEST_BARE_QUESTION = 8  # words. Past it, a statement with a question mark is still a statement.
_QUESTION_WORD = re.compile(
    r"\b(?:who|what|which|why|when|where|how)\b"
    r"|(?:^|, )(?:is|are|was|were|do|does|did|can|will|has|have|should|could|would)(?:n't)? "
    r"(?!\w+\?)",
    re.IGNORECASE,
)
_RHETORICAL_QUESTION = re.compile(r"if\b|.*, (?:so|then) (?:how|why)\b", re.I)
_OTHERS_VIEW = re.compile(
    r"\b(?:AR[1-5]|[FST]AR|(?:First|Second|Third|Fourth|Fifth) Assessment Report"
    r"|(?:[Ee]arly|[Ee]arlier|[Pp]revious|[Oo]lder) (?:studies|reports?|assessments?|estimates))\b"
    r"[^.;]{0,40}\b(?:concluded|assessed|reported|stated|found|noted|estimated|suggested|projected)"
    r"|\b(?:[Ss]ome|[Cc]ritics|[Ss][ck]eptics|[Cc]ontrarians|[Oo]pponents|[Dd]eniers)(?: \w+){0,3}"
    r" (?:argued?|claim(?:ed)?|contend(?:ed)?|asserte?d?|believed?|say|said|insist(?:ed)?)\b"
    r"|\b(?:is|was|were|been) (?:(?:often|sometimes|widely|commonly) (?:argued|claimed|said)"
    r"|(?:once|long|previously|originally) (?:thought|believed|assumed)"
    r"|argued|claimed|hypothesi[sz]ed|speculated|suggested|proposed) that\b"
    r"|\b(?:myth|misconception|misperception|claim|view|notion|idea|belief|theory|hypothesis|argument)s?"
    r"(?: (?:of|for) [^,.;]{1,60}?)? (?:is |was |holds |states )?that\b"
)


def is_question(text: str) -> bool:
    """Whether the text only asks. A question put to make a point still makes a claim."""
    sentences = split_sentences(text)
    if len(sentences) == 1 and _ASKS.match(text) and not text.endswith((".", "!")):
        return True
    return all(
        sentence.rstrip("\"'!)").endswith("?")
        and not _RHETORICAL_QUESTION.match(sentence)
        and (len(sentence.split()) <= LONGEST_BARE_QUESTION or _QUESTION_WORD.search(sentence))
        for sentence in sentences
    )


def reports_a_view(sentence: str) -> bool:
    """Whether a source is only asking, or describing what others or older reports held."""
    return sentence.endswith("?") or bool(_OTHERS_VIEW.search(sentence))
