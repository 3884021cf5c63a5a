"""The models and tools that a run's stages share."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from climcheck.answering.answerer import Answerer
from climcheck.auditing.auditor import Auditor
from climcheck.bench.pictures import Pictures
from climcheck.bench.plan import Plan
from climcheck.chat.client import Chat
from climcheck.chat.messages import Image, Message, as_data
from climcheck.chat.prompts import load_prompts
from climcheck.encoders.encoders import Encoders
from climcheck.errors import InputError
from climcheck.formats.decoding import read_text
from climcheck.library.passages import digest
from climcheck.records import Call
from climcheck.settings import RoleModel, Settings

GUIDELINES = Path(__file__).with_name("guidelines.md")
MAX_GUIDELINE_CHARACTERS = 50_000
_IMAGES = {
    "optional": "Include an image from the web where it helps.",
    "mandatory": "You must include at least one image from the web.",
}
_ROLES = {"answer": "system", "rubric": "rubric", "extend": "rubric"}

Shape = TypeVar("Shape", bound=BaseModel)


class RunTools:
    """`open_answerer` takes the corpora, and the chat settings that differ for its system."""

    def __init__(
        self,
        settings: Settings,
        plan: Plan,
        chat: Chat,
        encoders: Encoders,
        open_answerer: Callable[[Sequence[str], Mapping[str, object]], Answerer],
        open_auditor: Callable[..., Auditor],
    ) -> None:
        self.settings = settings
        self.plan = plan.settled(settings)
        self.chat = chat
        self.encoders = encoders
        self.open_answerer = open_answerer
        self.open_auditor = open_auditor
        self.pictures = Pictures(settings.home, plan.audit)
        self._prompts = load_prompts(
            Path(__file__).with_name("prompts"),
            settings.prompts,
            "bench",
            guidelines=_guidelines(plan.guidelines or GUIDELINES),
            images=_IMAGES[plan.images],
        )

    def edition(self, model: RoleModel, prompt: str, *options: object) -> str:
        """Needs no key, so a dry run can tell what is done."""
        return digest(repr((model.model, model.base_url, self._prompts[prompt].version, options)))

    def ask(
        self,
        model: RoleModel,
        prompt: str,
        schema: type[Shape],
        data: Mapping[str, object] | str,
        images: Sequence[Image] = (),
        temperature: float | None = 0,
        sample: int = 0,
    ) -> tuple[Shape, Call]:
        text = data if isinstance(data, str) else as_data(**data)
        instructions = self._prompts[prompt]
        messages = [Message("system", instructions.text), Message("user", text, tuple(images))]
        reply = self.chat.ask(model, messages, schema, temperature=temperature, sample=sample)
        return reply.answer, Call(
            role=_ROLES.get(prompt, "judge"),
            model=reply.model,
            prompt_version=instructions.version,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
        )


def _guidelines(path: Path) -> str:
    text = read_text(path).strip()
    if not 0 < len(text) <= MAX_GUIDELINE_CHARACTERS:
        raise InputError(f"{path}: must hold 1 to {MAX_GUIDELINE_CHARACTERS:,} characters.")
    return text
