"""The date on which a claim was made, as a user gives it."""

from datetime import date, datetime

from climcheck.errors import InputError

FIRST_YEAR = 1800


def valid_as_of(given: object) -> date | None:
    if given is None:
        return None
    try:
        day = datetime.fromisoformat(str(given).strip()).date()
    except ValueError:
        raise InputError(
            f"The as-of date {str(given)[:40]!r} cannot be read. Write it as YYYY-MM-DD."
        ) from None
    if day > date.today():
        raise InputError(f"The as-of date {day} is in the future. Today is {date.today()}.")
    if day.year < FIRST_YEAR:
        raise InputError(f"The as-of date {day} is before {FIRST_YEAR}.")
    return day
