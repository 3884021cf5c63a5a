"""Sets an answer in Markdown. Every link and image comes from the library, never from a text."""

import re
from collections.abc import Collection, Sequence
from urllib.parse import quote

from climcheck.answering.answer import AnswerDraft
from climcheck.debate.online import ONLINE
from climcheck.formats.citation import cite
from climcheck.language.plain import plain_words
from climcheck.language.sentences import sentence_spans
from climcheck.library.figures import Figure
from climcheck.records import Backing, Evidence, Statement

NO_ANSWER = "The sources do not answer this question."
RELATED = "**Related, but not an answer**"
SHORTEST_TITLE = 25  # characters, so that "Figure 1." is not all that is shown of a caption
_ONLINE_NOTE = "This draws on abstracts that were found online. A single study can be wrong."
_ALL_SUMMARIES = "These are model-written summaries of the sections cited, and not quotations."
_SOME_SUMMARIES = (
    "Text in quotation marks is the source's own. The rest is a model-written summary of the "
    "section that it cites."
)
_MARKS: dict[Backing, str] = {
    "contradicted": "the cited passage seems to contradict this",
    "not_in_source": "not confirmed by the cited passage",
    "uncited": "no source given",
}
_ENDED = re.compile(r"[.!](?: \([^()]*\))?$")
_ABBREVIATION = re.compile(r"\b(?!CO2)[A-Z]\w?[A-Z]\w*")
_MARKUP = re.compile(r"[\\`*_\[\]<~$]|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[#>+-]")
_LIST_NUMBER = re.compile(r"^\d{1,9}(?=[.)] )")


def to_markdown(
    draft: AnswerDraft, figure: tuple[Figure, str] | None, contrarian: Collection[str]
) -> str:
    """`figure` comes with the address of its picture. `contrarian` names such corpora."""
    if not draft.lines:
        return f"{NO_ANSWER} {draft.opening}".strip()
    blocks = _written(draft) if draft.calls else _composed(draft, contrarian)
    if any(each.corpus == ONLINE for each in draft.evidence):
        blocks.append(_ONLINE_NOTE)
    if figure:
        blocks += figure_blocks(*figure)
    if draft.evidence:
        blocks += ["## References", _references(draft.evidence, contrarian)]
    if not draft.calls and (terms := _abbreviations(draft.evidence)):
        blocks.append(f"*Abbreviations: {terms}.*")
    if draft.calls:
        model = escaped(draft.calls[0].model)
        blocks.append(f"*Written by {model}. Each sentence was read against what it cites.*")
    elif "summary" in (kinds := {each.kind for each in draft.evidence}):
        blocks.append(f"*{_SOME_SUMMARIES if len(kinds) > 1 else _ALL_SUMMARIES}*")
    return "\n\n".join(blocks)


def escaped(text: str) -> str:
    """The text on one line, with nothing in it that Markdown would act on."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _composed(draft: AnswerDraft, contrarian: Collection[str]) -> list[str]:
    lines = [
        f"{excerpt(first.model_copy(update={'text': line.text}), first.corpus in contrarian)} "
        + "".join(f"[{number}]" for number in statement.references)
        for line, statement in zip(draft.lines, draft.statements, strict=True)
        for first in line.evidence[:1]
    ]
    if draft.answered:
        blocks = [f"{draft.opening} {lines[0]}".lstrip(), _list(lines[1:])]
    else:
        blocks = [f"{NO_ANSWER} {draft.opening}".rstrip(), RELATED, _list(lines)]
    return [*filter(None, blocks)]


def excerpt(evidence: Evidence, contrarian: bool = False) -> str:
    text = escaped(evidence.text)
    if evidence.kind == "quotation":
        closed = f"“{text}”{'' if _ENDED.search(evidence.text) else '.'}"
        return f"A contrarian source says: {closed}" if contrarian else closed
    terms = evidence.source_confidence
    return f"{text[:-1]} (*{terms}*)." if terms and terms not in text and text[-1] == "." else text


def _abbreviations(evidence: Sequence[Evidence]) -> str:
    """Those that the quotations use and do not explain."""
    text = " ".join(each.text for each in evidence)
    used = dict.fromkeys(_ABBREVIATION.findall(text))
    meanings = {short: plain_words(short) for short in used if f"({short})" not in text}
    return "; ".join(f"{short}, {long}" for short, long in meanings.items() if long != short)


def _written(draft: AnswerDraft) -> list[str]:
    prose = " ".join(_sentence(each, draft.evidence) for each in draft.statements)
    if draft.answered:
        return [prose]
    return ["No sentence of this answer could be confirmed in the sources.", prose]


def _sentence(statement: Statement, evidence: Sequence[Evidence]) -> str:
    notes = [_MARKS[statement.support]] if statement.support in _MARKS else []
    if statement.not_given:
        notes.append(f"cites what it was not given: {escaped('; '.join(statement.not_given))}")
    cited = "".join(f"[{number}]" for number in statement.references)
    marks = f"**({'; '.join(notes)})**" if notes else ""
    return " ".join(filter(None, (escaped(statement.text), cited, marks)))


def figure_blocks(figure: Figure, address: str) -> list[str]:
    ends = (end for _, end in sentence_spans(figure.caption) if end > SHORTEST_TITLE)
    title = escaped(figure.caption[: next(ends, None)].rstrip(".") + ".")
    credit = f"{figure.credit.rstrip('.')}{_page(figure.page)}"
    return [f"![{title}]({_address(address)})", f"*{title} Credit: {escaped(credit)}.*"]


def _references(evidence: Sequence[Evidence], contrarian: Collection[str]) -> str:
    return "\n".join(
        f"{number}. {reference_entry(each, each.corpus in contrarian)}"
        for number, each in enumerate(evidence, 1)
    )


def reference_entry(evidence: Evidence, contrarian: bool = False) -> str:
    source = cite(evidence, contrarian=contrarian)
    return f"{source.marked_up(escaped, '*{}*'.format)} {web_link(source.address)}".rstrip()


def web_link(url: str | None) -> str:
    """Empty for any address but a web page's."""
    return f"<{_address(url)}>" if url and url.lower().startswith(("http://", "https://")) else ""


def _page(page: int | None) -> str:
    return f", p. {page}" if page else ""


def _list(lines: Sequence[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _address(url: str) -> str:
    return quote(url, safe="%/:?#@!$&'*+,;=")
