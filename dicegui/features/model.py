"""What every model has: settings, undo, work for another thread, and news of its changes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, NamedTuple

from dicegui.errors import InputError
from dicegui.features.undo import UndoStack
from dicegui.settings import Setting, Settings


class Job(NamedTuple):
    """Slow work that any thread may do, and the methods that take its result or its refusal."""

    work: Callable[[], Any]
    take: Callable[[Any], None]
    refuse: Callable[[InputError], None] = lambda error: None


class Model:
    """Models that share an undo stack share their announcements too."""

    def __init__(
        self, settings: Settings | None = None, undo_stack: UndoStack | None = None
    ) -> None:
        self.settings, self.undo_stack = settings or Settings(), undo_stack or UndoStack()
        self.changes = self.undo_stack.changes
        #: The latest work that it wants done. A tab starts it, and drops any before it.
        self.job: Job | None = None

    def change[Value](self, setting: Setting[Value], value: Value) -> None:
        """Gives a setting a value."""
        if value != self.settings.value(setting):
            with self.changes:
                self.settings.set_value(setting, value)

    def do_job(self) -> None:
        """Does the job on this thread, as a command does. A refusal is raised."""
        if self.job:
            self.job.take(self.job.work())


def announced[Value, Owner: Model, **Arguments](
    method: Callable[Concatenate[Owner, Arguments], Value],
) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Marks a method that changes its model."""

    @wraps(method)
    def changing(model: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        with model.changes:
            return method(model, *args, **kwargs)

    return changing
