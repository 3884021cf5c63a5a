"""One model on one OpenAI-compatible server. Only this module imports the SDK."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import Any

import httpx2
import openai
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from climcheck.chat.endpoints import Endpoint
from climcheck.chat.errors import ChatError, RunStopped
from climcheck.chat.failures import check_read_whole, is_too_long, quoted, refusal
from climcheck.chat.messages import Message
from climcheck.chat.parsing import Prose
from climcheck.chat.replies import SENT_STATUS, ReplyBody, Usage, put_in_standard_form
from climcheck.chat.schemas import strict_schema
from climcheck.errors import InputError
from climcheck.progress import log
from climcheck.proxies import is_local, proxy_fault, proxy_hint
from climcheck.settings import MAX_TOKENS, Settings

RETRIES = 3  # The SDK's, for a request that is turned away or lost. It obeys Retry-After.
CONNECT_SECONDS = 10
MODEST_MAX_TOKENS = 4096  # For a server that refuses the default, which has room for thinking.
# Google advises against lowering the temperature from Gemini 3 on.
_RUNS_WARM = re.compile(r"gemini-(?:[3-9]|\d\d|[a-z-]+latest)", re.IGNORECASE)
_PLAIN_HEADERS = {"accept", "content-type", "user-agent", "authorization"}


class Quirk(Enum):
    """Something that a server refuses, and the words by which its refusal names it."""

    TEMPERATURE = "temperature"
    CAP_SIZE = rf"\b{MAX_TOKENS}\b|max_\w*tokens[^\"]*\b\d{{4}}\b|[Rr]equest too large"
    CAP_NAME = "max_tokens|max_completion_tokens"
    LENGTHS = "(?:min|max)(?:Items|Length)|schema|grammar"
    SCHEMA = "response_format|schema|grammar"


class Completion(BaseModel):
    text: str
    cut_off_at: int | None  # The limit on tokens, if the reply reached it.
    is_broken: bool
    input_tokens: int | None
    output_tokens: int | None


class Server:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._quirks = set() if endpoint.provider in (None, "ollama") else {Quirk.LENGTHS}
        self._is_local = is_local(httpx2.URL(endpoint.base_url).host)
        if not self._is_local and (fault := proxy_fault()):
            raise RunStopped(InputError(f"Could not reach {endpoint.label}: {fault}."))
        # A client that is given a transport takes no proxy from the environment.
        direct = httpx2.HTTPTransport(limits=openai.DEFAULT_CONNECTION_LIMITS)
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.key or "none",  # Given nothing, the SDK would send OPENAI_API_KEY.
            max_retries=RETRIES,
            timeout=openai.Timeout(settings.timeout, connect=CONNECT_SECONDS),
            http_client=openai.DefaultHttpxClient(
                transport=direct if self._is_local else None,
                follow_redirects=False,
                event_hooks={"response": [put_in_standard_form, self._note_limit]},
            ),
        )
        # The SDK also fills headers from OPENAI_* variables, which are for OpenAI alone.
        ambient = () if endpoint.provider == "openai" else self._client.default_headers
        self._headers: dict[str, str | openai.Omit] = {
            name: openai.omit for name in ambient if name.lower() not in _PLAIN_HEADERS
        }
        self._headers["Authorization"] = f"Bearer {endpoint.key}" if endpoint.key else openai.omit

    def complete(
        self, messages: Sequence[Message], schema: type[BaseModel], temperature: float | None
    ) -> Completion:
        endpoint = self._endpoint
        try:
            body = ReplyBody.model_validate_json(self._post(messages, schema, temperature))
        except ValidationError:
            raise ChatError(
                f"{endpoint.base_url} did not answer as a chat server does. "
                "Check the address, which usually ends in /v1."
            ) from None
        choice, usage = body.choices[0], body.usage or Usage()
        if choice.withheld:  # Asking again would be paid for, and refused again.
            reason = quoted(endpoint, choice.withheld)
            raise ChatError(f"{endpoint.label} refused, or its reply was filtered ({reason}).")
        check_read_whole(endpoint, messages, usage.prompt_tokens)
        return Completion(
            text=endpoint.without_key(choice.text),
            cut_off_at=self._cap(self._quirks) if choice.is_cut_off else None,
            is_broken=choice.is_broken,
            input_tokens=usage.prompt_tokens,
            output_tokens=usage.completion_tokens,
        )

    def _post(
        self, messages: Sequence[Message], schema: type[BaseModel], temperature: float | None
    ) -> bytes:
        """Errors are raised without their causes, which hold the request and its key."""
        server = f"{self._endpoint.label} at {self._endpoint.base_url}"
        while True:
            quirks = self._quirks.copy()
            try:
                return self._client.post(
                    "/chat/completions",
                    body=self._request(messages, schema, temperature, quirks),
                    cast_to=httpx2.Response,
                    options={"headers": self._headers},
                ).content
            except openai.APIStatusError as error:
                status, text = error.status_code, error.response.text
                if not (quirk := self._quirk_behind(status, text, quirks)):
                    sent = error.response.extensions[SENT_STATUS]
                    raise refusal(self._endpoint, status, sent, text, error.body) from None
                self._quirks.add(quirk)
            except openai.APITimeoutError:
                raise ChatError(
                    f"{server} did not answer in time. For a slow model, raise the setting "
                    f"timeout (now {self._settings.timeout:g} s) or lower concurrency."
                ) from None
            except (openai.APIError, SOCKSError):
                hint = "" if self._is_local else proxy_hint()
                raise ChatError(f"Could not reach {server}. Is the server running?{hint}") from None

    def _quirk_behind(self, status: int, text: str, known: set[Quirk]) -> Quirk | None:
        named = [q for q in Quirk if q not in known and re.search(q.value, text)]
        is_default = self._settings.max_tokens == MAX_TOKENS
        if Quirk.CAP_SIZE in named and is_default and status in (400, 402, 413, 422):
            return Quirk.CAP_SIZE
        if status not in (400, 422) or is_too_long(text):
            return None
        return next((quirk for quirk in named if quirk is not Quirk.CAP_SIZE), None)

    def _cap(self, quirks: set[Quirk]) -> int:
        return MODEST_MAX_TOKENS if Quirk.CAP_SIZE in quirks else self._settings.max_tokens

    def _request(
        self,
        messages: Sequence[Message],
        schema: type[BaseModel],
        temperature: float | None,
        quirks: set[Quirk],
    ) -> dict[str, Any]:
        newer_name = (self._endpoint.provider == "openai") != (Quirk.CAP_NAME in quirks)
        request: dict[str, Any] = {
            "model": self._endpoint.model,
            "messages": [message.on_the_wire() for message in messages],
            "max_completion_tokens" if newer_name else "max_tokens": self._cap(quirks),
        }
        if temperature == 0 and _RUNS_WARM.search(self._endpoint.model):
            temperature = None
        if temperature is not None and Quirk.TEMPERATURE not in quirks:
            request["temperature"] = temperature
        if schema is not Prose and Quirk.SCHEMA not in quirks:
            strict = strict_schema(schema, lengths=Quirk.LENGTHS not in quirks)
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": schema.__name__, "strict": True, "schema": strict},
            }
        return request

    def _note_limit(self, response: httpx2.Response) -> None:
        if response.status_code == 429:
            log.info("The server of %s asks for a pause.", self._endpoint.label)
