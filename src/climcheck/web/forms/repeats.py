"""A double click sends a form twice. The second is given the first one's reply."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

REMEMBERED_SECONDS = 30


class Repeats:
    def __init__(self) -> None:
        self._replies: dict[bytes, asyncio.Task[Response]] = {}

    async def once(
        self, request: Request, form: FormData, act: Callable[[], Coroutine[Any, Any, Response]]
    ) -> Response:
        """`form_id` is new at each showing of a page, so a form can be sent again on purpose."""
        if "form_id" not in form:
            return await act()
        key = _fingerprint(request, form)
        if key not in self._replies:
            self._replies[key] = asyncio.create_task(act())
            self._replies[key].add_done_callback(lambda reply: self._forget(key, reply))
        return await asyncio.shield(self._replies[key])

    def _forget(self, key: bytes, reply: asyncio.Task[Response]) -> None:
        """A refused form did nothing, and may pass the next time."""
        if reply.cancelled() or reply.exception() or reply.result().status_code >= 400:
            del self._replies[key]
        else:
            reply.get_loop().call_later(REMEMBERED_SECONDS, self._replies.pop, key)


def _fingerprint(request: Request, form: FormData) -> bytes:
    sender = [request.headers.get(name) for name in ("cookie", "authorization")]
    fields = [
        (name, value if isinstance(value, str) else (value.filename, value.size))
        for name, value in form.multi_items()
    ]
    return hashlib.sha256(ascii((request.url.path, sender, fields)).encode()).digest()
