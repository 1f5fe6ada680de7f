"""The bridge's errors.

Messages are made only of our own words. None is raised while a library's exception is being
handled, because even `from None` leaves that exception, and what it quotes, in `__context__`.
"""

from typing import ClassVar


class BridgeError(Exception):
    """The root. `retryable` and `retry_after` (seconds) inform the retry policy."""

    reason: ClassVar[str] = "error"

    def __init__(
        self, message: str, *, retryable: bool = False, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.retryable = retryable
        self.retry_after = retry_after


class ConfigError(BridgeError):
    """An argument is unusable. Nothing was sent."""

    reason = "config"


class Cancelled(BridgeError):
    """The caller set the cancel event."""

    reason = "cancelled"


class Unreachable(BridgeError):
    """No connection could be made, or it was lost."""

    reason = "unreachable"


class TimedOut(BridgeError):
    """The deadline passed, or the server gave up waiting."""

    reason = "timeout"


class AuthFailed(BridgeError):
    """The server or the proxy refused the credentials."""

    reason = "auth"


class RateLimited(BridgeError):
    """Too many requests, or no quota left."""

    reason = "rate_limit"


class Rejected(BridgeError):
    """The server will not answer. `bad_form` means that it may dislike a field or a message."""

    reason = "rejected"
    bad_form = False


class ServerFailed(BridgeError):
    """The server broke down or is overloaded."""

    reason = "server"


class TooLong(BridgeError):
    """The reply passed a size limit."""

    reason = "too_long"


class Malformed(BridgeError):
    """The reply is not a complete answer in the provider's format."""

    reason = "malformed"
