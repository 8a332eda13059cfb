"""Make your own: a game in four fields, the examples that it starts from, and one line of text."""

import re
from dataclasses import dataclass, replace
from typing import Self

from dicegui.dice.exact.states import EndlessError
from dicegui.dice.expression import Expression
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.notation.scanner import NotationError, comment_in, outermost, without_comments
from dicegui.errors import InputError
from dicegui.features.games.written import Written
from dicegui.settings import Setting
from dicegui.stats.formatting import shortened

#: Each field, and what stands before it in the notation.
FIELDS = {"start": "", "turn": "do ", "stop": " until ", "record": "; "}
_NEEDED = {
    "turn": "Say what happens each turn, such as score = score + d6.",
    "stop": "Say when the game stops, such as score >= 20.",
    "record": "Say what to record, such as turns or score.",
}


class FieldError(InputError):
    """A refusal that is about one of the four fields."""

    def __init__(self, field: str, cause: InputError) -> None:
        super().__init__(str(cause))
        self.field, self.cause = field, cause


@dataclass(frozen=True)
class Own(Written):
    """With Each turn and Stop when both empty, it is one roll."""

    KEY = "own"
    start: str = Setting("own/start", "score = 0", str, label="Start").as_field()
    turn: str = Setting("own/turn", "score = score + d6", str, label="Each turn").as_field()
    stop: str = Setting("own/stop", "score >= 20", str, label="Stop when").as_field()
    record: str = Setting("own/record", "turns", str, label="Record").as_field()
    title: str = Setting("own/name", "", str).as_field(compare=False)

    @classmethod
    def of_line(cls, line: str, title: str = "") -> Self:
        """From notation, whose comment names it. Raises InputError if that cannot be read."""
        parse(line)
        text, title = " ".join(without_comments(line).split()), title or comment_in(line)[:60]
        shape = r"(?i)(?:(.*?);)?\s*do\b(?!\s*=)(.*?)\buntil\b(?!\s*=)(.*?);(.*)"
        if not (found := re.fullmatch(shape, outermost(text))):
            return cls("", "", "", text, title)
        start, turn, stop, record = (text[slice(*found.span(n))].strip("; ") for n in (1, 2, 3, 4))
        return cls(start, turn, stop, record, title)

    def _parts(self) -> dict[str, tuple[str, str]]:
        """Each field that is filled, with what comes before it."""
        texts = {name: without_comments(getattr(self, name)).rstrip("; ") for name in FIELDS}
        parts: dict[str, tuple[str, str]] = {}
        for name, text in texts.items():
            if text.strip():
                joint = "; " if name == "turn" else ""
                parts[name] = (joint + FIELDS[name] if parts else "do " * (name == "turn"), text)
        return parts

    @property
    def notation(self) -> str:
        """The fields, joined."""
        return "".join(before + text for before, text in self._parts().values())

    @property
    def line(self) -> str:
        """The notation and the name, for someone else to paste."""
        return " ".join(self.notation.split()) + (f" # {self.title}" if self.title else "")

    @property
    def dice(self) -> Expression:
        """Raises FieldError, which says where the fault lies."""
        parts = self._parts()
        for name in _NEEDED if parts.keys() & {"turn", "stop"} else ["record"]:
            if name not in parts:
                raise FieldError(name, InputError(_NEEDED[name]))
        try:
            return parse(self.notation)
        except NotationError as error:
            raise self._placed(error) from None

    def _placed(self, error: NotationError) -> FieldError:
        parts, whole, end = self._parts(), self.notation, 0
        if error.end - error.start >= len(whole.strip()):
            name = "stop" if isinstance(error.__context__, EndlessError) else "turn"
            return FieldError(name if name in parts else "record", InputError(error.args[0]))
        for name, (before, text) in parts.items():
            start, end = end + len(before), end + len(before) + len(text)
            # What is missing at the end of a field is noticed at the next one's opening word.
            if error.start <= end + 1 + (name == "start") or name == "record":
                break
        if error.start >= end and name != "record":
            cut_short = (
                "Something is missing at the end"
                if name != "start"
                else "Give each name a value, as in score = 0"
            )
            return FieldError(name, InputError(f"{cut_short}."))
        if "needs a value to start" in str(error):
            slip = whole[error.start : error.end]
            return FieldError(
                "start", InputError(f"“{slip}” needs a value here, such as {slip} = 0.")
            )
        fixes = [
            fix._replace(text=fix.text[start : len(fix.text) - len(whole[end:])])
            for fix in error.fixes
            if fix.text.startswith(whole[:start]) and fix.text.endswith(whole[end:])
        ]
        place = max(error.start - start, 0), min(error.end, end) - start
        return FieldError(name, NotationError(error.args[0], text, *place, *fixes))

    @property
    def name(self) -> str:
        """Its title, or else its notation."""
        return f"game “{self.title or shortened(self.line, 36)}”"

    def tidied(self) -> Self:
        """An example that has been edited no longer goes by its name."""
        is_edited = self not in EXAMPLES and any(self.title == each.title for each in EXAMPLES)
        return replace(self, title="") if is_edited else self

    def by_hand(self) -> Self:
        """Its match and its best score outlast a change of name."""
        return replace(self, title="")

    def features(self) -> list[str]:
        """Its title, and the fields."""
        return [self.title, *(shortened(getattr(self, name), 30) for name in FIELDS)]

    @property
    def explained(self) -> str:
        """The line, and its meaning in plain English."""
        return f"{self.line}\n{describe(self.dice)}"

    @property
    def brief(self) -> str:
        """For Present, where the editor is out of sight."""
        return shortened(" ".join(self.notation.split()), 300)


EXAMPLES = [
    Own("score = 0", "score = score + d6", "score >= 20", "turns", "Race to 20"),
    Own(
        "sixes = 0",
        "sixes = if d6 = 6 then sixes + 1 else 0",
        "sixes = 2",
        "turns",
        "Two sixes in a row",
    ),
    Own(
        "coins = 3",
        "coins = coins + d{-1,1}",
        "coins in {0,10}",
        'if coins = 0 then "ruined" else "rich"',
        "Gambler's ruin",
    ),
    Own(
        "saves = 0; fails = 0",
        "roll = d20; saves = saves + (roll >= 10) + 2*(roll = 20); "
        "fails = fails + (roll < 10) + (roll = 1)",
        "saves >= 3 or fails >= 3",
        'if saves >= 3 then "lives" else "dies"',
        "Death saves",
    ),
    Own(
        "attackers = 5; defenders = 5",
        "won = wins((min(attackers,3))d6, (min(defenders,2))d6); "
        "attackers = attackers - min(attackers,defenders,2) + won; defenders = defenders - won",
        "attackers = 0 or defenders = 0",
        'if defenders = 0 then "conquered" else "held"',
        "A Risk battle",
    ),
    Own(
        "square = 0",
        "square = square + d6; square = if square = 3 then 11 else if square = 9 then 18 "
        "else if square = 17 then 4 else if square = 24 then 12 else square",
        "square >= 25",
        "turns",
        "Snakes and ladders",
    ),
]
