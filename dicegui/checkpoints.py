"""Lets a worker pause or cancel long calculations that know nothing of threads."""

from collections.abc import Callable
from contextvars import ContextVar

on_checkpoint: ContextVar[Callable[[], None]] = ContextVar("on_checkpoint", default=lambda: None)


def checkpoint() -> None:
    """Gives a worker its chance to pause the work by blocking, or to end it by raising.

    Call it every few milliseconds in long work.
    """
    on_checkpoint.get()()
