"""The tools. Each class is one's arguments, and its docstring is what the assistant is told."""

import re
from abc import abstractmethod
from datetime import date
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from climcheck.answering.answer import Answer
from climcheck.answering.questions import valid_question
from climcheck.auditing.audit import Audit
from climcheck.debate.checker import valid_claim
from climcheck.desk.ask import open_answerer
from climcheck.desk.audit import open_auditor
from climcheck.desk.check import open_checker, recorder
from climcheck.desk.desk import Desk
from climcheck.desk.review import open_reviewer
from climcheck.errors import InputError
from climcheck.formats.as_of import valid_as_of
from climcheck.mcp.setup import Setup
from climcheck.records import Check, Evidence, Record, Standing
from climcheck.reviewing.inputs import from_text
from climcheck.reviewing.review import Review

MAX_CHARACTERS = 100_000
MOST_PASSAGES = 20
_PATH = re.compile(
    r"(?:file:|~?/|\.\.?[/\\]|[a-z]:[/\\])(?:\S*|.*\.\w{2,5})"
    r"|[\w/\\-]+\.(?:md|txt|html?|pdf|docx|srt|vtt|bib|ris|json|png|jpe?g)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)


def _not_a_path(text: str) -> str:
    """Read as words it would have no faults, which the caller would take for the file's result."""
    if _PATH.fullmatch(text.strip()):
        raise InputError("This is a file's name, and no file is opened. Give the text itself.")
    return text


def _not_an_address(text: str) -> str:
    if _ADDRESS.fullmatch(text.strip()):
        raise InputError("This is a web address, and no page is fetched. Give the text itself.")
    return text


Text = Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_not_a_path)]
Claim = Annotated[
    str, AfterValidator(valid_claim), AfterValidator(_not_a_path), AfterValidator(_not_an_address)
]
AsOf = Annotated[
    date | None,
    BeforeValidator(lambda given: valid_as_of(str(given)) if given != "" else None),
    WithJsonSchema({"type": "string"}),  # Some clients refuse a choice of types.
    Field(description="When it was said, as YYYY-MM-DD. Leave it out for today."),
]
Corpora = Annotated[
    tuple[str, ...],
    Field(max_length=100, description="Use only these corpora. Usually leave it out."),
]


class Passages(Record):
    """`result` is best first. `standings` says how much each of its corpora counts."""

    result: tuple[Evidence, ...]
    standings: dict[str, Standing]


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: ClassVar[str]
    status: ClassVar[str]
    gives: ClassVar[type[Record]]

    @abstractmethod
    def run(self, desk: Desk, setup: Setup) -> Record: ...

    @classmethod
    def is_read_only(cls, setup: Setup) -> bool:
        return True

    @classmethod
    def uses_network(cls, setup: Setup) -> bool:
        return setup.sends_claims


class CheckTool(Tool):
    """Check one factual statement about climate against scientific assessments and measurements.

    Use it before you state a climate fact or figure, or when asked whether a claim is true. It
    gives a `verdict`, a `summary` and the `evidence` to cite. `not_enough_information` means that
    the sources do not settle it, not that it is false. For several statements, use `review`.
    """

    title = "Check a claim about climate"
    status = "Checking the claim"
    gives = Check

    claim: Claim = Field(
        description="One statement that stands alone, with its place, period and figures."
    )
    as_of: AsOf = None
    corpora: Corpora = ()

    def run(self, desk: Desk, setup: Setup) -> Check:
        checker = desk.keep(open_checker, self.corpora)
        return recorder(desk)(checker.check(self.claim, as_of=self.as_of))

    @classmethod
    def is_read_only(cls, setup: Setup) -> bool:
        return not setup.settings.history


class ReviewTool(Tool):
    """Find every claim about climate in an article, post, transcript or draft, and check each.

    Use it for a text with several claims. It takes seconds for each claim. A claim that is
    `reported` is one that the text gives as other people's view. Sentences in `skipped` were not
    checked. If the text cites sources, use `audit`.
    """

    title = "Review a text's claims about climate"
    status = "Reviewing the text"
    gives = Review

    text: Annotated[Text, AfterValidator(_not_an_address)] = Field(
        description="The words themselves, not a file's name or a web address."
    )
    as_of: AsOf = None
    corpora: Corpora = ()

    def run(self, desk: Desk, setup: Setup) -> Review:
        article = from_text(self.text)
        return desk.keep(open_reviewer, self.corpora).review(article, desk.progress, self.as_of)


class AuditTool(Tool):
    """Check that an answer's references and images exist, and say what it claims that they say.

    Use it on your own draft before you send an answer that cites climate sources, and mend or drop
    whatever is `not_found`, `miscited`, `retracted`, `contradicted` or `not_in_source`.
    `unverifiable` and `source_unread` mean that it could not be checked: neither real nor invented.
    """

    title = "Audit an answer's references"
    status = "Auditing the answer"
    gives = Audit

    text: Text = Field(
        description="The whole answer with its references, as Markdown, HTML or plain text; "
        "or BibTeX, RIS or CSL-JSON. Not a file's name."
    )
    check: bool = Field(
        False, description="Also give a verdict on each factual sentence, at seconds for each."
    )
    offline: bool = Field(False, description="Ask no site or registry about the references.")
    as_of: AsOf = None

    def run(self, desk: Desk, setup: Setup) -> Audit:
        auditor = desk.keep(open_auditor, offline=setup.offline or self.offline, check=self.check)
        audit = auditor.audit_text(self.text, desk.progress, self.as_of)
        statuses = {each.status for each in (*audit.references, *audit.images)}
        if not setup.offline or "unverifiable" not in statuses:
            return audit
        advice = (
            "Only the local library was asked. To have links and DOIs checked, the user must "
            "remove --offline from this server's command."
        )
        return audit.model_copy(update={"warnings": (*audit.warnings, advice)})

    @classmethod
    def uses_network(cls, setup: Setup) -> bool:
        return not setup.offline or setup.sends_claims


class AskTool(Tool):
    """Answer a question about climate from the library, with a source for each sentence.

    Use it when you need facts that you can cite. `answer` is Markdown, in which [n] is the nth of
    `evidence`. If `answered` is false, the library has no answer. To test a statement, use `check`.
    """

    title = "Ask about climate"
    status = "Reading the library"
    gives = Answer

    question: Annotated[str, AfterValidator(valid_question)] = Field(
        description="One question, in English, that stands alone."
    )
    as_of: AsOf = None
    corpora: Corpora = ()

    def run(self, desk: Desk, setup: Setup) -> Answer:
        answerer = desk.keep(open_answerer, self.corpora, online=setup.settings.online)
        return answerer.ask(self.question, self.as_of)


class SearchTool(Tool):
    """Find the passages of the climate library that best fit a query, with their sources.

    Use it to find something to quote or cite. It is quick and gives no verdict: a passage may be
    beside the point, or come from a corpus whose standing is `contrarian`.
    """

    title = "Search the climate library"
    status = "Searching"
    gives = Passages

    query: str = Field(description="Plain words. Nothing in them is an operator.")
    limit: int = Field(5, ge=1, le=MOST_PASSAGES, description="How many passages to give.")
    corpora: Corpora = ()

    def run(self, desk: Desk, setup: Setup) -> Passages:
        found = desk.library.search(self.query, self.corpora, self.limit)
        standings = {each.name: each.standing for each in desk.library.corpora(self.corpora)}
        return Passages(result=tuple(found), standings=standings)

    @classmethod
    def uses_network(cls, setup: Setup) -> bool:
        return False


TOOLS: dict[str, type[Tool]] = {
    "check": CheckTool,
    "review": ReviewTool,
    "audit": AuditTool,
    "ask": AskTool,
    "search": SearchTool,
}
