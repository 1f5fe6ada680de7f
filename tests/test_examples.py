import runpy
import sys
from pathlib import Path

import pytest

from inglenook import Models
from inglenook.models.catalogue import CATALOGUE
from inglenook.models.folder import GGUF_FILE, paths_of
from tests.support import CURRY, DINNERS, SMALL_MODEL, STEAK

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def example(monkeypatch, capsys):
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)
    monkeypatch.setattr("inglenook.turn.local._MAX_TOKENS", 40)  # for speed
    monkeypatch.delenv("INGLENOOK_API_KEY", raising=False)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_local_only(example):
    printed = example("local_only.py")
    assert "Learned: I'm vegan" in printed
    assert "Used: [\"I'm vegan" in printed
    assert printed.endswith("Requests sent: 0\n")


def test_hybrid(example, server):
    server.reply = lambda request: DINNERS
    printed = example("hybrid.py", server.url, "any")
    [body] = server.bodies
    assert f"chosen: {CURRY}" in printed
    assert f"dropped: {STEAK}" in printed
    assert body.decode() in printed
    assert b"Ines" not in body


def test_own_model(example):
    gguf = paths_of(Models().folder, CATALOGUE[SMALL_MODEL]).installed / GGUF_FILE
    first, second = example("own_model.py", gguf).split("User: ")[1:3]
    assert "Notes: none" in first
    assert "- I'm allergic to shellfish." in second.partition("Model: ")[0]


@pytest.mark.parametrize("name", ["hybrid.py", "own_model.py"])
def test_without_its_arguments_an_example_says_what_it_takes(example, name):
    with pytest.raises(SystemExit, match=f"python examples/{name}"):
        example(name)


def test_agent_books_a_trip(example):
    printed = example("agent.py")
    _, plan, flight, hotel = printed.split("# The ")
    assert "dislikes crowds?" in plan
    assert ("Alfama" in plan, "roast vegetables" in plan, "prawns" in plan) == (True, True, False)
    assert '"Marta Quill", "email": "marta@quill.example", "seat": "aisle"' in flight
    assert "You are booked on XA204" in flight
    assert "It lost the booking." in hotel
    assert 'staywell({"city": "Lisbon", "check_in": "' in hotel
    assert '-05-14", "nights": 2, "guest_name": "Marta Quill", "breakfast": true})' in hotel
    assert printed.endswith("Requests sent: 4. Private words in them: none.\n")
