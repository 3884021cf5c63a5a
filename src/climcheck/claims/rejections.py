"""The ways in which a text says that what it has just mentioned is untrue."""

import re

VIEW = r"(?:myth|misconception|claim|idea|notion|belief|argument|assertion|suggestion)s?"
UNTRUE = (
    r"(?:false|untrue|wrong|incorrect|inaccurate|misleading|mistaken|nonsense|rubbish|baseless"
    r"|unfounded|absurd|bogus|debunked|disproved|refuted|a (?:\w+ )?(?:myth|lie|misconception)"
    r"|(?:not|n't) (?:\w+ )?(?:true|so(?!.\w)|the case|right(?! to)|correct|accurate|supported"
    r"|borne out|follow|hold (?:up|water)|stand up|add up|what the \w+ shows?)"
    r"|no (?:evidence|basis|truth)(?: (?:for|to|in) (?:this|that|it))?(?!.\w))"
)
_LINKING = (
    r"(?:'s|'re| (?:is|are|was|were|has|have|been|does|do|all|both|just|quite|plain|flat|dead"
    r"|also|of (?:this|that|it|them)|\w+ly))*"
)
_REJECTION = re.compile(
    r"(?:^|, (?:but|and) |: )(?:(?:but|yet|however|well|no|sorry|unfortunately|except),? )?"
    rf"(?:(?:(?:the|this|that|these|those|his|her|their) (?:{VIEW}|posts?|statements?)"
    rf"|this|that|it|they|he|she|these|those|both|there){_LINKING} ?{UNTRUE}"
    r"(?! (?:that|to (?:say|claim))\b)"
    r"|the \w+ (?:says?|shows?|suggests?) (?:otherwise|the opposite)"
    r"|(?:none|neither)(?: of \w+| \w+)? (?:is|are) (?:true|right|correct)"
    r"|(?:it|they|he|she) (?:\w+n't|\w+ not|cannot)\W*$)"
    rf"|^(?:verdict: |rating: )?(?:\w+ )?(?:{UNTRUE}|nope|hardly|not (?:quite|really))\W*$",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"(?:but,? )?(?:in (?:reality|truth)|the (?:truth|reality) is|on the contrary)\b"
    r"|but,? (?:in fact|actually)\b|(?:the )?(?:fact|reality|truth):",
    re.IGNORECASE,
)
LONGEST_BARE_REJECTION = 12  # words


def rejects(words: str) -> bool:
    return bool(_REJECTION.search(words))


def only_rejects(words: str) -> bool:
    """Whether the words say that something else is untrue, and claim nothing themselves."""
    return len(words.split()) <= LONGEST_BARE_REJECTION and rejects(words)


def corrects(words: str) -> bool:
    return bool(_CORRECTION.match(words))
