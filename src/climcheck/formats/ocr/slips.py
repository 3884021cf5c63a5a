"""Mends the misreadings that have only one sensible reading. No word or figure is guessed."""

import re
from collections.abc import Callable
from unicodedata import normalize

from climcheck.formats import prose

_HAN_OR_KANA = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_WIDE_FORM = re.compile("[\uff01-\uff5e℃℉]")
_AS_DIGITS = str.maketrans("OoIl", "0011")
_SLIPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Formulas: a zero for the O, or the lowered figure set apart or taken for a comma.
    (r"(?<![A-Za-z\d])([GMk]?t)?[Cc][0Oo] ?[2²](?![\d%]|[.,]\d)", r"\1CO2"),
    (r"\bCO[,z](?= (?:is|was|has|levels?|emissions?|concentrations?)\b)", "CO2"),
    (r"\b([HN])20\b", r"\g<1>2O"),
    (r"\bS02\b", "SO2"),
    # Letters inside a number, and a small L for a capital I.
    (r"\b\d[\d.,]*[OoIl]+\d[\dOo]*\b|\b\d+[Oo]{2,}\b|\b[Ol]\.?\d+(?=%|°)|\b\d+O(?=%|s?\b)(?<!2O)",
     lambda match: match[0].translate(_AS_DIGITS)),
    (r"\bl(?=(?:PCC|EA|t|t['’]s|ts|f|n|s|ce|['’](?:m|ve|d|ll))\b)", "I"),
    # Degree signs.
    (r"(?<=\d)( ?)[o*º˚。] ?(?=[CF]\b)", r"\1°"),
    (r"(?<=\d)( ?)° ?([CcF])\b", lambda match: f"{match[1]}°{match[2].upper()}"),
    # Lost spaces.
    (r"(?i)(?<=[a-z]n['’]t)(?=[a-z]{2})", " "),
    (r"(?<!\S)([^\W\d_]*[a-z]{2}[.!?]|\d{4}\.)(?=[A-Z][a-z]|[A-Z]{2,}\d|I )", r"\1 "),
    (r"(?<=[A-Za-z°]{2}[,;])(?=[A-Za-z]{2})|(?<=\d%)(?=[a-z]{2})|(?<=°[CF])(?=[a-z]{2})", " "),
    (r"\b(by|in|since|of|to|from|about|over|than|until|and|is)(?=\d+(?:\b|s\b))", r"\1 "),
    (r"(?<=\d)(?=(?:years|degrees|percent|[mb]illion|times|metres|meters|inches|feet)\b)", " "),
    (r"(?<=\bCO2)(?=is\b|[a-df-z][a-z]{2}|emi)", " "),
]  # fmt: skip


def without_slips(line: str) -> str:
    if len(_HAN_OR_KANA.findall(line)) < 2:  # The model favours Chinese punctuation.
        line = _WIDE_FORM.sub(lambda match: normalize("NFKC", match[0]), line)
    line = prose.tidy(line)
    for slip, mended in _SLIPS:
        line = re.sub(slip, mended, line)
    return line
