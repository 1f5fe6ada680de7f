import json
import logging
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from unittest.mock import MagicMock

import httpx
import pytest
from opentelemetry import trace

from inglenook import InputError, Memory, Models
from inglenook.serve import bodies, crowding
from inglenook.serve.access import checked_origins, checked_token
from inglenook.serve.service import Service
from tests.serve.running import eventually, ok, refused, running
from tests.support import KEY, said

APP = "tauri://localhost"
JSON = {"Content-Type": "application/json"}
SECRET = "Zebulon"
ROUTES = """
    GET /api/conversations        GET /api/conversations/{id}   POST /api/create
    POST /api/forget              POST /api/import              POST /api/learn
    GET /api/learning             PUT /api/learning             GET /api/ledger
    POST /api/lock                GET /api/models               POST /api/models/pull
    POST /api/observe             POST /api/preview             GET /api/records
    GET /api/records/{id}         PATCH /api/records/{id}       POST /api/records/{id}/confirm
    POST /api/remember            POST /api/search              GET /api/status
    POST /api/unlock              GET /api/why/{id}             POST /v1/chat/completions
    GET /v1/models                GET /v1/models/{name}
"""


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For the tests that store nothing."""
    service = Service(tmp_path_factory.mktemp("shared"), models=Models(language_model=None))
    service.create(key=KEY)
    with running(service, [APP]) as sidecar:
        yield sidecar


@pytest.fixture
def client(shared):
    return shared.client


def routes_of(client):
    paths = ok(client.get("/openapi.json"))["paths"]
    return [(method.upper(), path) for path in sorted(paths) for method in sorted(paths[path])]


def test_the_routes_are_pinned(client):
    assert [word for route in routes_of(client) for word in route] == ROUTES.split()
    for page in ("/docs", "/redoc", "/"):
        assert "/openapi.json" in refused(client.get(page), 404, "unknown_route")
    refused(client.get("/api/forget"), 405, "wrong_method")


def test_the_manual_lists_each_route(client):
    manual = (Path(__file__).parents[2] / "docs/sidecar.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| `([A-Z]+) (/\S+)`", manual)
    assert set(listed) == {route for route in routes_of(client) if route[1].startswith("/api/")}


def test_the_description_types_each_reply_and_names_the_token(client):
    description = ok(client.get("/openapi.json"))
    [[scheme]] = description["security"]
    assert description["components"]["securitySchemes"][scheme]["scheme"] == "bearer"
    for path, operations in description["paths"].items():
        for operation in operations.values():
            assert set(operation["responses"]) == {"200", "default"}
            if path.startswith("/api/"):
                schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
                assert "$ref" in schema
    assert description["paths"]["/api/remember"]["post"]["operationId"] == "remember"
    assert "hard_limit" in description["components"]["schemas"]["Record"]["properties"]


def test_every_route_needs_the_token(shared):
    for method, path in [*routes_of(shared.client), ("GET", "/openapi.json"), ("OPTIONS", "/")]:
        request = shared.client.build_request(method, path)
        del request.headers["Authorization"]
        assert "Bearer" in refused(shared.client.send(request), 401, "invalid_api_key")
    assert shared.service.state == "unlocked"


@pytest.mark.parametrize("form", ["Bearer", "Bearer {}x", "Bearer a", "Basic {}", "{}", "Bearer é"])
def test_a_wrong_token_is_refused(shared, form):
    headers = {b"Authorization": form.format(shared.token).encode()}
    refused(shared.client.get("/api/status", headers=headers), 401, "invalid_api_key")


def test_only_loopback_names_are_answered(client):
    for host in ("example.test", "localhost.example.test", "127.0.0.1.example.test:80", ""):
        refused(client.get("/api/status", headers={"Host": host}), 403, "wrong_host")
    ok(client.get("/api/status", headers={"Host": f"LocalHost:{client.base_url.port}"}))


@pytest.mark.parametrize("origin", ["https://example.test", "null", f"{APP}.example.test"])
def test_another_origin_is_refused_even_with_the_token(shared, origin):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    for method in ("POST", "OPTIONS"):
        response = shared.client.request(method, "/api/lock", headers=headers)
        assert "--allow-origin" in refused(response, 403, "wrong_origin")
        assert "access-control-allow-origin" not in response.headers
    assert shared.service.state == "unlocked"


def test_the_apps_own_origin_passes_a_preflight_and_can_read_errors(client):
    asked = {
        "Origin": APP,
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,content-type,x-stainless-os",
    }
    preflight = client.send(httpx.Request("OPTIONS", client.base_url, headers=asked))
    assert preflight.is_success
    assert "x-stainless-os" in preflight.headers["access-control-allow-headers"]
    allowed = client.get("/api/status", headers={"Origin": APP})
    tokenless = client.get("/api/status", headers={"Origin": APP, "Authorization": "no"})
    assert (allowed.status_code, tokenless.status_code) == (200, 401)
    for response in (preflight, allowed, tokenless):
        assert response.headers["access-control-allow-origin"] == APP


def test_origins_and_tokens_are_checked_at_the_start():
    assert checked_origins(["HTTP://Localhost:5173/", "file://", "app://."]) == [
        "http://localhost:5173",
        "file://",
        "app://.",
    ]
    for origin in ("*", "https://*.example.test", "localhost:5173", "http://localhost/page"):
        with pytest.raises(InputError, match="exact origin"):
            checked_origins([origin])
    with pytest.raises(InputError, match="INGLENOOK_TOKEN"):
        checked_token("two words")


def test_nothing_may_be_cached(client):
    assert client.get("/api/records").headers["cache-control"] == "no-store"


def test_a_large_body_is_refused_whether_or_not_it_says_its_size(client):
    pieces = [b" " * 1_000_000] * 8 + [b"{}"]
    for content in (b"".join(pieces), iter(pieces)):
        response = client.post("/api/search", content=content, headers=JSON)
        assert "8,000,000 bytes" in refused(response, 413, "too_large")
    ok(client.post("/api/search", content=iter([*pieces[:7], b'{"query": "a"}']), headers=JSON))


@pytest.mark.parametrize(("length", "status"), [(9_000_000, b"413"), (10, b"408")])
def test_a_body_is_not_waited_for_in_vain(shared, monkeypatch, length, status):
    monkeypatch.setattr(bodies, "READ_SECONDS", 0.05)
    head = (
        f"POST /api/search HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {shared.token}\r\n"
        f"Content-Length: {length}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", shared.client.base_url.port), 60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(1000).split()[1] == status


@pytest.mark.parametrize(
    ("content", "status", "code"),
    [
        (b"[" * 65 + b"]" * 65, 400, "too_deep"),
        (b"[" * 64 + b"]" * 64, 400, "invalid_input"),
        (b'["\\\\",' + b"[" * 5_000_000, 400, "too_deep"),
        (b"[" + b"[]," * 2_000_000 + b"[]]", 413, "too_large"),
        (b'"' * 7_000_000, 413, "too_large"),
        (b'{"query": "' + b'\\"' * 3_000_000, 400, "invalid_input"),
        (b'{"query": "\xff"}', 400, "invalid_input"),
        (b'{"query": "a", "limit": ' + b"9" * 10_000 + b"}", 400, "invalid_input"),
        (('["∀",' + "[" * 100_000).encode("utf-16"), 400, "invalid_input"),
    ],
    ids=range(9),
)
def test_odd_bodies_are_refused(client, content, status, code):
    refused(client.post("/api/search", content=content, headers=JSON), status, code)


def test_brackets_in_a_text_are_not_nesting(client):
    ok(client.post("/api/search", json={"query": '\\"' + "[{" * 100}))


def test_a_body_must_say_that_it_is_json(client):
    for headers in ({"Content-Type": "text/plain"}, JSON | {"Content-Encoding": "gzip"}):
        response = client.post("/api/search", content=b'{"query": "a"}', headers=headers)
        assert "application/json" in refused(response, 415, "not_json")


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/remember", {"text": [SECRET]}, "`text`"),
        ("/api/remember", {"text": SECRET, "kind": SECRET}, "'preference'"),
        ("/api/remember", {"text": SECRET, "at": SECRET}, "ISO 8601"),
        ("/api/remember", {"text": SECRET, SECRET: 1}, "not known"),
        ("/api/remember", {"text": f"{SECRET}\ud800"}, "surrogate"),
        ("/api/remember", {"text": SECRET * 200_000}, "1 MB"),
        ("/api/remember", SECRET, "JSON object"),
        ("/api/observe", {"messages": [{"role": SECRET, "content": SECRET}]}, "role of message 1"),
        ("/api/observe", {"messages": [SECRET]}, "`messages.0`"),
        ("/api/forget", {"about": SECRET, "dryrun": True}, "not known"),
        ("/api/forget", {"everything": "no"}, "`everything`"),
        ("/api/forget", {}, "just one of"),
        ("/api/unlock", {"key": SECRET}, "`key`"),
        ("/api/import", {"path": SECRET}, "absolute"),
        ("/api/preview", {"text": SECRET, "mode": "blind"}, "--remote"),
        ("/api/models/pull", {"names": [SECRET]}, "GET /api/models"),
    ],
    ids=range(16),
)
def test_bad_input_is_explained_and_never_echoed(client, path, body, cause):
    response = client.post(path, content=json.dumps(body), headers=JSON)
    assert cause in refused(response, 400, "invalid_input")
    assert SECRET not in response.text


@pytest.mark.parametrize("stream", [False, True])
def test_a_bug_is_logged_without_its_message(client, monkeypatch, caplog, stream):
    def fail(*arguments, **options):
        raise KeyError(SECRET)

    monkeypatch.setattr(Memory, "learn", fail)
    with caplog.at_level(logging.DEBUG):
        response = client.post("/api/learn", json={"stream": stream})
    assert response.status_code == (200 if stream else 500)
    for told in (response.text, caplog.text):
        assert "KeyError" in told
        assert SECRET not in told


def test_a_collector_on_this_machine_is_told_nothing(client, monkeypatch):
    collector = MagicMock(spec=trace.TracerProvider)
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: collector)
    client.get("/api/status")
    assert collector.mock_calls == []


def test_turns_are_limited_while_other_routes_go_on(sidecar, server, monkeypatch):
    monkeypatch.setitem(crowding.MOST_AT_ONCE, "turns", 2)
    release = Event()
    server.reply = lambda request: release.wait(120) and "Because of minerals."

    def turn():
        body = {"model": "inglenook", "messages": said("Why is the sea salty?")}
        return sidecar.client.post("/v1/chat/completions", json=body)

    with ThreadPoolExecutor(2) as pool:
        try:
            waiting = [pool.submit(turn) for _ in range(2)]
            eventually(lambda: len(server.bodies) == 2)
            third = turn()
            ok(sidecar.client.get("/api/records"))
        finally:
            release.set()
        assert [each.result().status_code for each in waiting] == [200, 200]
    assert "2 turns" in refused(third, 429, "busy")
    assert third.headers["retry-after"] == "1"
    ok(turn())


def test_guessing_the_secret_is_slowed(sidecar, monkeypatch):
    client = sidecar.client
    ok(client.post("/api/lock"))
    with ThreadPoolExecutor(8) as pool:
        guesses = pool.map(lambda _: client.post("/api/unlock", json={"key": "0" * 64}), range(8))
        assert sorted(each.status_code for each in guesses) == [403] * 5 + [429] * 3
    response = client.post("/api/unlock", json={"key": KEY.hex()})
    assert response.headers["retry-after"] in refused(response, 429, "too_many_attempts")
    monkeypatch.setattr(crowding, "GUESS_SECONDS", 0)
    assert ok(client.post("/api/unlock", json={"key": KEY.hex()}))["store"] == "unlocked"
