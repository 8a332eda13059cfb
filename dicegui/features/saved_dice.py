"""Dice that are saved under names, which any tab may use in its notation."""

import json
import re

from dicegui.dice.expression import Expression
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.errors import InputError
from dicegui.store.history import History
from dicegui.store.records import Document, NamedDice, Source, relabelled

_ORDER = Document("saved-dice-order", "order", "[]")


def saved_dice(history: History) -> list[NamedDice]:
    """The dice that are saved under names: in the user's order, and then as they were saved."""
    order = json.loads((history.document(_ORDER.id) or _ORDER).content)
    places = {id: place for place, id in enumerate(order)}
    saved = history.named_dice(Source.SIMULATED)
    return sorted(saved, key=lambda each: (places.get(each.id, len(places)), each.id))


def put_in_order(history: History, ids: list[str]) -> None:
    """Stores the order of the saved dice."""
    history.put(relabelled(history.document(_ORDER.id) or _ORDER)._replace(content=json.dumps(ids)))


def recalled(history: History, text: str) -> str:
    """The text with the dice in place of each saved name. Words and comments stay as they are."""
    saved = {each.name.casefold(): each.dice for each in saved_dice(history)}
    names = (r"\s+".join(map(re.escape, name.split())) for name in sorted(saved, key=len)[::-1])
    pattern = rf'(?i)"[^"]*"|#.*|d\{{[^}}]*\}}|(?<!\w)({"|".join(names) or "(?!)"})(?!\w)'

    def dice(found: re.Match[str]) -> str:
        name = " ".join((found[1] or "").split()).casefold()
        return f"({saved[name]})" if name in saved else found[0]

    return re.sub(pattern, dice, text)


def saved_as(history: History, text: str) -> NamedDice | None:
    """The saved dice whose name is the whole text, if any."""
    wanted = " ".join(text.split()).casefold()
    return next((each for each in saved_dice(history) if each.name.casefold() == wanted), None)


def parse_or_recall(history: History, text: str) -> Expression:
    """Reads notation, in which saved names may stand for their dice."""
    try:
        return parse(text)
    except InputError:
        saved = saved_as(history, text)
        return parse_stored(saved.dice) if saved else parse(recalled(history, text))
