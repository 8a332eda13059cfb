"""Named steps that can be taken back."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class UndoStep:
    """Both calls set a state and never add or subtract, so a stale step cannot miscount."""

    name: str
    redo: Callable[[], object]
    undo: Callable[[], object]


class UndoStack:
    def __init__(self, limit: int | None = None) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._done: deque[UndoStep] = deque(maxlen=limit)
        self._undone: list[UndoStep] = []

    @property
    def latest(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def next_undo(self) -> str:
        return self._done[-1].name if self._done else ""

    @property
    def next_redo(self) -> str:
        return self._undone[-1].name if self._undone else ""

    def has_steps_since(self, step: UndoStep | None) -> bool:
        """A dialog's Undo stops at the step that was the latest when it opened."""
        return self.latest not in (None, step)

    def do(self, name: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        redo()
        self._done.append(UndoStep(name, redo, undo))
        self._undone.clear()
        self.on_change()

    def undo(self) -> None:
        if self._done:
            self._done[-1].undo()
            self._undone.append(self._done.pop())
            self.on_change()

    def redo(self) -> None:
        if self._undone:
            self._undone[-1].redo()
            self._done.append(self._undone.pop())
            self.on_change()
