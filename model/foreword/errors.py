"""The error that front ends show as it is."""


class ForewordError(Exception):
    """A problem that the user can fix. The message names the cause and what to do."""
