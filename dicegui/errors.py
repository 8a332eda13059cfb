"""Failures that are not bugs. Their text is written for the user."""


class InputError(ValueError):
    """Something that the user typed or opened cannot be used."""


class SetupError(Exception):
    """Something about the machine stands in the way."""
