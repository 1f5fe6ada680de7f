"""A reply, and how it is put together from what arrives."""

import codecs
import enum
from dataclasses import dataclass, field

from . import limits
from .calls import Call, CallsBuilder
from .errors import Malformed, Rejected, TooLong


@dataclass(frozen=True)
class Reply:
    """`truncated` means that the token limit ended it. Unreported counts are `None`."""

    text: str = field(repr=False)
    truncated: bool
    input_tokens: int | None
    output_tokens: int | None
    calls: tuple[Call, ...] = ()


class Finish(enum.Enum):
    COMPLETE = enum.auto()
    TRUNCATED = enum.auto()
    FILTERED = enum.auto()


@dataclass(frozen=True)
class Update:
    """What one event adds to a reply. `last` says that nothing follows it."""

    text: str = ""
    finish: Finish | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    last: bool = False
    calls: tuple[Call, ...] = ()


class ReplyBuilder:
    """Tool calls are kept only from a reply that `may_call`."""

    def __init__(self, *, may_call: bool = False) -> None:
        self.finish: Finish | None = None
        self._may_call = may_call
        self._calls = CallsBuilder()
        self._pieces: list[str] = []
        self._length = 0
        self._input_tokens: int | None = None
        self._output_tokens: int | None = None
        # Passing through UTF-16 rejoins a surrogate pair split over two events and
        # replaces a lone half, which could be neither stored nor printed.
        self._mender = codecs.getincrementaldecoder("utf-16-le")("replace")

    @property
    def has_text(self) -> bool:
        return self._length > 0

    def add(self, update: Update) -> str:
        """Returns the text that is now ready to show."""
        calls = update.calls if self._may_call else ()
        for fragment in calls:
            self._calls.add(fragment)
        # Text that follows a finish reason needs another one.
        if update.text or calls or update.finish:
            self.finish = update.finish
        if update.input_tokens is not None:
            self._input_tokens = update.input_tokens
        if update.output_tokens is not None:
            self._output_tokens = update.output_tokens
        units = update.text.encode("utf-16-le", "surrogatepass")
        text = self._mender.decode(units, final=self.finish is not None)
        self._length += len(text)
        if self._length > limits.MAX_TEXT_CHARS:
            raise TooLong(f"The remote's reply ran past {limits.MAX_TEXT_CHARS:,} characters.")
        self._pieces.append(text)
        return text

    def build(self, *, may_be_empty: bool) -> Reply:
        if self.finish is None:
            raise Malformed("The remote's stream ended without a finish reason: it is incomplete.")
        if self.finish is Finish.FILTERED:
            raise Rejected("The remote's content filter stopped the reply.")
        text, calls = "".join(self._pieces), self._calls.build()
        truncated = self.finish is Finish.TRUNCATED
        if not (text.strip() or calls or may_be_empty):
            why = ": the token limit ran out first, perhaps on reasoning" if truncated else ""
            raise Malformed(f"The remote's reply is empty{why}.")
        return Reply(text, truncated, self._input_tokens, self._output_tokens, calls)
