"""Whether two spellings name one author, title or journal. In doubt, they do."""

# ruff: noqa: SIM905
import re
import unicodedata
from difflib import SequenceMatcher

SAME_TITLE = 0.85
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SMALL_WORDS = frozenset("a an and at by de der for from in of on the to van von with".split())
_NOTICE = re.compile(r"\W*(?:retracted|withdrawn)(?: article)?\s*[:\]]", re.IGNORECASE)


def fold(text: str) -> str:
    """Words in lower case, with no accents and no punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_LETTERS)
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def content_words(text: str) -> list[str]:
    return [word for word in fold(text).split() if word not in _SMALL_WORDS]


def same_author(ours: str, theirs: str) -> bool:
    """Either may be a surname, a whole name, an organisation or its initials."""
    first, second = ([_umlauts(word) for word in content_words(name)] for name in (ours, theirs))
    if not (first and second):
        return False
    shorter, longer = sorted((first, second), key=len)
    return (
        set(shorter) <= set(longer)
        or "".join(first) == "".join(second)
        or "".join(shorter) == "".join(word[0] for word in longer)
        or SequenceMatcher(None, "".join(first), "".join(second)).ratio() >= 0.9
    )


def title_likeness(cited: str, listed: str) -> float:
    """From 0 to 1. Citations often leave out a subtitle, and so do registries."""
    ours, theirs = _readings(cited), _readings(listed)
    pairs = [(ours[0], each) for each in theirs] + [(each, theirs[0]) for each in ours]
    return max(SequenceMatcher(None, *pair, autojunk=False).ratio() for pair in pairs)


def is_marked_retracted(title: str) -> bool:
    return bool(_NOTICE.match(title))


def same_journal(cited: str, listed: str) -> bool:
    """Allows for abbreviations, initials, and a section's name after a colon."""
    for name in {listed, re.split(r"[:(]| [-–] ", listed)[0]}:
        ours, theirs = (_journal_words(each) for each in (cited, name))
        initials = "".join(word[0] for word in theirs)
        if "".join(ours) in (initials, "".join(theirs)) or ours[-1:] == [initials]:
            return True
        pairs = list(zip(ours, theirs, strict=False))
        is_long_enough = len(ours) == len(theirs) or len(pairs) >= 3
        if is_long_enough and all(_shortens(*pair) or _shortens(*pair[::-1]) for pair in pairs):
            return True
    return False


def _journal_words(name: str) -> list[str]:
    return [word for word in content_words(name) if word != "s"]


def _shortens(short: str, word: str) -> bool:
    """As "Natl" does "National"."""
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


def _readings(title: str) -> list[list[str]]:
    title = _NOTICE.sub("", title[:600], count=1)
    main = content_words(re.split(r"[:?(\[]| [-–—] |\. ", title)[0])
    stems = [content_words(title), *([main] if len(main) >= 3 else [])]
    # Enough of a word to tell it from others, but not British from American.
    return [[re.sub("ou", "o", word).replace("z", "s")[:6] for word in each] for each in stems]


def _umlauts(word: str) -> str:
    return re.sub("(?<=[aou])e", "", word)
