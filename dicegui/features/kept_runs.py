"""Runs that the user has set aside. They are stored with History until the user clears them."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from dicegui.features.undo import UndoStack
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.records import Document, State, ordered_id, relabelled


class KeptRuns[Run]:
    """The kept runs of one tab. Each is stored as its tally, and the settings that gave it."""

    def __init__(
        self,
        history: History,
        undo_stack: UndoStack,
        kind: str,
        most: int,
        revive: Callable[[Tally, Any], Run],
    ) -> None:
        """`revive` makes a run from the tally and the settings that `keep` was given."""
        self._undo_stack = undo_stack
        self._history, self._kind, self._most, self._revive = history, kind, most, revive
        self._runs: dict[str, Run] = {}

    def _documents(self) -> list[Document]:
        """Two windows may have kept too many between them. The rest appear once these go."""
        return self._history.documents(self._kind)[-self._most :]

    @property
    def runs(self) -> list[Run]:
        """Oldest first."""
        documents = self._documents()
        for each in documents:
            if each.id not in self._runs:
                outcomes, counts, settings = json.loads(each.content)
                self._runs[each.id] = self._revive(Tally(outcomes, counts), settings)
        return [self._runs[each.id] for each in documents]

    @property
    def has_room(self) -> bool:
        """Whether another run can be kept."""
        return len(self._documents()) < self._most

    def keep(self, tally: Tally, **settings: object) -> None:
        """Stores a run."""
        content = json.dumps([tally.outcomes.tolist(), tally.weights, settings])
        self._history.put(Document(ordered_id(), self._kind, content))

    def clear(self) -> None:
        """Removes the runs that are shown, as an undo step."""

        def set_state(ids: list[str], state: State) -> None:
            now = filter(None, map(self._history.document, ids))
            self._history.put(*(relabelled(each, state=state) for each in now))

        change = partial(set_state, [each.id for each in self._documents()])
        redo, undo = (partial(change, state) for state in (State.REMOVED, State.KEPT))
        self._undo_stack.do("clearing the kept runs", redo, undo)
