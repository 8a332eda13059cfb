"""The ready-made games, and those that the user has saved."""

import json
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dicegui.errors import InputError
from dicegui.features.games.collect import Collect
from dicegui.features.games.craps import Craps
from dicegui.features.games.decay import Decay
from dicegui.features.games.horse_race import HorseRace
from dicegui.features.games.own import EXAMPLES, FIELDS, Own
from dicegui.features.games.pig import Pig
from dicegui.features.games.who_wins import WhoWins
from dicegui.features.model import announced
from dicegui.features.play.game import Game
from dicegui.features.play.model import PlayModel
from dicegui.features.sessions import parse_name
from dicegui.settings import Setting, Settings, switch
from dicegui.store.history import History
from dicegui.store.records import Document, State, ordered_id, relabelled

_KIND = "game"


class Box(NamedTuple):
    """A game as it stands on the shelf."""

    kind: type[Game]
    title: str
    line: str
    #: Its picture is the match of this seed, after so many moves.
    seed: int = 1
    moves: int = 4


SHELF = {
    box.kind.KEY: box
    for box in (
        Box(HorseRace, "Horse race", "Back a total and cheer it home.", 3, 22),
        Box(WhoWins, "Who wins?", "Share out the results. Is it fair?", 1, 9),
        Box(Pig, "Pig", "Roll again, or keep your points?", 4, 42),
        Box(Collect, "Collect them all", "Fill the album with every face."),
        Box(Decay, "Radioactive dice", "Roll 100 dice. The sixes leave."),
        Box(Craps, "Craps", "Make your point before a 7.", 2, 1),
        Box(Own, "Make your own", "Invent a game, then try it out."),
    )
}


def saved_games(history: History) -> list[Own]:
    """In the order of their names."""
    games = (
        Own.revived({**json.loads(d.content), "title": d.name}) for d in history.documents(_KIND)
    )
    return sorted(games, key=lambda game: game.title.casefold())


class GamesModel(PlayModel):
    """The game that is open, and the user's saved games."""

    guess_first = switch("games/guess-first", PlayModel.guess_first.label)
    shows_all = switch("games/show-all", PlayModel.shows_all.label)
    #: The key of the open game. It is empty while the shelf is shown.
    opened = Setting("games/open", "", lambda key: key and SHELF[key].kind.KEY)

    def __init__(self, history: History | None = None, settings: Settings | None = None) -> None:
        key = (settings or Settings()).value(GamesModel.opened)
        super().__init__(SHELF[key].kind if key else HorseRace, history, settings)
        #: The name of the saved game that the fields were filled from, if any.
        self._saved_as = ""

    @announced
    def take_down(self, key: str) -> None:
        """Opens a game, or with no key shows the shelf."""
        self.opened = key
        if key and SHELF[key].kind is not self.kind:
            self.open(SHELF[key].kind)

    def load(self, game: Own) -> None:
        """Fills the four fields, as an undo step."""
        show, back = (partial(self._show, each) for each in (game, self.settings.record(Own)))
        self.undo_stack.do(f"opening {game.title or 'the pasted game'}", show, back)

    def _show(self, game: Own) -> None:
        is_saved = any((e, e.title) == (game, game.title) for e in saved_games(self.history))
        self._saved_as = game.title if is_saved else ""
        self.take_down(Own.KEY)
        self.choose(game)

    def parse_title(self, text: str) -> str:
        """Reads the name to save a game under."""
        if not (name := parse_name(text)):
            raise InputError("Type a name.")
        ready = [*SHELF, *(box.title for box in SHELF.values()), *(e.title for e in EXAMPLES)]
        if name.casefold() in map(str.casefold, ready):
            raise InputError(f"“{name}” is a ready-made game. Choose another name.")
        return name

    def has_other(self, name: str) -> bool:
        """Whether saving under this name would replace a different game than the open one."""
        return bool(self._documents(name)) and name.casefold() != self._saved_as.casefold()

    def _documents(self, name: str) -> list[Document]:
        return [d for d in self.history.documents(_KIND) if d.name.casefold() == name.casefold()]

    @announced
    def save(self, name: str) -> None:
        """Stores the open game in place of any of that name, as an undo step."""
        game = replace(self.settings.record(Own), title=name)
        content = json.dumps({field: getattr(game, field) for field in FIELDS})
        new, old = Document(ordered_id(), _KIND, content, name), self._documents(name)
        self.undo_stack.do(
            f"saving {name}", partial(self._swap, [new], old), partial(self._swap, old, [new])
        )
        self._saved_as = name
        self.choose(game)

    def forget(self, name: str) -> None:
        """Removes a saved game, as an undo step."""
        old = self._documents(name)
        self.undo_stack.do(
            f"deleting {name}", partial(self._swap, [], old), partial(self._swap, old, [])
        )

    def _swap(self, kept: list[Document], removed: list[Document]) -> None:
        self.history.put(
            *(
                relabelled(self.history.document(each.id) or each, state=state)
                for state, documents in ((State.KEPT, kept), (State.REMOVED, removed))
                for each in documents
            )
        )
