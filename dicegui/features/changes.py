"""Tells whoever draws a model that it has changed."""

from collections.abc import Callable

Listener = Callable[[], object]


class Changes:
    """Whatever changes inside `with changes:` is announced once, when the outermost block ends."""

    def __init__(self) -> None:
        self._listeners: dict[Listener, None] = {}
        self._depth = 0
        self._is_due = False

    def listen(self, listener: Listener) -> None:
        """Calls the listener after each change, and after those that were listening already."""
        self._listeners[listener] = None

    def forget(self, listener: Listener) -> None:
        """Stops calling it."""
        self._listeners.pop(listener, None)

    def announce(self) -> None:
        """Says that something has changed."""
        with self:
            pass

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._is_due = True
        try:
            while self._is_due and self._depth == 1:
                self._is_due = False
                # If a listener changes the model, later ones need only see the outcome.
                for listener in list(self._listeners):
                    if not self._is_due:
                        listener()
        finally:
            self._depth -= 1
