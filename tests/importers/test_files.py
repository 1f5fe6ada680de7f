"""Files as people save them, damaged ones, and the limits."""

import json
import zipfile

import pytest

from inglenook import InputError
from inglenook.importers import decoding, files, items
from tests.importers.exports import MARCH, chatgpt, claude, lines, messages, zipped
from tests.support import texts

SAID = ["Café – très bon", "Naïve “quotes”"]
CHATS = [chatgpt("a", SAID[0]), chatgpt("b", SAID[1])]
PRETTY = json.dumps(CHATS, indent=2, ensure_ascii=False)
CANARY = "zebrafinch"


def shouted(value):
    if isinstance(value, dict):
        keep = ("root", "n0")
        return {k if k in keep else k.upper(): shouted(v) for k, v in value.items()}
    return "User" if value == "user" else value


SAVED = {
    **{
        name: PRETTY.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": PRETTY.replace("\n", "\r\n"),
    "blank lines": f"\n\n{PRETTY}\n\n",
    "lines": f"\r\n{lines(CHATS[0])}\n \n{lines(CHATS[1])}".replace("\n", "\r\n").encode("utf-16"),
    "joined": "\n".join(json.dumps(each, indent=1) for each in CHATS),
    "nulls": [None, {**CHATS[0], "title": None, "create_time": None}, None, CHATS[1]],
    "capitals": [shouted(each) for each in CHATS],
    "huge number": [{**CHATS[0], "seed": 2**70}, CHATS[1]],
    "rezipped": zipped(
        {
            "Export/": "",
            "__MACOSX/Export/._CONVERSATIONS.JSON": b"\0\5\26\7",
            "Export/.DS_Store": b"\0",
            "Export\\CONVERSATIONS.JSON": CHATS,
        }
    ),
    "shards in a zip in a zip": zipped(
        {"a.zip": zipped({f"conversations-00{n}.json": [chat] for n, chat in enumerate(CHATS)})}
    ),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_was_saved_it_reads_like_a_clean_file(new_memory, save, content):
    clean, other = new_memory(), new_memory()
    assert other.import_file(save(content, "download")) == clean.import_file(save(CHATS))
    assert other.records() == clean.records()
    assert texts(other.records()) == SAID


def test_a_folder_is_read_whole_and_nothing_is_extracted(memory, save, tmp_path):
    save(zipped({"conversations.json": [claude("c", "Hello")]}), "inner/claude.zip")
    save(CHATS, "conversations.json")
    save([{"id": "f", "rating": "up", "content": "{}"}], "message_feedback.json")
    save(f"<html>\n<script>\nvar data = {json.dumps(CHATS)}\n", "chat.html")
    save(b"\x89PNG\r\n", "picture.png")
    before = set(tmp_path.rglob("*"))
    report = memory.import_file(tmp_path / "downloads")
    assert (report.added, report.skipped) == (3, {"other_file": 3})
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "spelling",
    [
        1710498600,
        1710498600000,
        "1710498600.0",
        "2024-03-15 10:30:00Z",
        "2024-03-15T11:30+01:00",
        "2024/03/15 10:30 UTC",
        "Fri, 15 Mar 2024 10:30:00 GMT",
        "March 15, 2024 6:30 AM EDT",
        "Fri Mar 15 2024 11:30:00 GMT+0100 (Central European Time)",
        "15.03.2024 10:30 +0000",
        "3/15/2024 10:30Z",
    ],
)
def test_spellings_of_a_time(memory, save, spelling):
    memory.import_file(save([{"role": "user", "content": "Hi", "createdAt": spelling}]))
    assert memory.records()[0].at == MARCH


def test_half_of_an_emoji_costs_only_that_character(memory, save):
    memory.import_file(save(messages("a\ud83d", "\ude00b", "😀 \\ud83d")))
    assert texts(memory.records()) == ["a\ufffd", "\ufffdb", "😀 \\ud83d"]


LOOP = chatgpt("bad", CANARY, "Yes")
LOOP["mapping"]["n0"]["parent"] = "n1"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LOOP, "own ancestor"),
        ({"id": "bad", "mapping": CANARY}, "`mapping` is not a JSON object"),
        (claude("bad", CANARY, {"sender": CANARY}), "unknown one"),
        (claude("bad", CANARY, {"created_at": CANARY}), "`created_at` is not a time"),
        (claude("bad", CANARY, {"created_at": "March 5"}), "`created_at` is not a time"),
        (claude("bad", {"created_at": "01/02/2024"}), "day or the month"),
        ({"id": "bad", "messages": messages(CANARY, 7)}, "neither text"),
    ],
)
def test_a_bad_conversation_is_reported_and_the_rest_import(memory, save, bad, cause):
    report = memory.import_file(save([CHATS[0], bad, CHATS[1]]))
    [failure] = report.failed
    assert (failure.file, failure.place, failure.conversation) == ("export.json", "item 2", "bad")
    assert cause in failure.cause
    assert CANARY not in repr(report)
    assert texts(memory.records()) == SAID


@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize("bad", [f'{{"role": "user", "content": "{CANARY}', CANARY, "1" * 5000])
def test_a_bad_line_is_reported_and_the_rest_import(memory, save, at, bad):
    rows = lines(*CHATS).splitlines()
    rows.insert(at, bad)
    report = memory.import_file(save("\n".join(rows)))
    assert [failure.place for failure in report.failed] == [f"line {at + 1}"]
    assert texts(memory.records()) == SAID


def test_a_line_that_is_too_long_costs_only_itself(memory, save):
    report = memory.import_file(save(lines(*CHATS, chatgpt("c", "x" * 22_000_000), CHATS[0])))
    assert (report.added, report.present) == (2, 1)
    assert [(each.place, "16 MB" in each.cause) for each in report.failed] == [("line 3", True)]


def test_a_download_that_was_cut_short_gives_what_it_has_and_says_so(memory, save):
    report = memory.import_file(save(PRETTY[:-40]))
    assert list(map(str, report.failed)) == [
        "export.json, after item 1: The JSON is damaged or cut short."
    ]
    assert texts(memory.records()) == SAID[:1]


@pytest.mark.parametrize("empty", [[], {"results": []}, zipped({"conversations.json": []})])
def test_an_empty_export_adds_nothing(memory, save, empty):
    assert memory.import_file(save(empty)).added == 0


def nested(levels):
    return zipped({"a.zip": nested(levels - 1)} if levels > 1 else {"a.json": CHATS})


REFUSED = {
    "empty": (b"", "holds no export"),
    "prose": (f"Dear {CANARY}", "holds no export"),
    "other JSON": ({"name": CANARY}, "holds no export"),
    "broken JSON": (f'[{{"mapping": {CANARY}', "damaged or cut short"),
    "broken zip": (zipped({"a.json": CHATS})[:-30], "zip is damaged"),
    "bzip2": (zipped({"a.json": CHATS}, zipfile.ZIP_BZIP2), "Unzip it"),
    "bomb": (zipped({"a.json": b" " * 33_000_000}), "500 times its size"),
    "nested zips": (nested(5), "more than 4 deep"),
    "brackets": (b"[" * 2_000_000, "deeper than 100 levels"),
    "newer": ({"inglenook": 2, "records": []}, "newer version"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_imported_is_refused_with_its_cause(memory, save, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        memory.import_file(save(content))
    assert CANARY not in f"{refusal.value} {refusal.value.__context__}"
    assert memory.records() == []


def test_a_missing_path_and_a_store_are_refused(memory, tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        memory.import_file(tmp_path / "missing")
    for path in (tmp_path / "0.nook", tmp_path / "0.nook" / "memory.db"):
        with pytest.raises(InputError, match="is a store"):
            memory.import_file(path)


def test_a_conversation_over_a_limit_is_passed_over(memory, save, monkeypatch):
    monkeypatch.setattr(items, "MAX_ITEM_BYTES", 50_000)
    deep = json.loads("[" * 101 + "]" * 101)
    large = chatgpt("large", "x" * 50_000)
    report = memory.import_file(save([{**CHATS[0], "extra": deep}, large, *CHATS]))
    assert [each.cause.split()[2] for each in report.failed] == ["nested", "over"]
    assert texts(memory.records()) == SAID


def test_an_endless_string_and_too_many_files_are_refused(memory, save, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_TOKEN_CHARS", 2_000_000)
    monkeypatch.setattr(files, "MAX_FILES", 2)
    with pytest.raises(InputError, match="over the limit of 2 MB"):
        memory.import_file(save('[{"' + "x" * 4_000_000))
    with pytest.raises(InputError, match="limit of 2 files"):
        memory.import_file(save(zipped(dict.fromkeys("abc", "[]"))))
