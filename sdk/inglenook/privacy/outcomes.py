"""What can come of a request."""

from dataclasses import dataclass

from inglenook.answers import Usage
from inglenook.errors import RemoteError
from inglenook.vault.exchanges import ToolCall


class Held(Exception):
    """A request may not leave. The message says why, in words fit to show."""


class BadForm(RemoteError):
    """The server refused a round, perhaps for asking it to continue."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    truncated: bool
    usage: Usage
    calls: tuple[ToolCall, ...] = ()
