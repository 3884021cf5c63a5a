"""Renders the HTML templates, which escape all text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from climcheck.reports.tables import counted, percent, words

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("climcheck.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, percent=percent, words=words)
    environment.tests["web_address"] = lambda url: bool(url and _WEB_ADDRESS.fullmatch(url))
    return environment
