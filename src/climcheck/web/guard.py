"""What every request passes before it is read, and the headers that every reply carries."""

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from climcheck.web.exposure import Exposure
from climcheck.web.failures import failure_reply
from climcheck.web.limits import MAX_BODY_BYTES, MAX_UPLOAD_BYTES, MEGABYTE
from climcheck.web.refusals import Forbidden, Refusal, TooLarge

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Guard:
    def __init__(self, app: ASGIApp, exposure: Exposure) -> None:
        self._app = app
        self._exposure = exposure

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        uploading = request.headers.get("content-type", "").startswith("multipart/form-data")
        limit = MAX_UPLOAD_BYTES if uploading else MAX_BODY_BYTES
        too_large = f"That is more than the {limit // MEGABYTE} MB that can be sent at once."
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:  # FastAPI lets no other error out of the reading of a body.
                raise HTTPException(TooLarge.status, too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._admit(request)
            if int(request.headers.get("content-length", 0)) > limit:
                raise TooLarge(too_large)
        except Refusal as refusal:
            return await failure_reply(request, refusal)(scope, receive, send_with_headers)
        return await self._app(scope, receive_within_limit, send_with_headers)

    def _admit(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "")
        proxied = any(name in headers for name in _PROXY_HEADERS)
        if not self._exposure.accepts_host(host) or (proxied and not self._exposure.needs_login):
            raise Refusal(
                "This server does not answer at that address. "
                "To serve a team behind a proxy, start it with --public-url."
            )
        if request.method not in SAFE_METHODS and (
            headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
            or ("origin" in headers and not self._exposure.accepts_origin(headers["origin"], host))
        ):
            raise Forbidden("Another site sent this request, so it was refused.")
