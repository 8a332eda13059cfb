"""Failures that are not bugs. Their text is written for the user."""


class InputError(ValueError):
    """Something that the user typed or opened cannot be used."""

    def report(self) -> str:
        """The message for a terminal, which cannot underline the place."""
        return str(self)


class SetupError(Exception):
    """Something about the machine stands in the way."""
