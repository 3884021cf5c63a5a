"""Instructions go to a model as its system prompt, and everything else as data."""

from collections.abc import Mapping

from climcheck.chat.client import Chat
from climcheck.chat.messages import Message, as_data
from climcheck.chat.parsing import Answer
from climcheck.chat.prompts import Prompt
from climcheck.records import Call
from climcheck.settings import Role


class Speaker:
    """One speaker's line to its model, with an account of the calls that it has made."""

    def __init__(self, chat: Chat, role: Role, prompt: Prompt, advocate: str | None) -> None:
        self.calls: list[Call] = []
        self._chat = chat
        self._role = role
        self._prompt = prompt
        self._advocate = advocate

    def ask(self, schema: type[Answer], data: Mapping[str, object]) -> Answer:
        messages = [Message("system", self._prompt.text), Message("user", as_data(**data))]
        reply = self._chat.ask(self._role, messages, schema)
        self.calls.append(
            Call(
                role=self._role,
                advocate=self._advocate,
                model=reply.model,
                prompt_version=self._prompt.version,
                input_tokens=reply.input_tokens,
                output_tokens=reply.output_tokens,
            )
        )
        return reply.answer
