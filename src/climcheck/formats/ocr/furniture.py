"""The words that an app puts around a post: handles, times, counts and buttons."""

import re

_CLOCK = r"\d{1,2}:\d\d(?: ?[ap]\.?m\.?)?"
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
_SPAN = "(?:[smhdwy]|mo|(?:sec|second|min|minute|hr|hour|day|wk|week|month|yr|year)s?)"
_COUNT = r"\d[\d.,]* ?[km]?"
_COUNTED = (
    "likes?|views?|comments?|repl(?:y|ies)|shares?|reposts?|retweets?|quotes?|quote tweets?"
    "|bookmarks?|reactions?|others|followers|following|subscribers|members|points?|(?:up)?votes?"
    "|boosts?|favou?rites?|saves?|notes|answers|min read"
)
_HANDLE = re.compile(r"@ ?[\w.@-]+|\b[ru]/[\w.-]+|\b\w+_[\w.]+|\b\w\w+(?:\.\w+)+\.[a-z]{2,}\b")
# Each of these shows that a line is the app's, unless a sentence stands around it.
_SIGN = re.compile(
    rf"{_HANDLE.pattern}|\b(?:{_CLOCK}|(?:\d\d?|an?) ?{_SPAN}\.? ago|\d\d?(?:[smhdwy]|mo)"
    rf"|{_COUNT} ?(?:more )?(?:{_COUNTED})|\d\d? {_MONTH}\.?(?: \d{{4}})?"
    rf"|{_MONTH}\.? \d\d?(?:, ?\d{{4}})?|\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}|just now|edited"
    r"|(?:https?://)?[\w.-]+\.(?:com|org|net|gov|edu|social|co\.uk)(?:/\S*)?)\b",
    re.IGNORECASE,
)
_BUTTON = re.compile(
    rf"\b(?:(?:write|add|post|leave|type|send|tweet) (?:a|your) (?:public )?\w+"
    r"|(?:see|show|view|read|load) (?:all|more|less|translation|original|this thread|previous)"
    r"|(?:forwarded|replying to|liked by|posted by|sort by|translated? (?:post|tweet|from))\b.*"
    r"|sent from my \w+|type here|original (?:sound|audio)|friends"
    r"|most relevant|for you|you and|last (?:reply|seen)|sign (?:in|up)|log in|learn more"
    rf"|{_COUNTED}|follow|subscribe|join|connect|send|post|tweet|thread|message|award|report|more"
    r"|home|search|explore|notifications|messages|profile|back|public|sponsored|promoted|pinned"
    r"|online|delivered|today|yesterday|at|[345]g|lte|wi-?fi)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{2,}|[\u3040-\u30ff\u4e00-\u9fff]")
_STATING = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|can|do|does|did|isn|aren|not|no|than)\b|°|\bCO2\b",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    r"\b(?:climate|warm|cool|ice\b|seas?\b|carbon|glacier|emission|temperature|coal\b|hoax)",
    re.IGNORECASE,
)
_SENT_AT = re.compile(
    rf"(?<!\bat )(?<!\bby )(?<!\bto )(?<!until )\b{_CLOCK}[ ✓✔√/]*$", re.IGNORECASE
)
_CUT_SHORT = re.compile(r"(?:(?<=…)|(?<=\.\.\.)) ?(?:see |show |read )?more$", re.IGNORECASE)


def is_furniture(line: str) -> bool:
    """Nothing is left of it but a name, once the app's words are taken out."""
    rest, signs = _SIGN.subn(" ", line)
    words = _WORD.findall(_BUTTON.sub(" ", rest))
    if not words:
        return True
    is_name = len(words) <= 4 and sum(not word[0].isupper() for word in words) <= len(words) // 3
    is_tally = signs > 1 and len(re.findall("[·•|]", line)) > 1 and not _SUBJECT.search(line)
    return bool(signs) and (is_name or is_tally) and not _STATING.search(line)


def is_byline(line: str) -> bool:
    return is_furniture(line) and bool(_SIGN.search(line))


def may_state(line: str) -> bool:
    return bool(_STATING.search(line) or (line.count(" ") > 1 and _SUBJECT.search(line)))


def trailing(line: str) -> str:
    """A message's time, or the link that unfolds a long post, which share its last line."""
    found = _SENT_AT.search(line) or _CUT_SHORT.search(line)
    return found[0] if found and found.start() else ""
