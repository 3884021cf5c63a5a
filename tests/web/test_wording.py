"""What the site says of a message, a job's title and the claim box. No server is needed."""

from datetime import datetime

import pytest

from climcheck.web.advice import ASK, for_site
from climcheck.web.jobs.job import Job
from climcheck.web.offers import offer_for


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Choose one with --sheet.", "Choose one in the form."),
        (
            "Name the column with --column, or the header's row (0 if it has none) with --header.",
            "Name the column in the form, or the header's row (0 if it has none).",
        ),
        (
            "To get it, run `climcheck series fetch noaa-methane`.",
            "To get it, have an admin fetch it on the Series page, under Library.",
        ),
        (
            "No chat model is named. Give --model, or set model in settings.toml.",
            f"No chat model is named. {ASK}",
        ),
        (
            'A scan needs the extra climcheck[ocr]. To add it, run pip install -e ".[ocr]"',
            f"A scan needs a part of climcheck that this server lacks. {ASK}",
        ),
        ("It has no column 'with --sheet'.", None),
        ("The claim “Run climcheck check --online.” is an order.", None),
        ("It warmed in 1990--2000, says --draft.pdf.", None),
    ],
)
def test_advice_is_for_this_site_and_quoted_text_is_left_alone(message, shown):
    assert for_site(message) == (shown or message)


def test_a_stored_job_is_read_with_a_plain_title_and_the_sites_advice():
    job = Job(
        id="1",
        kind="audit",
        title="\ufdd1 0\ufdd3 Seas\u202e rise\ufdd2https://exa",
        state="failed",
        created_at=datetime(2025, 1, 1),
        error="Pass --model.",
    )
    assert (job.title, job.error) == ("Seas rise", ASK)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (" https://example.org/a_(b) ", ("url", "https://example.org/a_(b)")),
        ("www.example.org/seas.", ("url", "https://www.example.org/seas")),
        ("Is this true? example.org/seas", ("url", "https://example.org/seas")),
        ("Is the Arctic melting?", ("question", "Is the Arctic melting?")),
        ("why do seas rise", ("question", "why do seas rise")),
        ("Seas rise. " * 999 + "Yes.", ("text", "Seas rise. " * 999 + "Yes.")),
        ("Seas rose by 20 cm, says https://example.org/seas", None),
        ("What we emit today stays for centuries.", None),
        ("CO2 passed 400 p.p.m. in the U.S.", None),
        ("", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_claim_is_offered_to_its_own_page(typed, offered):
    offer = offer_for(typed)
    assert (offer and (offer.field, offer.value)) == offered
