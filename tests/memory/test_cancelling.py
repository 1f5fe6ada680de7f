"""Each long call stops at its next step, and leaves the store in order."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event

import pytest

from inglenook import CancelledError, InputError, Memory, Models
from inglenook.forgetting import subjects
from inglenook.models import load_embedder, load_reader
from inglenook.recall import vectors
from inglenook.vault import connection
from tests.support import KEY, said
from tests.vault.stores import (
    BACKUP_KEY,
    QUICK,
    WordEmbedder,
    assert_sound,
    found,
    models_with,
    opened,
    restored,
)

WAIT = 120
NOTES = [{"role": "user", "content": f"Note number{number} on Sam."} for number in range(300)]
LONG = "We walked along the river and talked about the harvest. " * 300


class Canceller:
    """Cancels at the `nth` report of `task`, and keeps the reports that come after."""

    def __init__(self, task, nth=1):
        self.cancel, self.later = Event(), []
        self._task, self._left = task, nth

    def __call__(self, progress):
        if self.cancel.is_set():
            self.later.append(progress)
        self._left -= progress.task.startswith(self._task)
        if not self._left:
            self.cancel.set()


def stops_at(task, call, nth=1):
    canceller = Canceller(task, nth)
    with pytest.raises(CancelledError):
        call(progress=canceller, cancel=canceller.cancel)
    assert canceller.later == []


def steps_taken(monkeypatch, owner, name, call):
    """Cancels during the first call of a function, and counts all its calls."""
    cancel, real, steps = Event(), getattr(owner, name), []

    def step(*args, **kwargs):
        steps.append(cancel.set())
        return real(*args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, step)
        with pytest.raises(CancelledError):
            call(cancel=cancel)
    return len(steps)


def is_scrubbed(memory):
    return memory._vault._db.value("SELECT purged = erasures FROM state")


def test_a_cancelled_create_leaves_nothing(store):
    stops_at("Creating", partial(Memory.create, store, passphrase="plum tree"))
    assert list(store.parent.iterdir()) == []


def test_a_cancelled_open_or_upgrade_leaves_the_old_format_whole(store):
    shutil.copytree(Path(__file__).parents[1] / "vault" / "format-1", store)
    open_it = partial(Memory.open, store, passphrase="format one", models=QUICK)
    stops_at("Unlocking", open_it, 2)
    stops_at("Upgrading", open_it, 5)
    reports = []
    with open_it(progress=reports.append) as memory:
        assert memory.records()
        memory.lock()
        stops_at("Unlocking", partial(memory.unlock, passphrase="format one"), 2)
        assert memory.locked
    upgrade = [each for each in reports if each.task == "Upgrading the store"]
    assert [each.done for each in upgrade] == list(range(1, upgrade[0].total + 1))


@pytest.mark.parametrize("task", ["Indexing", "Storing"])
def test_a_cancelled_observe_stores_nothing(quick, task):
    stops_at(task, partial(quick.observe, NOTES))
    assert quick.records() == []
    assert found(quick, "Sam") == []
    assert_sound(quick)


@pytest.mark.parametrize("name", ["remember", "search", "context"])
def test_a_long_text_stops_after_one_run_of_the_embedder(plain_memory, monkeypatch, name):
    session = load_embedder(plain_memory._models)._encoder._session._session
    assert steps_taken(monkeypatch, session, "run", partial(getattr(plain_memory, name), LONG)) == 1
    assert plain_memory.records() == []


def test_learning_stops_inside_a_long_message(quick, monkeypatch):
    quick.observe(said("I like rain. " + LONG[:3000]))
    assert steps_taken(monkeypatch, load_reader()._session._session, "run", quick.learn) == 1
    assert quick.learn().messages == 1


def test_re_embedding_stops_after_one_call_and_resumes(quick, store, monkeypatch):
    quick.observe([{**each, "role": "assistant"} for each in NOTES])
    embedder = WordEmbedder(32)
    with opened(store, models_with(embedder)) as memory:
        stops_at("Re-embedding", memory.learn)
        assert steps_taken(monkeypatch, embedder, "embed", memory.learn) == 1
        memory.learn()
        assert_sound(memory)


def test_the_first_search_stops_while_it_loads_the_index(quick, monkeypatch):
    monkeypatch.setattr(vectors, "_ROWS_PER_READ", 100)
    quick.observe(NOTES)
    stops_at("Loading the message index", partial(quick.search, "Sam"))
    reports = []
    assert len(quick.search("Sam", 1000, progress=reports.append)) == len(NOTES)
    assert [(each.done, each.total) for each in reports] == [(200, 300), (300, 300)]


def test_a_forget_that_is_cancelled_early_erases_nothing(quick, monkeypatch):
    quick.observe(NOTES)
    forget = partial(quick.forget, about="Sam")
    assert steps_taken(monkeypatch, subjects, "introductions", forget) == 1
    assert steps_taken(monkeypatch, subjects, "_texts", forget) == 1
    stops_at("Finding", forget, 2)
    assert len(found(quick, "Sam", 1000)) == len(NOTES)
    assert_sound(quick)


@pytest.mark.parametrize(("nth", "then"), [(1, "learn"), (2, "worker"), (3, "unlock")])
def test_a_cancelled_purge_stays_pending_and_is_finished_later(quick, nth, then):
    secret = quick.remember("I hate zorblat.")
    stops_at("Scrubbing", partial(quick.forget, secret.id), nth)
    assert quick.records() == []
    assert not is_scrubbed(quick)
    if then == "learn":
        quick.learn()
    elif then == "worker":
        assert quick.learn_in_background().wait(WAIT)
    else:
        quick.lock()
        quick.unlock(key=KEY)
    assert is_scrubbed(quick)
    assert_sound(quick)


@pytest.mark.parametrize("statement", ["INSERT INTO keywords (keywords)", "VACUUM"])
def test_a_purge_stops_inside_its_long_statements(quick, monkeypatch, statement):
    monkeypatch.setattr(connection, "_INSTRUCTIONS_PER_LOOK", 100)
    first, *_ = quick.observe(NOTES)
    cancel, run, completed = Event(), connection.Connection.run, []

    def watched(self, sql, parameters=()):
        if sql.startswith(statement):
            cancel.set()
        rows = run(self, sql, parameters)
        completed.extend([sql] * cancel.is_set())
        return rows

    with monkeypatch.context() as patch:
        patch.setattr(connection.Connection, "run", watched)
        with pytest.raises(CancelledError, match="scrubbed by the next"):
            quick.forget(first.id, cancel=cancel)
    assert completed == []
    assert_sound(quick)
    assert len(found(quick, "Sam", 1000)) == len(NOTES) - 1


@pytest.mark.parametrize("holder", ["thread", "connection"])
def test_a_wait_for_the_store_can_be_cancelled(quick, store, holder):
    with opened(store) as other, ThreadPoolExecutor(1) as pool:
        with (quick if holder == "thread" else other)._vault.writing():
            canceller = Canceller("Indexing")
            writing = pool.submit(
                quick.remember, "Tea.", progress=canceller, cancel=canceller.cancel
            )
            assert isinstance(writing.exception(30), CancelledError)
        assert quick.remember("Rain.")


def test_a_rotation_is_cancelled_whole_or_not_at_all(quick, store, monkeypatch):
    keys = (store / "keys.json").read_bytes()
    stops_at("Rotating", partial(quick.keys.rotate, key=KEY), 2)
    assert (store / "keys.json").read_bytes() == keys
    cancel, rekey = Event(), connection.Connection.try_rekey
    monkeypatch.setattr(connection.Connection, "try_rekey", lambda *a: (cancel.set(), rekey(*a)))
    quick.keys.rotate(key=KEY, cancel=cancel)
    assert (store / "keys.json").read_bytes() != keys
    assert "successors" not in json.loads((store / "keys.json").read_bytes())


def test_copies_in_and_out_stop_and_leave_no_file(quick, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "_PAGES_PER_STEP", 8)
    quick.observe(NOTES)
    backup, export, out = tmp_path / "backup", tmp_path / "export", tmp_path / "out"
    quick.backup(backup, key=BACKUP_KEY)
    quick.export(export)
    out.mkdir()
    for task in ("Copying", "Sealing"):
        stops_at(task, partial(quick.backup, out / "file", key=BACKUP_KEY))
    for task in ("Checking", "Restoring"):
        stops_at(task, partial(restored, backup, out / "store"))
    stops_at("Exporting", partial(quick.export, out / "file"))
    assert list(out.iterdir()) == []
    with Memory.create(out / "store", key=KEY, models=QUICK) as other:
        stops_at("Importing", partial(other.import_file, export), 2)
        assert 0 < len(other.records()) < len(NOTES)
        assert_sound(other)


def test_a_callback_is_not_governed_by_the_call_that_it_reports_on(quick):
    cancel, seen = Event(), []

    def look(progress):
        cancel.set()
        seen.append(quick.search("anything"))

    with pytest.raises(CancelledError):
        quick.observe(NOTES, progress=look, cancel=cancel)
    assert seen == [[]]


@pytest.mark.parametrize("wrong", [{"progress": 5}, {"cancel": True}])
def test_progress_and_cancel_are_checked(quick, store, wrong):
    for call in (partial(quick.search, "tea"), partial(Memory.open, store, key=KEY), Models().load):
        with pytest.raises(InputError):
            call(**wrong)
