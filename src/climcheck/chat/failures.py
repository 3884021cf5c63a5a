"""Says what a server's refusal means, and what the user can do about it."""

import re
from collections.abc import Sequence

from climcheck.chat.endpoints import Endpoint
from climcheck.chat.errors import ChatError, RunStopped
from climcheck.chat.messages import Message
from climcheck.errors import ClimcheckError, InputError

RESUME = "The replies so far are saved, and the same command goes on from there."
LONGEST_QUOTE = 300
# No real context window leaves less, so a lower count is a server's odd way of counting.
SHORTEST_CUT_PROMPT = 500
LEAST_SHARE_READ = 0.7

_WIDEN = (
    "Give the model a context of 16,384 tokens or more: start Ollama with "
    "OLLAMA_CONTEXT_LENGTH=16384, or llama-server with --ctx-size 16384."
)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_BAD_KEY = re.compile(r"api[ _]key", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance", re.IGNORECASE)
_WORD_OR_MARKS = re.compile(r"\w+|[^\w\s]+")


def is_too_long(body: str) -> bool:
    return bool(_TOO_LONG.search(body))


def refusal(
    endpoint: Endpoint, status: int, sent_status: int, body: str, detail: object
) -> ChatError | RunStopped:
    """`status` is the one that the server meant, and `detail` the body as the SDK parsed it."""
    server = f"The server of {endpoint.label} at {endpoint.base_url}"
    said = f"HTTP {sent_status}: {quoted(endpoint, detail)}"
    if status == 401 or (status in (400, 403) and _BAD_KEY.search(body)):
        # Its own words are left out: they often hold part of the key.
        if endpoint.key:
            return RunStopped(InputError(f"{server} refused the key in {endpoint.key_variable}."))
        where = endpoint.key_variable or "a variable, and name that in the role's key_variable"
        return RunStopped(InputError(f"{server} needs a key. Put it in {where}."))
    if status in (404, 405) or 300 <= status < 400:
        advice = "Check the model's name, and the address, which usually ends in /v1."
        return RunStopped(InputError(f"{server} has no such model or path ({said}). {advice}"))
    if status == 402 or _NO_CREDIT.search(body):
        return RunStopped(ClimcheckError(f"{server} says that the credit is spent. {RESUME}"))
    if status == 429:
        return RunStopped(ClimcheckError(f"{server} is limiting calls ({said}). {RESUME}"))
    if is_too_long(body):
        return ChatError(f"The prompt is too long for {endpoint.label} ({said}). {_WIDEN}")
    return ChatError(f"{server} failed ({said}).")


def check_read_whole(endpoint: Endpoint, messages: Sequence[Message], read: int | None) -> None:
    """Ollama cuts a long prompt without saying so, and the model then answers without it."""
    sent = sum(len(_WORD_OR_MARKS.findall(message.text)) for message in messages)
    if read is not None and SHORTEST_CUT_PROMPT <= read < LEAST_SHARE_READ * sent:
        raise ChatError(
            f"The prompt was cut: about {sent:,} tokens were sent, and {endpoint.label} read "
            f"{read:,}. {_WIDEN}"
        )


def quoted(endpoint: Endpoint, detail: object) -> str:
    if isinstance(detail, list) and detail:  # Gemini wraps its errors in an array.
        return quoted(endpoint, detail[0])
    if isinstance(detail, dict) and (inner := detail.get("message") or detail.get("error")):
        return quoted(endpoint, inner)
    words = " ".join(endpoint.without_key(str(detail or "no reason given")).split())
    return words[:LONGEST_QUOTE].rstrip(".").encode(errors="replace").decode()
