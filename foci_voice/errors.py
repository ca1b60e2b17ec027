"""The one error that a person is meant to read."""


class FociError(Exception):
    """Says what happened and what to do, in words she could read out on the phone."""
