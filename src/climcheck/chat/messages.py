"""What is said to a chat model."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass
from typing import Any, Literal

# Local servers read "<|im_start|>" or "[INST]" as the start of a new turn, wherever it stands.
_TEMPLATE_MARK = re.compile(r"<(?=[A-Za-z/|｜])|\[(?=/?[A-Z_]{4,20}\])")


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str


@dataclass(frozen=True)
class Message:
    speaker: Literal["system", "user", "assistant"]
    text: str
    images: tuple[Image, ...] = ()

    def on_the_wire(self) -> dict[str, Any]:
        if not self.images:
            return {"role": self.speaker, "content": self.text}
        urls = (
            f"data:{each.media_type};base64,{b64encode(each.data).decode()}" for each in self.images
        )
        pictures = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
        return {"role": self.speaker, "content": [{"type": "text", "text": self.text}, *pictures]}


def as_data(**fields: object) -> str:
    """Other people's text as JSON, so that none of it can pass for the prompt around it."""
    text = json.dumps(fields, ensure_ascii=False)
    return _TEMPLATE_MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text)
