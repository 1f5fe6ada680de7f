"""Importing again: after a cancel, from a newer export, and after forgetting."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook import CancelledError
from tests.importers.exports import chatgpt, claude, lines, mem0, messages, minute
from tests.support import texts

APPS = [chatgpt, claude, lambda id, *said: {"messages": messages(*said)}]
MANY = [chatgpt(f"c{n}", f"Question {n}", f"Answer {n}") for n in range(300)]


@pytest.mark.parametrize("app", APPS)
def test_a_newer_export_adds_only_what_is_new(memory, save, app):
    older = save([app("a", "One", "Two")])
    memory.import_file(older)
    assert memory.import_file(older).added == 0
    newer = [app("b", "Another"), app("a", "One", "Two", "Three")]
    report = memory.import_file(save(newer))
    assert (report.added, report.present) == (2, 2)
    assert sorted(texts(memory.records())) == ["Another", "One", "Three", "Two"]


def test_the_ids_of_imported_records_never_change(memory, save):
    memory.import_file(save(lines(*(app("a", "One") for app in APPS), mem0(1, "Likes tea"))))
    ids = " ".join(sorted(record.id for record in memory.records()))
    assert ids == "19db0401e3e628f9 db8cbd25ee81bde2 e12b1bd5132b9eec eff21e0a032693e8"


def test_a_memory_that_mem0_reworded_is_reworded_here_unless_the_user_has(memory, save):
    older = save([mem0(1, "Lives in Leeds"), mem0(2, "Likes tea")], "older.json")
    memory.import_file(older)
    home, tea = memory.records()
    memory.update(tea.id, "I like green tea.")
    later = {"updated_at": minute(9).isoformat()}
    report = memory.import_file(save([mem0(1, "Lives in Porto", **later), mem0(2, "Tea", **later)]))
    assert (report.added, report.updated, report.present) == (0, 1, 1)
    assert memory.import_file(older).present == 2
    assert texts(memory.records()) == ["Lives in Porto", "I like green tea."]
    assert texts(memory.history(home.id)) == ["Lives in Leeds", "Lives in Porto"]


def test_a_cancelled_import_keeps_its_work_and_resumes(memory, save):
    path, cancel, seen = save(MANY), Event(), []
    with pytest.raises(CancelledError):
        memory.import_file(path, cancel=cancel, progress=lambda at: at.done and cancel.set())
    kept = len(memory.records())
    report = memory.import_file(path, progress=seen.append)
    assert 0 < kept < 600
    assert (report.present, report.added) == (kept, 600 - kept)
    done = [each.done for each in seen]
    assert done == sorted(done)
    assert (done[0], done[-1]) == (0, path.stat().st_size)


def test_two_imports_at_once_double_nothing(memory, save):
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(memory.import_file, [save(MANY)] * 2))
    assert sum(report.added for report in reports) == len(memory.records()) == 600


def test_what_was_forgotten_does_not_return(memory, save):
    path = save([chatgpt("a", "I keep bees.", "How nice!", "Is it raining?")])
    memory.import_file(path)
    memory.forget(memory.records()[0].id)
    report = memory.import_file(path)
    assert (report.added, report.present, report.skipped) == (0, 1, {"forgotten": 2})


def test_a_forgotten_subject_is_kept_out_of_another_apps_export_with_its_replies(memory, save):
    memory.remember("My ex, Sam, lives in Leeds.")
    memory.forget(about="Sam")
    pasted = {"text": "Sam wrote this.", "attachments": [{"extracted_content": "A letter."}]}
    report = memory.import_file(save([claude("c", pasted, "He sounds sad.", "Any films?", "Up.")]))
    assert report.skipped == {"forgotten": 3}
    assert texts(memory.records()) == ["Any films?", "Up."]


def test_forgetting_a_conversation_takes_its_attachments(memory, save):
    memory.import_file(save([claude("c", {"attachments": [{"extracted_content": "A letter."}]})]))
    assert texts(memory.forget(conversation="c").records) == ["A letter."]


def test_forgetting_a_friend_called_claude_spares_what_came_from_the_app(memory, save):
    memory.import_file(save([claude("c", "Any films?")]))
    assert memory.forget(about="Claude").records == ()
