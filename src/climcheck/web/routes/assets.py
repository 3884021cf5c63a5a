"""Style sheets and scripts, from the site's own folder and from among the reports' templates."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from climcheck import reports, web
from climcheck.web.refusals import NotFound

router = APIRouter(include_in_schema=False)
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def _assets() -> dict[str, Path]:
    own = Path(web.__file__).parent / "static"
    shared = Path(reports.__file__).parent / "templates"
    return {
        file.relative_to(folder).as_posix(): file
        for folder in (shared, own)
        for file in folder.rglob("*")
        if file.suffix in _KINDS
    }


@router.get("/static/{name:path}")
def asset(request: Request, name: str) -> Response:
    if (file := _assets().get(name)) is None:
        raise NotFound("There is no such file.")
    content = file.read_bytes()
    edition = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    headers = {"ETag": edition, "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == edition:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=_KINDS[file.suffix], headers=headers)
