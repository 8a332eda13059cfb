"""Named steps that can be taken back."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from dicegui.features.changes import Changes


@dataclass(frozen=True)
class UndoStep:
    """A named edit, with the calls that make it and take it back.

    Both calls set a state and never add or subtract, so a stale step cannot miscount.
    """

    name: str
    redo: Callable[[], object]
    undo: Callable[[], object]


class UndoStack:
    """The steps that can be undone and redone. Beyond `limit`, the oldest are forgotten."""

    def __init__(self, limit: int | None = None) -> None:
        self.changes = Changes()
        self._done: deque[UndoStep] = deque(maxlen=limit)
        self._undone: list[UndoStep] = []

    @property
    def latest(self) -> UndoStep | None:
        """The step that Undo would take back, or None."""
        return self._done[-1] if self._done else None

    @property
    def next_undo(self) -> str:
        """The name of the step that Undo would take back. Empty if there is none."""
        return self._done[-1].name if self._done else ""

    @property
    def next_redo(self) -> str:
        """The name of the step that Redo would make again. Empty if there is none."""
        return self._undone[-1].name if self._undone else ""

    def has_steps_since(self, step: UndoStep | None) -> bool:
        """Whether there is a step to undo, and it is not this one.

        A dialog's Undo stops at the step that was the latest when it opened.
        """
        return self.latest not in (None, step)

    def do(self, name: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        """Makes an edit by calling `redo`, records it, and forgets the steps that were undone."""
        with self.changes:
            redo()
            self._done.append(UndoStep(name, redo, undo))
            self._undone.clear()

    def undo(self) -> None:
        """Takes back the latest step, if there is one."""
        if self._done:
            with self.changes:
                self._done[-1].undo()
                self._undone.append(self._done.pop())

    def redo(self) -> None:
        """Makes the last undone step again, if there is one."""
        if self._undone:
            with self.changes:
                self._undone[-1].redo()
                self._done.append(self._undone.pop())
