"""Lets a worker pause or cancel long calculations that know nothing of threads."""

from collections.abc import Callable
from contextvars import ContextVar

on_checkpoint: ContextVar[Callable[[], None]] = ContextVar("on_checkpoint", default=lambda: None)


def checkpoint() -> None:
    """Call every few milliseconds in long work. It may block, or raise to end the work."""
    on_checkpoint.get()()
