"""Pages, from the site's own templates and those that the CLI's reports use."""

import re
import secrets
from functools import cache
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.library.figures import figure_id_in
from climcheck.reports.pages import environment
from climcheck.reports.prose import ImageSource
from climcheck.web.advice import for_site

SECTIONS = {
    "/": "Check",
    "/review": "Review",
    "/audit": "Audit",
    "/ask": "Ask",
    "/spreadsheet": "Spreadsheet",
    "/library": "Library",
    "/history": "History",
    "/benchmarks": "Benchmarks",
    "/studies": "Studies",
}


def page(
    request: Request,
    template: str,
    /,
    error: InputError | None = None,
    *,
    status: int = 200,
    **values: object,
) -> HTMLResponse:
    """Every template is also given `visitor`, `csrf_token`, and the `problem` with a form."""
    visitor = getattr(request.state, "visitor", None)
    shared = {
        "visitor": visitor,
        "csrf_token": visitor.csrf_token if visitor else "",
        "form_id": secrets.token_hex(8),
        "form_page": getattr(request.state, "form_page", None) or _address(request),
        "problem": for_site(mend(str(error or ""))),
    }
    text = _environment().get_template(template).render(shared | values)
    return HTMLResponse(
        text.encode(errors="replace"), getattr(error, "status", 422) if error else status
    )


def _address(request: Request) -> str:
    return f"{quote(request.scope['path'])}?{urlencode(request.query_params.multi_items())}".rstrip(
        "?"
    )


def see_other(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def download(content: str | bytes, name: str, suffix: str, media_type: str) -> Response:
    """A file to save, named after the first words of `name`."""
    stem = "-".join(re.findall(r"\w+", name.lower()))[:60].strip("-") or "climcheck"
    disposition = f"attachment; filename*=UTF-8''{quote(stem)}.{suffix}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def image_source(study_path: str | None = None) -> ImageSource:
    """Where a page loads an answer's images: the library's, and within a study, the web's too."""

    def source(address: str) -> str | None:
        if figure_id := figure_id_in(address):
            return f"/api/v1/figures/{figure_id}"
        is_fetched = study_path and address.startswith(("http://", "https://"))
        return f"{study_path}/picture?{urlencode({'url': address})}" if is_fetched else None

    return source


@cache
def _environment() -> Environment:
    loaders = [PackageLoader("climcheck.web"), PackageLoader("climcheck.reports")]
    site = environment(ChoiceLoader(loaders))
    site.filters["advice"] = for_site
    site.globals["sections"] = SECTIONS
    site.globals["image_source"] = image_source
    return site
