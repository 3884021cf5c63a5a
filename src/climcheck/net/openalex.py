"""A client for OpenAlex, the open index of scholarly works."""

import html
import json
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from math import ceil
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from pydantic import AfterValidator, ValidationError

from climcheck.errors import ClimcheckError, InputError
from climcheck.formats.decoding import mend
from climcheck.net.http import LONGEST_WAIT_SECONDS, FetchError, Http, HttpReply, retry_after
from climcheck.records import Record
from climcheck.settings import Settings

PAGE_SIZE = 100
MAX_ALTERNATIVES = 100  # Values of one filter.
FIRST_CURSOR = "*"
SEARCH_CREDITS = 10
_TAG = re.compile(
    r"""</?[a-z][a-z:]{0,30}(?: [\w:-]{1,30}=["'][^<>]{0,300})? ?/?>""", re.IGNORECASE
)
_BREAK = re.compile(r"\\[nr](?![a-z])|</(?:jats:)?(?:p|title)>|<br ?/?>")
T = TypeVar("T", bound=Record)


class BudgetSpentError(ClimcheckError):
    """OpenAlex will answer again after midnight UTC."""


class BadRequestError(ClimcheckError):
    """OpenAlex did not understand a filter or a cursor."""


def plain_text(text: str) -> str:
    """Publishers' markup reaches OpenAlex's titles and abstracts as it is, or escaped."""
    return " ".join(_TAG.sub("", _BREAK.sub(" ", mend(html.unescape(text)))).split())


def without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


Plain = Annotated[str, AfterValidator(plain_text)]
Id = Annotated[str, AfterValidator(lambda address: address.rpartition("/")[2])]


class Named(Record):
    """An author or a topic."""

    id: Id | None = None
    display_name: Plain | None = None


class Authorship(Record):
    author: Named = Named()


class ListedWork(Record):
    """Fields that were not selected keep their defaults."""

    id: Id
    doi: str | None = None  # A whole address.
    title: Plain | None = None
    publication_year: int | None = None
    authorships: tuple[Authorship, ...] = ()
    cited_by_count: int = 0
    is_retracted: bool = False
    abstract_inverted_index: dict[str, list[int]] | None = None

    @property
    def abstract(self) -> str:
        index = self.abstract_inverted_index or {}
        words = sorted((place, word) for word, places in index.items() for place in places)
        return plain_text(" ".join(word for _, word in words))


class Meta(Record):
    count: int
    next_cursor: str | None = None


class WorksPage(Record, Generic[T]):
    meta: Meta
    results: tuple[T, ...]

    @property
    def next_cursor(self) -> str | None:
        return self.meta.next_cursor if self.results else None


class _Problem(Record):
    error: str = ""
    message: str = ""


class OpenAlex:
    def __init__(self, http: Http, settings: Settings) -> None:
        self._http = http
        self._base = settings.openalex_url
        key = settings.openalex_key
        self._key = key.get_secret_value() if key else ""
        self._too_low_on: date | None = None  # The day whose budget allows no more searches.

    def works(self, filters: str, select: str, cursor: str = FIRST_CURSOR) -> WorksPage[ListedWork]:
        """A page of works, the most cited first."""
        query = {"filter": filters, "select": select, "sort": "cited_by_count:desc"}
        return self._get(WorksPage[ListedWork], "works", per_page=PAGE_SIZE, cursor=cursor, **query)

    def search(
        self, alternatives: Sequence[Sequence[str]], filters: str, select: str, limit: int
    ) -> tuple[ListedWork, ...]:
        """The works that have all the words of any one alternative, the most relevant first."""
        if self._too_low_on == _budget_day():
            raise self._budget_spent("at midnight UTC")
        groups = [" AND ".join(_search_words(" ".join(words))) for words in alternatives]
        search = " OR ".join(f"({group})" for group in groups) if groups[1:] else groups[0]
        query = {"search": search, "filter": filters, "select": select}
        return self._get(WorksPage[ListedWork], "works", per_page=limit, **query).results

    def count_works(self, filters: str) -> int:
        return self._get(
            WorksPage[ListedWork], "works", filter=filters, select="id", per_page=1
        ).meta.count

    def topics(self, words: str) -> tuple[Named, ...]:
        """The topics that fit some words, best first."""
        search = " ".join(_search_words(words))
        return self._get(
            WorksPage[Named], "topics", search=search, select="id,display_name"
        ).results

    def _get(self, shape: type[T], path: str, **query: str | int) -> T:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else None
        try:
            reply = self._http.get(f"{self._base}/{path}?{urlencode(query)}", headers)
        except FetchError as error:
            raise ClimcheckError(f"Could not ask OpenAlex at {self._base}: {error}.") from error
        left = reply.headers.get("x-ratelimit-remaining", "")
        if reply.status == 200 and left.isdecimal() and int(left[:9]) < SEARCH_CREDITS:
            self._too_low_on = _budget_day()
        if reply.status != 200:
            raise self._refusal(reply)
        try:
            return shape.model_validate(json.loads(reply.body, object_hook=without_nulls))
        except (ValueError, RecursionError) as error:
            raise ClimcheckError(f"The reply from {self._base} is not OpenAlex's JSON.") from error

    def _refusal(self, reply: HttpReply) -> ClimcheckError:
        if reply.status == 401:
            return InputError("OpenAlex did not accept the key. Check CLIMCHECK_OPENALEX_KEY.")
        try:
            problem = _Problem.model_validate_json(reply.body)
        except ValidationError:
            problem = _Problem()
        wait = retry_after(reply.headers) or 0
        paid = problem.error == "Plan upgrade required"
        if reply.status == 429 and wait > LONGEST_WAIT_SECONDS and not paid:
            self._too_low_on = _budget_day()
            return self._budget_spent(f"within {ceil(min(wait / 3600, 24))} h")
        said = f"{problem.error} {problem.message}".strip()
        said = said.replace(self._key, "[key]") if self._key else said
        kind = BadRequestError if reply.status == 400 else ClimcheckError
        return kind(f"OpenAlex answered {reply.status}{said and ': '}{said[:160].rstrip('.')}.")

    def _budget_spent(self, when: str) -> BudgetSpentError:
        hint = "" if self._key else " A free key in CLIMCHECK_OPENALEX_KEY gives ten times more."
        return BudgetSpentError(f"OpenAlex's daily budget is spent. It is renewed {when}.{hint}")


def _budget_day() -> date:
    return datetime.now(UTC).date()


def _search_words(text: str) -> list[str]:
    """With no wildcards and no operators."""
    return re.findall(r"\w+", text.lower())
