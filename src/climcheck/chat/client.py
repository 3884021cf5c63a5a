"""Ask a role's model for an answer that fits a schema."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import BoundedSemaphore, Lock
from typing import TYPE_CHECKING, Generic

from climcheck.chat.cache import ReplyCache, SavedReply
from climcheck.chat.endpoints import PROVIDERS, Endpoint, endpoint_for
from climcheck.chat.errors import ChatError, RunStopped
from climcheck.chat.failures import RESUME
from climcheck.chat.messages import Message
from climcheck.chat.parsing import Answer, Prose, Unreadable, read_answer
from climcheck.chat.schemas import strict_schema
from climcheck.errors import ClimcheckError
from climcheck.progress import log
from climcheck.settings import Role, RoleModel, Settings

if TYPE_CHECKING:
    from climcheck.chat.server import Completion, Server

ATTEMPTS = 3


@dataclass(frozen=True)
class Reply(Generic[Answer]):
    """The tokens are those of all attempts, and None where the server did not count them."""

    answer: Answer
    model: str
    input_tokens: int | None
    output_tokens: int | None


class Chat:
    """The chat models of one run, under its limits. It blocks, and threads may share it.

    A model that the settings do not name, such as one under test, takes the place of a role.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._seated: set[Endpoint] = set()
        self._cache = ReplyCache(settings.home / "replies")
        self._servers: dict[Endpoint, Server] = {}
        self._turns = BoundedSemaphore(settings.concurrency)
        self._lock = Lock()
        self._calls = 0

    def seat(self, *roles: Role) -> str:
        """Refuses now a role that could not be asked later.

        What it returns changes with any role's model or server, so saved work can be keyed by it.
        """
        endpoints = {role: self.endpoint(role) for role in roles}
        for each in set(endpoints.values()) - self._seated:
            self._seated.add(each)
            if each.provider is None and each.model.partition("/")[0] in PROVIDERS:
                log.info("A base URL is set, so %s is asked of %s.", each.label, each.base_url)
        return repr([(role, each.base_url, each.model) for role, each in endpoints.items()])

    def endpoint(self, role: Role | RoleModel) -> Endpoint:
        """Raises `InputError` if the model has no server, or lacks its key."""
        return endpoint_for(role, self._settings, os.environ)

    def spend(self, calls: int) -> None:
        """Count calls against the limit, before they are made here or by another `Chat`."""
        with self._lock:
            limit = self._settings.max_calls
            if limit is not None and self._calls + calls > limit:
                reason = f"Stopped at the limit of --max-calls {limit:,}. {RESUME}"
                raise RunStopped(ClimcheckError(reason))
            self._calls += calls

    def ask(
        self,
        role: Role | RoleModel,
        messages: Sequence[Message],
        schema: type[Answer],
        *,
        temperature: float | None = 0.0,
        sample: int = 0,
    ) -> Reply[Answer]:
        """The same question is paid for once for each `sample` number.

        With no `temperature`, the server uses its own.

        Raises `ChatError` if this call fails, and `RunStopped` if every later one would too.
        """
        endpoint = self.endpoint(role)
        if schema is not Prose:  # Not every server shows the schema to its model.
            shape = json.dumps(strict_schema(schema, lengths=False), separators=(",", ":"))
            order = f"Reply with one JSON object that fits this schema: {shape}"
            messages = [_extended(messages[0], order), *messages[1:]]
        wire = [message.on_the_wire() for message in messages]
        heat = None if temperature is None else float(temperature)
        request = (endpoint.base_url, endpoint.model, wire, heat, sample)
        if saved := self._cache.get(request):
            try:
                answer = schema.model_validate_json(saved.answer)
                if saved.is_finished or not _breaks_off(answer):
                    return Reply(answer, endpoint.label, saved.input_tokens, saved.output_tokens)
            except ValueError:
                log.debug("A saved reply no longer fits its schema, and is asked for again.")
        reply = self._fresh(endpoint, messages, schema, temperature)
        saved = SavedReply(
            answer=reply.answer.model_dump_json(by_alias=True),
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            is_finished=True,
        )
        self._cache.put(request, saved)
        return reply

    def _fresh(
        self,
        endpoint: Endpoint,
        messages: Sequence[Message],
        schema: type[Answer],
        temperature: float | None,
    ) -> Reply[Answer]:
        prompt = "\n".join(message.text for message in messages)
        attempts: list[Completion] = []
        sent = messages
        while len(attempts) < ATTEMPTS:
            with self._turns:
                attempts.append(self._spend_call(endpoint).complete(sent, schema, temperature))
            try:
                if attempts[-1].cut_off_at:
                    raise Unreadable("was cut off for its length")
                if attempts[-1].is_broken:
                    raise Unreadable("was broken off by an error of the server")
                answer = read_answer(attempts[-1].text, schema, prompt)
            except Unreadable as error:
                fault = str(error)
                wanted = "a short reply" if schema is Prose else "one short JSON object alone"
                advice = f"Your reply {len(attempts)} {fault}. Give {wanted}."
                sent = [*messages[:-1], _extended(messages[-1], advice)]
            else:
                read = _total([each.input_tokens for each in attempts])
                written = _total([each.output_tokens for each in attempts])
                return Reply(answer, endpoint.label, read, written)
        failure = f"{endpoint.label} gave no usable reply in {ATTEMPTS} attempts. The last {fault}."
        if cap := attempts[-1].cut_off_at:
            failure += f" Raise the setting max_tokens (now {cap:,}), or the model's context."
        raise ChatError(failure)

    def _spend_call(self, endpoint: Endpoint) -> "Server":
        self.spend(1)
        with self._lock:
            from climcheck.chat.server import Server  # The SDK is slow to import.

            if endpoint not in self._servers:
                self._servers[endpoint] = Server(endpoint, self._settings)
            return self._servers[endpoint]


def _breaks_off(answer: object) -> bool:
    """JSON that fits its schema is whole. Prose may have been stopped by a filter."""
    return isinstance(answer, Prose) and not answer.text.rstrip("\"'”’*_").endswith((*".!?)]。",))


def _extended(message: Message, text: str) -> Message:
    return replace(message, text=f"{message.text}\n\n{text}")


def _total(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))
