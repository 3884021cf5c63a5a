"""Reads a reply in the shapes that servers and gateways really send."""

import json
import re
from contextlib import suppress

import httpx2
from pydantic import BaseModel, Field

SENT_STATUS = "sent_status"
_RETRY_DELAY = re.compile(r'retryDelay\\?"\s*:\s*\\?"(\d{1,9}(?:\.\d{1,9})?)s')
# Gateways pass on each provider's own word for why a reply ended.
_WITHHELD = re.compile(r"filter|refus|safety|recitation|prohibited|blocklist", re.IGNORECASE)
_BROKEN = re.compile(r"error|abort|insufficient", re.IGNORECASE)
_CUT_OFF = re.compile(r"length|max_tokens", re.IGNORECASE)


class _Content(BaseModel):
    type: str = "text"
    text: str | None = None
    refusal: str | None = None


class _Said(BaseModel):
    content: str | list[_Content] | None = None
    refusal: str | None = None

    @property
    def parts(self) -> list[_Content]:
        return self.content if isinstance(self.content, list) else [_Content(text=self.content)]


class ReplyChoice(BaseModel):
    message: _Said | None = None  # A filter may leave none.
    finish_reason: str | None = None
    error: object = None

    @property
    def text(self) -> str:
        """Without the parts that hold thinking."""
        parts = self.message.parts if self.message else []
        return "".join(part.text or "" for part in parts if part.type in ("text", "output_text"))

    @property
    def withheld(self) -> str | None:
        """The model's refusal, or the name of the filter that stopped it."""
        said = self.message or _Said()
        refusals = (said.refusal, *(part.refusal for part in said.parts))
        filtered = self.finish_reason if _WITHHELD.search(self.finish_reason or "") else None
        return next(filter(None, refusals), filtered)

    @property
    def is_broken(self) -> bool:
        return bool(self.error or _BROKEN.search(self.finish_reason or ""))

    @property
    def is_cut_off(self) -> bool:
        return bool(_CUT_OFF.search(self.finish_reason or ""))


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class ReplyBody(BaseModel):
    choices: list[ReplyChoice] = Field(min_length=1)
    usage: Usage | None = None


def put_in_standard_form(response: httpx2.Response) -> None:
    """Gives a failure the status and Retry-After by which the SDK decides to wait and retry."""
    response.read()
    response.extensions[SENT_STATUS] = response.status_code
    if response.is_success:
        response.status_code = _status_in_body(response.content) or response.status_code
    if response.is_error and (delay := _RETRY_DELAY.search(response.text)):  # Gemini
        response.headers.setdefault("retry-after", delay[1])
    if response.status_code == 402 and "retry-after" in response.headers:  # OpenRouter
        response.status_code = 429


def _status_in_body(content: bytes) -> int | None:
    """A gateway sends its 200 before the model has answered, and any error after it."""
    body = None
    with suppress(ValueError, RecursionError):
        body = json.loads(content)
    if isinstance(body, list) and body:
        body = body[0]
    if not isinstance(body, dict) or not (error := body.get("error")):
        return None
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45]\d\d", code) else 400
