"""Resumable, verified downloads from the Hugging Face hub or a mirror of it."""

import os
import re
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from urllib.parse import quote

import httpx

from inglenook.errors import ModelError
from inglenook.models.catalogue import HubModel, RemoteFile
from inglenook.models.folder import sha256_of
from inglenook.progress import raise_if_cancelled

_RETRY_PAUSES = (0.5, 2.0, 5.0)
_TIMEOUT_SECONDS = 60
_CONNECT_SECONDS = 10  # connecting cannot be cancelled
_REPORT_EVERY_BYTES = 1 << 20
_MAX_RENAMES = 5


class _TransientError(Exception):
    """The transfer stopped for a reason that another try may not meet."""


def open_client() -> httpx.Client:
    """A client that follows the proxy and CA variables, and never has a token to send."""
    bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    try:
        # httpx reads SSL_CERT_FILE and SSL_CERT_DIR itself.
        use_bundle = bundle and not os.environ.get("SSL_CERT_FILE")
        return httpx.Client(
            base_url=os.environ.get("HF_ENDPOINT") or "https://huggingface.co",
            verify=ssl.create_default_context(cafile=bundle) if use_bundle else True,
            # Ranges and sizes must count the file's own bytes, not compressed ones.
            headers={"Accept-Encoding": "identity", "User-Agent": "inglenook"},
            timeout=httpx.Timeout(_TIMEOUT_SECONDS, connect=_CONNECT_SECONDS),
        )
    except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
        # The cause can quote a proxy's password.
        raise ModelError(
            f"HF_ENDPOINT, or a proxy or CA variable, cannot be used ({type(error).__name__})."
        ) from None


def file_url(repository: str, revision: str, path: str) -> str:
    return f"{repository}/resolve/{quote(revision, safe='')}/{quote(path)}"


def look_up(client: httpx.Client, model: HubModel) -> RemoteFile:
    """The size and hash that the hub states for a file that the catalogue does not pin."""
    try:
        response = client.head(file_url(model.repository, model.revision, model.path))
        # A renamed repository redirects within the hub. The redirect to storage is not
        # followed, because it is the one that carries the hash.
        for _ in range(_MAX_RENAMES):
            if response.next_request is None or "x-linked-etag" in response.headers:
                break
            response = client.send(response.next_request)
    except httpx.HTTPError as error:
        raise ModelError(f"Could not reach the model hub ({type(error).__name__}).") from None
    if response.is_error:
        raise _refusal(model.path, response.status_code)
    headers = response.headers
    etag = headers.get("x-linked-etag") or headers.get("etag", "")
    sha256 = etag.removeprefix("W/").strip('"').lower()
    size = headers.get("x-linked-size") or headers.get("content-length", "")
    if not re.fullmatch(r"[0-9a-f]{64}", sha256) or not size.isdecimal():
        raise ModelError(f"The hub states no SHA-256 and size for {model.path} to check it by.")
    return RemoteFile(model.path, int(size), sha256)


@dataclass(frozen=True, slots=True)
class Download:
    """Makes `target` a verified copy of `file`, keeping whatever part of it is already there."""

    client: httpx.Client
    url: str
    file: RemoteFile
    target: Path
    on_bytes: Callable[[int], object]
    cancel: Event | None

    def run(self) -> None:
        self.target.touch()
        had_earlier_part = self._size() > 0
        self._complete()
        if sha256_of(self.target) == self.file.sha256:
            return
        self.target.unlink()
        if not had_earlier_part:
            raise ModelError(f"{self.file.path} does not have the expected SHA-256: discarded.")
        self.run()  # The fault may lie in the part that an earlier run left behind.

    def _size(self) -> int:
        return self.target.stat().st_size

    def _complete(self) -> None:
        failures = 0
        furthest = self._size()
        while self._size() < self.file.size:
            raise_if_cancelled(self.cancel)
            try:
                self._transfer()
            except (httpx.HTTPError, _TransientError) as error:
                # Only tries that get no further count, so a long download outlasts many drops.
                if self._size() > furthest:
                    furthest, failures = self._size(), 0
                if failures == len(_RETRY_PAUSES):
                    reason = error if isinstance(error, _TransientError) else type(error).__name__
                    raise ModelError(
                        f"Could not download {self.file.path} ({reason}). Pull again to resume."
                    ) from None
                (self.cancel or Event()).wait(_RETRY_PAUSES[failures])
                failures += 1
        self.on_bytes(self.file.size)

    def _transfer(self) -> None:
        done = self._size()
        headers = {"Range": f"bytes={done}-"} if done else {}
        with self.client.stream("GET", self.url, headers=headers, follow_redirects=True) as reply:
            if reply.status_code == httpx.codes.TOO_MANY_REQUESTS or reply.is_server_error:
                raise _TransientError(f"HTTP {reply.status_code}")
            if not reply.is_success:
                raise _refusal(self.file.path, reply.status_code)
            if reply.status_code != httpx.codes.PARTIAL_CONTENT:
                done = 0  # The server ignored the range and is sending the whole file.
            self.on_bytes(reported := done)
            with self.target.open("ab" if done else "wb") as output:
                for chunk in reply.iter_bytes():
                    done += output.write(chunk)
                    if done > self.file.size:
                        return  # The hash will reject it. An endless reply must not fill the disk.
                    if done - reported >= _REPORT_EVERY_BYTES:
                        self.on_bytes(reported := done)
                    raise_if_cancelled(self.cancel)
        if done < self.file.size:
            raise _TransientError("the reply ended early")


def _refusal(path: str, status: int) -> ModelError:
    return ModelError(
        f"The hub did not serve {path} (HTTP {status}). Check the name, the revision and "
        "HF_ENDPOINT. Private and gated models cannot be pulled."
    )
