"""Reading a JSON object whose keys may be in any case, and whose values may be null."""

from datetime import datetime
from typing import Any

from inglenook import checks
from inglenook.errors import InputError
from inglenook.importers.times import moment_in


class Fields:
    """Each getter takes the first of `names` that has a value. `createdAt` is `created_at`."""

    def __init__(self, value: object, what: str = "It") -> None:
        if not isinstance(value, dict | None):
            raise InputError(f"{what} is not a JSON object.")
        self.raw: dict[str, Any] = value or {}
        self._values = {_plain(key): each for key, each in self.raw.items()}

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self._values

    def get(self, *names: str) -> Any:
        return self._first(names)[1]

    def text(self, *names: str) -> str:
        return self._typed(names, str, "text") or ""

    def word(self, *names: str) -> str:
        return self.text(*names).strip().casefold()

    def array(self, *names: str) -> list[Any]:
        return self._typed(names, list, "a list") or []

    def within(self, *names: str) -> "Fields":
        return Fields(self._typed(names, dict, "a JSON object"))

    def is_set(self, name: str) -> bool:
        return str(self.get(name)).strip().casefold() in ("true", "1")

    def id(self, *names: str) -> str | None:
        name, value = self._first(names)
        if value is None:
            return None
        text = str(value) if isinstance(value, int | float) else value
        return checks.label(text, f"`{name}`").strip()

    def time(self, *names: str) -> datetime | None:
        name, value = self._first(names)
        return moment_in(value, name)

    def _first(self, names: tuple[str, ...]) -> tuple[str, Any]:
        for name in names:
            if (value := self._values.get(_plain(name))) not in (None, ""):
                return name, value
        return names[0], None

    def _typed(self, names: tuple[str, ...], expected: type, described: str) -> Any:
        name, value = self._first(names)
        if not (value is None or isinstance(value, expected)):
            raise InputError(f"`{name}` is not {described}.")
        return value


def _plain(key: str) -> str:
    return key.replace("_", "").strip().lower()
