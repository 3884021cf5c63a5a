"""One model on one OpenAI-compatible server. Only this module imports the SDK."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import Any

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from climcheck.chat.endpoints import Endpoint
from climcheck.chat.errors import ChatError
from climcheck.chat.failures import check_read_whole, is_too_long, refusal
from climcheck.chat.messages import Message
from climcheck.chat.parsing import Prose
from climcheck.chat.schemas import strict_schema
from climcheck.progress import log
from climcheck.settings import Settings

RETRIES = 3  # The SDK's, for a request that is turned away or lost. It obeys Retry-After.
CONNECT_SECONDS = 10
_PLAIN_HEADERS = {"accept", "content-type", "user-agent", "authorization"}


class Quirk(Enum):
    """Something that a server refuses, and the words by which its refusal names it."""

    TEMPERATURE = "temperature"
    CAP_NAME = "max_tokens|max_completion_tokens"
    LENGTHS = "(?:min|max)(?:Items|Length)|schema|grammar"
    SCHEMA = "response_format|schema|grammar"


class _Said(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Said
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Body(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Completion(BaseModel):
    text: str
    cut_off: bool
    input_tokens: int | None
    output_tokens: int | None


class Server:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._quirks = set() if endpoint.provider in (None, "ollama") else {Quirk.LENGTHS}
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.key or "none",  # Given nothing, the SDK would send OPENAI_API_KEY.
            max_retries=RETRIES,
            timeout=openai.Timeout(settings.timeout, connect=CONNECT_SECONDS),
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, event_hooks={"response": [self._note_limit]}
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
            body = _Body.model_validate_json(self._post(messages, schema, temperature))
        except ValidationError:
            raise ChatError(
                f"{endpoint.base_url} did not answer as a chat server does. "
                "Check the address, which usually ends in /v1."
            ) from None
        usage = body.usage or _Usage()
        check_read_whole(endpoint, messages, usage.prompt_tokens)
        return Completion(
            text=endpoint.without_key(body.choices[0].message.content or ""),
            cut_off=body.choices[0].finish_reason == "length",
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
                named = [q for q in Quirk if q not in quirks and re.search(q.value, text)]
                if status not in (400, 422) or not named or is_too_long(text):
                    raise refusal(self._endpoint, status, text, error.body) from None
                self._quirks.add(named[0])
            except openai.APITimeoutError:
                raise ChatError(
                    f"{server} did not answer in time. For a slow model, raise the setting "
                    f"timeout (now {self._settings.timeout:g} s) or lower concurrency."
                ) from None
            except openai.APIError:
                raise ChatError(f"Could not reach {server}. Is the server running?") from None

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
            "max_completion_tokens" if newer_name else "max_tokens": self._settings.max_tokens,
        }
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
