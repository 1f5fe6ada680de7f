"""Where requests go, and on what terms."""

import os
import re
import sys
from dataclasses import dataclass

import httpx

from .errors import ConfigError
from .providers import PROVIDERS
from .tls import tls_context
from .urls import is_loopback, parse_url


@dataclass(frozen=True, repr=False)
class Endpoint:
    """A remote model. Construction checks every field and opens no connection."""

    base_url: str
    model: str
    api_key: str | None = None
    provider: str = "openai"
    timeout: float = 120.0
    retries: int = 2
    proxy: str | None = None
    ca_file: str | os.PathLike[str] | None = None
    allow_http: bool = False

    def __post_init__(self) -> None:
        self._check_settings()
        self._check_route()
        object.__setattr__(self, "api_key", _clean_key(self.api_key))
        if self.ca_file is not None:
            tls_context(self.ca_file)

    @property
    def url(self) -> str:
        """The full request URL."""
        base = parse_url(self.base_url, "base_url")
        path, mark, query = base.raw_path.decode("ascii").partition("?")
        path = PROVIDERS[self.provider].request_path(path.rstrip("/"))
        return f"{base.scheme}://{base.netloc.decode('ascii')}{path}{mark}{query}"

    @property
    def destination(self) -> str:
        """The request URL without its query, where some gateways take a token."""
        return self.url.partition("?")[0]

    @property
    def may_continue(self) -> bool:
        """False for a provider that is known not to continue a partial reply."""
        return PROVIDERS[self.provider].continuing_fields(httpx.URL(self.url)) is not None

    def __repr__(self) -> str:
        return f"Endpoint({self.destination!r}, model={self.model!r}, provider={self.provider!r})"

    def _check_settings(self) -> None:
        if not isinstance(self.provider, str) or self.provider not in PROVIDERS:
            raise ConfigError(f"provider must be {' or '.join(map(repr, PROVIDERS))}.")
        if not (isinstance(self.model, str) and self.model.strip() and self.model.isprintable()):
            raise ConfigError("model must be the name of a model.")
        is_number = isinstance(self.timeout, int | float) and not isinstance(self.timeout, bool)
        if not (is_number and 0 < self.timeout <= sys.float_info.max):
            raise ConfigError("timeout must be a finite number of seconds above zero.")
        if type(self.retries) is not int or self.retries < 0:
            raise ConfigError("retries must be a whole number, zero or more.")
        if not isinstance(self.allow_http, bool):
            raise ConfigError("allow_http must be True or False.")

    def _check_route(self) -> None:
        base = parse_url(self.base_url, "base_url")
        if base.userinfo:
            raise ConfigError("base_url must not hold credentials: pass api_key instead.")
        stays_on_device = is_loopback(base)
        if self.proxy is not None:
            proxy = parse_url(self.proxy, "proxy")
            if proxy.raw_path != b"/":
                raise ConfigError("proxy must have no path or query; percent-encode its password.")
            stays_on_device = stays_on_device and is_loopback(proxy)
        if base.scheme == "http" and not (stays_on_device or self.allow_http):
            raise ConfigError(
                "Plain http would cross the network unencrypted: use https, or allow_http=True."
            )


def _clean_key(api_key: object) -> str | None:
    if api_key is None:
        return None
    if not isinstance(api_key, str) or not re.fullmatch(r"[ -~]*", api_key.strip()):
        raise ConfigError("api_key must be a string of printable ASCII on one line.")
    # An unset environment variable often arrives as "", and local servers need no key.
    return api_key.strip() or None
