"""Each rule that can be chosen: its setting, its menu item, its option and its words.

The command line's grammar reads this, so it imports no engine.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Self, cast

from dicegui.settings import Setting, parse_switch, settings_of
from dicegui.stats.parsing import parse_sides, parse_whole

SIDES = range(4, 21)


class Top(Enum):
    """What the top face does."""

    SUBTRACT = "subtract"
    TAKE_BACK = "take-back"
    NOTHING = "nothing"
    ADD = "add"


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule[Value](Setting[Value]):
    """On the command line, a yes-or-no rule with no `spellings` is a flag for the unusual case."""

    option: str
    help: str
    spellings: Mapping[str, Value] = field(default_factory=dict)
    #: A few words that tell runs apart, and its part of the rules in full.
    name: Callable[[Variant], str]
    sentence: Callable[[Variant], str]
    is_said_last: bool = False
    #: Whether it makes any difference under the other rules.
    applies: Callable[[Variant], bool] = lambda rules: True


#: For each thing that the top face can do: its menu item, its short name, and its sentence.
TOPS = {
    Top.SUBTRACT: (
        "Rolls again and subtracts",
        "subtract",
        "On {a} {top}, roll again until it is not {top} and subtract that{floor}.",
    ),
    Top.TAKE_BACK: (
        "Takes back the latest gain",
        "take back",
        "On {a} {top}, subtract what the latest other roll scored{floor}.",
    ),
    Top.NOTHING: ("Scores nothing", "{top} scores 0", "{A} {top} scores nothing."),
    Top.ADD: ("Adds like any face", "{top} adds", ""),
}


def _filled(words: str, rules: Variant) -> str:
    a = "an" if rules.sides in (8, 11, 18) else "a"
    floor = ", never going below 0" if rules.floor else "; the score may go below 0"
    return words.format(a=a, A=a.title(), top=rules.sides, floor=floor)


def _finish(rules: Variant) -> str:
    if rules.exact_finish:
        return (
            f"The game ends at exactly {rules.target:,}; a gain that would pass it scores nothing."
        )
    return f"The game ends at {rules.target:,} or more."


def _counting(rules: Variant) -> str:
    if rules.turns:
        return _filled("{A} {top} and its re-rolls count as one roll.", rules)
    return "Every throw counts as a roll, re-rolls included."


@dataclass(frozen=True)
class Variant:
    """One choice of rules. What they do to a score is in `Rules`."""

    target: int = Rule(
        "race/target",
        100,
        lambda text: parse_whole(text, 1, 1_000),
        label="Target",
        option="target",
        help="1 to 1,000 (default 100)",
        name=lambda rules: f"to {rules.target:,}",
        sentence=lambda rules: "",  # the finish names it
    ).as_field()
    sides: int = Rule(
        "race/die",
        6,
        lambda text: parse_sides(text, SIDES[0], SIDES[-1]),
        "d{}".format,
        option="sides",
        help="4 to 20 (default 6)",
        name=lambda rules: f"d{rules.sides}",
        sentence=lambda rules: (
            f"Start at 0 and add each roll of 1 to {rules.sides - (rules.top is not Top.ADD)}."
        ),
    ).as_field()
    top: Top = Rule(
        "race/top",
        Top.SUBTRACT,
        Top,
        lambda top: top.value,
        option="top",
        help="what the top face does",
        spellings={top.value: top for top in Top},
        name=lambda rules: _filled(TOPS[rules.top][1], rules),
        sentence=lambda rules: _filled(TOPS[rules.top][2], rules),
    ).as_field()
    #: A top face and its re-rolls count as one roll.
    turns: bool = Rule(
        "race/turns",
        False,
        parse_switch,
        label="Count turns, not throws",
        option="count",
        help="what a roll is",
        spellings={"throws": False, "turns": True},
        name=lambda rules: "turns" if rules.turns else "throws",
        sentence=_counting,
        is_said_last=True,
        applies=lambda rules: rules.top is Top.SUBTRACT,
    ).as_field()
    floor: bool = Rule(
        "race/floor",
        True,
        parse_switch,
        label="Never go below 0",
        option="no-floor",
        help="let the score go below 0",
        name=lambda rules: "floor" if rules.floor else "no floor",
        sentence=lambda rules: "",  # the top face's sentence says it
        applies=lambda rules: rules.can_lose,
    ).as_field()
    exact_finish: bool = Rule(
        "race/exact-finish",
        False,
        parse_switch,
        label="Finish exactly on the target",
        option="exact-finish",
        help="end exactly on the target",
        name=lambda rules: "exact finish" if rules.exact_finish else "any finish",
        sentence=_finish,
    ).as_field()

    @property
    def can_lose(self) -> bool:
        """Whether the top face can take points away."""
        return self.top in (Top.SUBTRACT, Top.TAKE_BACK)

    def tidied(self) -> Self:
        """The same game, with each rule that makes no difference set to the usual."""
        idle = {name: rule.default for name, rule in RULES.items() if not rule.applies(self)}
        return replace(self, **idle)


RULES = cast(dict[str, Rule[Any]], settings_of(Variant))
