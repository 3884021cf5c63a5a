"""The failures that climcheck explains to its user in one message."""


class ClimcheckError(Exception):
    """The run failed. It says nothing about the claim."""


class InputError(ClimcheckError, ValueError):
    """The input or the settings are wrong, and the user can mend them."""
