"""Choices that are no secret go in a file beside the store. The API key goes in the keychain."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl

import keyring
from keyring.errors import KeyringError
from PySide6.QtCore import QSettings

from inglenook import InputError, Remote

_SERVICE = "inglenook-desktop"
_SECRET_WORDS = ("key", "token", "secret", "password", "auth", "sig")


@dataclass(frozen=True)
class Server:
    url: str
    model: str
    provider: Literal["openai", "anthropic"]
    has_key: bool

    def remote(self, api_key: str | None) -> Remote:
        names = [name.lower() for name, _ in parse_qsl(self.url.partition("?")[2])]
        if any(word in name for name in names for word in _SECRET_WORDS):
            raise InputError("The address is saved unencrypted, so put its key in the key field.")
        return Remote(self.url, self.model, api_key, self.provider)


class Settings:
    def __init__(self, store: Path) -> None:
        self._path = f"{store}.ini"
        self._file = QSettings(self._path, QSettings.Format.IniFormat)

    def get(self, name: str, default: str = "") -> str:
        return str(self._file.value(name, default))

    def set(self, name: str, value: str) -> None:
        self._file.setValue(name, value)

    def flush(self) -> None:
        self._file.sync()

    @property
    def server(self) -> Server | None:
        if not (url := self.get("remote/url")):
            return None
        return Server(
            url,
            self.get("remote/model"),
            "anthropic" if self.get("remote/provider") == "anthropic" else "openai",
            self.get("remote/has_key") == "True",
        )

    @server.setter
    def server(self, server: Server | None) -> None:
        self._file.remove("remote")
        for name, value in (vars(server) if server else {}).items():
            self.set(f"remote/{name}", str(value))

    # A keychain may stop to ask the user, so call these three off the GUI thread.

    def load_key(self, server: Server) -> str | None:
        with suppress(KeyringError):
            return keyring.get_password(_SERVICE, self._account(server))
        return None

    def save_key(self, server: Server, api_key: str) -> bool:
        """False if there is no keychain to trust. Then the key is kept nowhere."""
        with suppress(KeyringError):
            # Those that rank below 1 include the ones that write a plain file.
            if keyring.get_keyring().priority >= 1:
                keyring.set_password(_SERVICE, self._account(server), api_key)
                return self.load_key(server) == api_key
        return False

    def delete_key(self, server: Server) -> None:
        with suppress(KeyringError):
            keyring.delete_password(_SERVICE, self._account(server))

    def _account(self, server: Server) -> str:
        """With the address in it, a key is never sent to a server that it was not typed for."""
        return f"{server.url} for {self._path}"
