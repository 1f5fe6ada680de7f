"""Every Python sample in the README and the manual is run."""

import json
import re
import textwrap
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

import inglenook
from tests.support import CURRY, DINNERS, SMALL_MODEL, HashEmbedder
from tests.vault.conftest import keychain  # noqa: F401 - a fixture

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLE = re.compile(r"(?ms)^ *```py(?:thon)?\n(.*?)^ *```")
BASE_URL = re.compile(r"https?://[\w.:-]+/v1")
PRINTS = {"README.md": CURRY, "getting-started.md": CURRY}


def samples_in(page):
    """Padded, so that a traceback gives the line of the page."""
    text = page.read_text("utf-8")
    return [
        "\n" * text.count("\n", 0, match.start(1)) + textwrap.dedent(match[1])
        for match in SAMPLE.finditer(text)
    ]


@pytest.fixture
def memory(store, keychain):  # noqa: F811
    models = inglenook.Models(language_model=SMALL_MODEL)
    with inglenook.Memory.create(store, keychain=True, models=models) as memory:
        yield memory


@pytest.fixture
def given(memory, server, monkeypatch):
    """What a sample may take for granted: the public names, a chat, and the app's own parts."""
    monkeypatch.setenv("INGLENOOK_MODELS", str(inglenook.Models().folder))
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)
    monkeypatch.setenv("HF_ENDPOINT", server.url)  # a sample must download nothing
    monkeypatch.setattr("inglenook.turn.local._MAX_TOKENS", 24)  # for speed
    server.reply = lambda request: DINNERS
    memory.remember("I'm vegan.")
    assistant = inglenook.Assistant(memory, server.remote())
    return {name: getattr(inglenook, name) for name in inglenook.__all__} | {
        "__name__": "__main__",
        "memory": memory,
        "remote": server.remote(),
        "assistant": assistant,
        "answer": assistant.ask("What should I cook tonight?"),
        "event": threading.Event(),
        "new": "a new passphrase",
        "my_model": SimpleNamespace(encode=lambda texts: HashEmbedder().embed(texts, query=False)),
        "user_picks": list,
        "refresh_the_window": print,
    }


def move_into(folder, monkeypatch):
    """A new working folder and data folder, with an export to import."""
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda app, **options: folder / app)
    message = {"author": {"role": "user"}, "content": {"content_type": "text", "parts": ["Hi."]}}
    chat = {"id": "c", "current_node": "m", "mapping": {"m": {"id": "m", "message": message}}}
    with zipfile.ZipFile("chatgpt-export.zip", "w") as export:
        export.writestr("conversations.json", json.dumps([chat]))


@pytest.mark.parametrize("page", list(filter(samples_in, PAGES)), ids=lambda page: page.name)
def test_a_pages_samples_run_in_order(page, given, server, tmp_path, monkeypatch, capsys):
    for number, code in enumerate(samples_in(page)):
        move_into(tmp_path / str(number), monkeypatch)
        exec(compile(BASE_URL.sub(server.url, code), page, "exec"), given)
    assert PRINTS.get(page.name, "") in capsys.readouterr().out


def test_every_link_between_pages_leads_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w/.-]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
