"""What differs from one wire format to another."""

from collections.abc import Mapping
from typing import Any, Protocol

import httpx

from ..payload import Payload
from ..reply import Update

Message = dict[str, Any]
Extras = Mapping[str, Any]
"""Tools, a response format and sampling, as the fields of an OpenAI request."""


class Provider(Protocol):
    def request_path(self, base_path: str) -> str:
        """The request's path, given the base URL's without its trailing slash."""

    def headers(self, url: httpx.URL, api_key: str | None) -> dict[str, str]:
        """The headers that carry the key and name the API's version."""

    def fields(
        self, url: httpx.URL, messages: list[Message], max_tokens: int, extras: Extras
    ) -> Payload:
        """The request's fields, apart from `model` and `stream`."""

    def continuing_fields(self, url: httpx.URL) -> Payload | None:
        """What asks for the last message to be continued. `None` if this server never does."""

    def read_event(self, event: Payload) -> Update:
        """One event of a stream."""

    def read_whole(self, reply: Payload) -> Update:
        """The reply of a server that did not stream."""
