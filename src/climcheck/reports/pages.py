"""Renders the HTML templates, which escape all text."""

import re
from functools import cache

from jinja2 import BaseLoader, Environment, PackageLoader, StrictUndefined

from climcheck.formats.citation import cite
from climcheck.reports import checks, series_plot
from climcheck.reports.prose import prose
from climcheck.reports.tables import counted, percent, words

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def render(template: str, **values: object) -> str:
    return _report_environment().get_template(template).render(values)


def environment(loader: BaseLoader) -> Environment:
    """The web app renders the same templates through this, beside its own."""
    made = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(counted=counted, percent=percent, prose=prose, words=words)
    made.filters.update(
        cited=cite,
        confidence=checks.confidence,
        evidence_by_heading=checks.evidence_by_heading,
        exhibits=checks.exhibits,
        missing_series=checks.missing_series,
        provisos=checks.provisos,
        qualifiers=checks.qualifiers,
        signature=checks.signature,
        series_plot=series_plot.series_plot,
        points_address=series_plot.points_address,
        points_table=series_plot.points_table,
    )
    made.filters["advice"] = str  # It marks our own messages, which the site rewords.
    made.tests["web_address"] = lambda url: bool(url and _WEB_ADDRESS.fullmatch(url))
    return made


@cache
def _report_environment() -> Environment:
    return environment(PackageLoader("climcheck.reports"))
