"""Choices that are remembered. Each is declared once, with its key, its default and its parser."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Protocol, Self, overload

from dicegui.errors import InputError


class _Owner(Protocol):
    settings: Settings

    def change[Value](self, setting: Setting[Value], value: Value) -> None: ...


@dataclass(frozen=True, eq=False)
class Setting[Value]:
    """In a model's class, it is an attribute that is saved, and announced when it changes."""

    key: str
    default: Value
    parse: Callable[[str], Value]
    #: The opposite of `parse`.
    text: Callable[[Value], str] = str
    #: What a menu calls it.
    label: str = ""

    @overload
    def __get__(self, model: None, kind: type) -> Self: ...
    @overload
    def __get__(self, model: _Owner, kind: type) -> Value: ...
    def __get__(self, model: _Owner | None, kind: type) -> Self | Value:
        return self if model is None else model.settings.value(self)

    def __set__(self, model: _Owner, value: Value) -> None:
        model.change(self, value)

    def as_field(self, compare: bool = True) -> Value:
        """For a dataclass whose fields are all settings. `Settings.record` fills one in."""
        return field(default=self.default, compare=compare, metadata={"setting": self})


@dataclass(frozen=True, eq=False, kw_only=True)
class Option[Value](Setting[Value]):
    """A setting that a game offers beside its rule. With `choices`, it is picked from a list."""

    choices: Sequence[Value] = ()
    #: Whether only a run uses it, so that it stands beside Run.
    is_for_run: bool = False


def parse_switch(text: str) -> bool:
    """Reads a stored yes or no."""
    return bool(("False", "True").index(text))


def switch(key: str, label: str) -> Setting[bool]:
    """A setting that is off until it is ticked."""
    return Setting(key, False, parse_switch, label=label)


def settings_of(kind: Any) -> dict[str, Setting[Any]]:
    """The setting behind each field of a dataclass, by the field's name."""
    return {each.name: each.metadata["setting"] for each in fields(kind)}


class Settings:
    """Texts by key. One that is missing or garbled counts as its default."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self._stored = stored or {}
        self._changed: dict[str, str] = {}
        self._at_save: dict[str, Callable[[], str]] = {}
        self._values: dict[str, Any] = {}

    def get(self, key: str, default: str = "") -> str:
        """The text under this key, or the default if there is none."""
        return self._changed.get(key, self._stored.get(key, default))

    def put(self, key: str, value: object) -> None:
        """Remembers the value, as text."""
        self._changed[key] = str(value)

    def put_at_save(self, key: str, value: Callable[[], str]) -> None:
        """Asks for the value only on saving, for one that changes with every roll."""
        self._at_save[key] = value

    def changes(self) -> dict[str, str]:
        """What there is to save."""
        return self._changed | {key: value() for key, value in self._at_save.items()}

    def value[Value](self, setting: Setting[Value]) -> Value:
        """The setting's present value."""
        if setting.key not in self._values:
            self._values[setting.key] = setting.default
            with suppress(InputError, ValueError, KeyError):
                self._values[setting.key] = setting.parse(self._stored[setting.key])
        value: Value = self._values[setting.key]
        return value

    def set_value[Value](self, setting: Setting[Value], value: Value) -> None:
        """Models call this. Anything else asks the model, so that the change is announced."""
        self._values[setting.key] = value
        self.put(setting.key, setting.text(value))

    def record[Record](self, kind: type[Record]) -> Record:
        """The dataclass, with the present value of each of its fields."""
        return kind(**{name: self.value(each) for name, each in settings_of(kind).items()})
