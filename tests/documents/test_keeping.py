"""Re-indexing and forgetting."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from inglenook import CancelledError, LockedError, Memory, NotFoundError
from tests.documents.samples import written
from tests.support import KEY, output_of, python, texts
from tests.vault.stores import BACKUP_KEY, QUICK, assert_sound, found, restored
from tests.vault.test_forgetting import decrypted_pages

NOTES = "# Keys\n\nThe spare is with Zqxjkv.\n\n# Bins\n\nThey go out on Monday.\n"


@pytest.fixture
def notes(quick_memory, folder):
    path = written(folder, {"wvqzpx.md": NOTES}) / "wvqzpx.md"
    os.utime(path, (1e9, 1e9))
    assert quick_memory.add_documents(folder).passages == 2
    return path


def kept(memory):
    return texts(memory.records("document"))


def test_an_unchanged_file_is_not_read_and_a_touched_one_not_embedded(
    quick_memory, notes, monkeypatch
):
    before, embedded = quick_memory.records(), len(QUICK.embedder.embedded)
    with monkeypatch.context() as patch:
        patch.setattr("inglenook.documents.shelving.read_bytes", None)
        assert quick_memory.add_documents([notes, notes.parent]).unchanged == 1
    notes.touch()
    assert quick_memory.add_documents(notes).unchanged == 1
    assert (quick_memory.records(), len(QUICK.embedder.embedded)) == (before, embedded)


def test_a_changed_file_loses_its_old_text_and_may_be_changed_back(quick_memory, store, notes):
    bins = quick_memory.records()[1]
    assert b"zqxjkv" in decrypted_pages(quick_memory, store)
    notes.write_text(NOTES.replace("Zqxjkv", "Robert"))
    os.utime(notes, (1e9, 1e9))  # the same size and time
    report = quick_memory.add_documents(notes)
    assert (report.updated, report.passages) == (1, 1)
    assert b"zqxjkv" not in decrypted_pages(quick_memory, store)
    assert bins in quick_memory.records()
    notes.write_text(NOTES)
    quick_memory.add_documents(notes)
    assert found(quick_memory, "spare", 1) == ["The spare is with Zqxjkv."]
    assert_sound(quick_memory)


def test_a_file_that_is_damaged_or_gone_is_kept_and_an_emptied_one_is_not(quick_memory, notes):
    notes.write_bytes(b"\1\2\3\4\5")
    assert quick_memory.add_documents(notes).failed
    notes.unlink()
    assert quick_memory.add_documents(notes.parent).missing == (str(notes),)
    assert quick_memory.add_documents(notes).missing == (str(notes),)
    assert len(kept(quick_memory)) == 2
    notes.write_text("")
    quick_memory.add_documents(notes)
    assert kept(quick_memory) == []


@pytest.mark.parametrize("scope", ["file", "folder", "everything"])
def test_forgetting_leaves_neither_the_text_nor_the_name(quick_memory, store, notes, scope):
    given = {"file": notes, "folder": notes.parent}.get(scope)
    receipt = quick_memory.forget(document=given, everything=not given)
    assert receipt.counts == {"document": 2}
    pages = decrypted_pages(quick_memory, store)
    assert (b"zqxjkv" in pages, b"wvqzpx" in pages) == (False, False)
    assert quick_memory.add_documents(given or notes).passages == 2


def test_a_forgotten_file_does_not_return_with_its_folder(quick_memory, notes, tmp_path):
    quick_memory.add_documents(written(tmp_path / "papers2", {"a.txt": "A neighbour."}))
    quick_memory.forget(document=notes)
    assert quick_memory.add_documents(notes.parent).ignored == (str(notes),)
    with pytest.raises(NotFoundError):
        quick_memory.forget(document=notes.parent)
    assert kept(quick_memory) == ["A neighbour."]


def test_a_forgotten_passage_stays_out_when_its_file_changes(quick_memory, notes):
    quick_memory.forget(about="Zqxjkv")
    notes.write_text(f"# Post\n\nIt comes at noon.\n\n{NOTES}")
    assert quick_memory.add_documents(notes).left_out == 1
    assert kept(quick_memory) == ["They go out on Monday.", "It comes at noon."]


def test_a_moved_file_takes_its_passages_along_but_not_the_forgotten(quick_memory, notes, folder):
    keys, bins = quick_memory.records()
    quick_memory.forget(keys.id)
    moved = notes.rename(folder / "house.md")
    report = quick_memory.add_documents(folder)
    assert (report.added, report.updated, report.missing) == (0, 1, ())
    [passage] = quick_memory.records()
    assert (passage.id, passage.metadata["file"]) == (bins.id, str(moved))
    renamed = folder.rename(folder.with_name("archive"))
    assert quick_memory.add_documents(renamed).updated == 1
    assert quick_memory.forget(document=renamed).counts == {"document": 1}
    assert_sound(quick_memory)


def test_a_copy_is_a_file_of_its_own(quick_memory, notes, folder):
    assert quick_memory.add_documents(written(folder, {"copy.md": NOTES})).added == 1
    assert len(kept(quick_memory)) == 4


def test_a_forgotten_file_does_not_return_under_another_name(quick_memory, notes, folder):
    quick_memory.forget(document=notes)
    moved = notes.rename(folder / "house.md")
    assert quick_memory.add_documents(folder).ignored == (str(moved),)
    assert kept(quick_memory) == []
    assert quick_memory.add_documents(moved).passages == 2


def test_a_restored_or_imported_store_holds_no_passage_twice(quick_memory, notes, tmp_path):
    quick_memory.backup(tmp_path / "backup", key=BACKUP_KEY)
    with restored(tmp_path / "backup", tmp_path / "restored") as again:
        assert again.add_documents(notes).unchanged == 1
    quick_memory.export(tmp_path / "export.json")
    with Memory.create(tmp_path / "other", key=KEY, models=QUICK) as other:
        other.import_file(tmp_path / "export.json")
        assert other.add_documents(notes).updated == 1
        assert kept(other) == kept(quick_memory)


def test_threads_add_a_file_once(quick_memory, folder):
    written(folder, {f"{number}.txt": f"Note {number}." for number in range(8)})
    with ThreadPoolExecutor(3) as pool:
        assert sum(each.added for each in pool.map(quick_memory.add_documents, [folder] * 3)) == 8
    assert len(kept(quick_memory)) == 8


def test_cancelling_keeps_whole_files_and_a_lock_refuses(quick_memory, folder):
    written(folder, {"a.md": NOTES, "b.md": NOTES})
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        quick_memory.add_documents(
            folder, cancel=cancel, progress=lambda step: step.done and cancel.set()
        )
    assert len(kept(quick_memory)) == 2
    quick_memory.lock()
    with pytest.raises(LockedError):
        quick_memory.add_documents(folder)


def test_the_command_adds_and_forgets(store, folder, monkeypatch):
    Memory.create(store, passphrase="open sesame").close()
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "open sesame")
    monkeypatch.setenv("INGLENOOK_STORE", str(store))
    written(folder, {"a.md": NOTES, "b.pdf": "x"})
    code = "from inglenook.cli import main; main()"
    report = json.loads(output_of(python(code, "add-documents", folder, "--json")))
    assert (report["passages"], report["failed"][0]["file"]) == (2, str(folder / "b.pdf"))
    assert "Erased 2" in output_of(python(code, "forget", "--document", folder, "--yes"))
