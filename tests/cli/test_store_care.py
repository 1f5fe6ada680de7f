"""`backup`, `restore`, `rotate-key` and `doctor`."""

import json
import shutil
from pathlib import Path

import keyring
import pytest
from keyring.backends import null

from inglenook import Memory, StoreError, UnlockError
from inglenook.progress import Pace
from inglenook.vault.database import Database
from tests.vault.stores import QUICK, flip_a_bit


@pytest.fixture
def code(run, monkeypatch):
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", "none")
    monkeypatch.setenv("INGLENOOK_BACKUP_PASSPHRASE", "attic")
    monkeypatch.setattr(keyring, "get_keyring", null.Keyring)
    printed = run("init").out
    run("remember", "I'm allergic to shellfish.")
    return recovery_code(printed)


def recovery_code(printed):
    return printed.split("Recovery code: ")[1].split()[0]


def findings(run, state, *options, status=0):
    found = json.loads(run("doctor", "--json", *options, status=status).out)
    return " ".join(each["detail"] for each in found if each["state"] == state)


def test_back_up_and_restore(run, code, tmp_path, monkeypatch):
    backup, new = tmp_path / "me.backup", tmp_path / "new.nook"
    run("backup", backup)
    assert "already exists" in run("backup", backup, status=1).err
    run("backup", backup, "--overwrite")
    assert "never overwrites" in run("restore", backup, status=1).err
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "another")
    printed = run("restore", backup, "--store", new).out
    assert "shellfish" in run("search", "seafood", "--store", new).out
    Memory.open(new, recovery_code=recovery_code(printed)).close()
    monkeypatch.setenv("INGLENOOK_BACKUP_PASSPHRASE", "cellar")
    refusal = run("restore", backup, "--store", tmp_path / "third", status=1).err
    assert refusal == "error: Wrong passphrase for this backup.\n"


def test_rotation_replaces_the_recovery_code(run, code, store):
    Memory.open(store, recovery_code=recovery_code(run("rotate-key").out)).close()
    assert "shellfish" in run("list").out
    with pytest.raises(UnlockError):
        Memory.open(store, recovery_code=code)


def test_doctor_passes_a_sound_store(run, code):
    printed = run("doctor").out
    assert all(
        part in printed for part in ("pages are authentic", "keychain", "e5-small is intact")
    )
    assert "problem" not in printed


@pytest.mark.parametrize(("number", "passphrase"), [(1, "format one"), (2, "format two")])
def test_doctor_passes_an_upgraded_store(run, store, monkeypatch, number, passphrase):
    shutil.copytree(Path(__file__).parents[1] / "vault" / f"format-{number}", store)
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", passphrase)
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", "none")
    monkeypatch.setattr(keyring, "get_keyring", null.Keyring)
    run("doctor")


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        ("DELETE FROM vectors", "without a vector: 1"),
        ("DELETE FROM keywords", "missing from the keyword index: 1"),
        ("DELETE FROM keywords_docsize", "Faults in tables or indexes"),
        ("INSERT INTO keywords (rowid, terms) VALUES (99, 'stray')", "missing records: 1"),
        ("INSERT INTO vectors SELECT 9, record, kind, x'0000' FROM vectors", "wrong length: 1"),
    ],
)
def test_doctor_finds_and_rebuilds_derived_data(run, code, store, harm, finding):
    with Memory.open(store, recovery_code=code) as memory:
        memory.keys._database.run(harm)
    assert finding in findings(run, "problem", status=1)
    assert findings(run, "problem", "--rebuild") == ""
    assert "shellfish" in run("search", "seafood").out


def test_doctor_leaves_an_apps_vectors_to_the_app(run, code, store):
    with Memory.open(store, recovery_code=code, models=QUICK) as memory:
        memory._index.catch_up(Pace())
    notes = findings(run, "note", "--rebuild")
    assert "'words-64'" in notes
    assert "app's next `learn` will embed: 1" in notes


def test_doctor_rebuilds_nothing_on_damaged_pages(run, code, store):
    flip_a_bit(store / "memory.db", -100)
    before = (store / "memory.db").read_bytes()
    assert "restore a backup" in findings(run, "problem", "--rebuild", status=1)
    assert (store / "memory.db").read_bytes() == before


def test_doctor_names_every_other_problem_at_once(run, code, store, tmp_path, monkeypatch):
    entries = {}
    monkeypatch.setattr(keyring, "get_password", lambda *entry: entries.get(entry))
    monkeypatch.setattr(keyring, "set_password", lambda *args: entries.update({args[:2]: args[2]}))
    with Memory.open(store, recovery_code=code) as memory, monkeypatch.context() as broken:
        memory.keys.add_keychain()
        assert "entry opens the store" in findings(run, "ok")
        broken.setattr(Database, "rekey", lambda *_: False)
        with pytest.raises(StoreError, match="could not be re-encrypted"):
            memory.keys.rotate(passphrase="plum tree")
    entries.clear()
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path / "none"))
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "wrong")
    problems = findings(run, "problem", status=1)
    for part in ("Wrong passphrase", "rotation did not finish", "no entry", "not installed"):
        assert part in problems
