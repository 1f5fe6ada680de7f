"""The tool calls of a reply, and how they are put together from their fragments."""

from dataclasses import dataclass, field

from . import limits
from .errors import Malformed, TooLong


@dataclass(frozen=True)
class Call:
    """A whole call or a fragment. `arguments` is the server's text, valid JSON or not."""

    id: str = field(default="", repr=False)
    name: str = field(default="", repr=False)
    arguments: str = field(default="", repr=False)
    index: int | None = None


class CallsBuilder:
    def __init__(self) -> None:
        self._calls: list[list[Call]] = []
        self._by_index: dict[int | None, list[Call]] = {}
        self._length = 0

    def add(self, fragment: Call) -> None:
        self._length += 1 + len(fragment.id) + len(fragment.name) + len(fragment.arguments)
        fragments = self._by_index.get(fragment.index)
        # Some servers number every call alike, or none, and only a new id tells them apart.
        if fragments is None or (fragment.name and fragment.id not in ("", fragments[0].id)):
            fragments = self._by_index[fragment.index] = []
            self._calls.append(fragments)
        fragments.append(fragment)
        if len(self._calls) > limits.MAX_CALLS or self._length > limits.MAX_TEXT_CHARS:
            raise TooLong(
                f"The remote's reply ran past {limits.MAX_CALLS} tool calls, "
                f"or {limits.MAX_TEXT_CHARS:,} characters in them."
            )

    def build(self) -> tuple[Call, ...]:
        return tuple(_whole(fragments, number) for number, fragments in enumerate(self._calls, 1))


def _whole(fragments: list[Call], number: int) -> Call:
    name = next(filter(None, (each.name for each in fragments)), None)
    if name is None:
        raise Malformed("The remote called a tool without naming it.")
    call_id = next(filter(None, (each.id for each in fragments)), f"call_{number}")
    arguments = "".join(each.arguments for each in fragments) or "{}"
    return Call(_mended(call_id), _mended(name), _mended(arguments))


def _mended(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
