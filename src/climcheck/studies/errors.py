"""Why a study refuses something."""

from climcheck.errors import InputError


class Missing(InputError):
    """It does not exist, or this person may not know that it does."""


class NotAllowed(InputError):
    """It is for another role."""


class Outdated(InputError):
    """The study has moved on since this person last looked."""
