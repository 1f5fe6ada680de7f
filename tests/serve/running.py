"""The real sidecar on loopback, on a thread of the test's own process."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from threading import Event, Thread

import httpx

from inglenook.serve.app import build_app
from inglenook.serve.server import Server, listen, url_of
from inglenook.serve.service import Service

TOKEN = "a-token-for-the-tests"


@dataclass
class Sidecar:
    """`client` sends the token. OpenAI's client takes `f"{url}/v1"` and `token`."""

    service: Service
    url: str
    client: httpx.Client
    token: str = TOKEN

    @property
    def memory(self):
        return self.service.memory


def client_for(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    # Plain http needs no certificates, and loading them is most of a short test's time.
    return httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=120, verify=False)


@contextmanager
def running(service, origins=()) -> Iterator[Sidecar]:
    ready, stop = Event(), Event()
    server = Server(build_app(service, TOKEN, origins), ready.set, stop.is_set)
    with closing(service), listen(0) as listener:
        url = url_of(listener)
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert ready.wait(60), "the sidecar did not start"
            with client_for(url, TOKEN) as client:
                yield Sidecar(service, url, client)
        finally:
            stop.set()
            thread.join()


def eventually(condition):
    for _ in range(2400):
        if outcome := condition():
            return outcome
        time.sleep(0.05)
    raise AssertionError("it never happened")


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status, code):
    """The message of an OpenAI-shaped error."""
    assert response.status_code == status, response.text
    error = response.json()["error"]
    assert (set(error), error["code"]) == ({"message", "type", "param", "code"}, code)
    return error["message"]


def events_in(response):
    assert response.headers["content-type"].startswith("text/event-stream")
    lines = response.iter_lines()
    return (json.loads(line[len("data: ") :]) for line in lines if line.startswith("data: {"))
