"""Every error that the SDK raises on purpose. No message ever quotes the user's text."""


class InglenookError(Exception):
    """The root of every error that the SDK raises on purpose."""


class InputError(InglenookError, ValueError):
    """An argument is empty, too large or of the wrong form."""


class NotFoundError(InglenookError, LookupError):
    """No record has this id."""


class StoreError(InglenookError):
    """The store is missing, damaged, too new, closed or cannot be written."""


class UnlockError(StoreError):
    """The passphrase, key, recovery code or keychain does not open this store."""


class LockedError(StoreError):
    """The memory was locked before or during the call."""


class ModelError(InglenookError):
    """A local model could not be fetched, loaded or run."""


class ModelMissingError(ModelError):
    """A local model is not installed."""


class RemoteError(InglenookError):
    """The remote model gave no usable reply.

    `reason` is one of "unreachable", "timeout", "auth", "rate_limit", "rejected", "server",
    "too_long" and "malformed".
    """

    def __init__(self, message: str, reason: str = "malformed") -> None:
        super().__init__(message)
        self.reason = reason


class CancelledError(InglenookError):
    """The caller set `cancel`. Work finished before that is kept."""
