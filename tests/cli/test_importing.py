import json

from tests.importers.exports import chatgpt


def test_import_reports_and_export_warns(run, tmp_path):
    source, copy = tmp_path / "conversations.json", tmp_path / "me.json"
    private = chatgpt("p", "Hush.", is_do_not_remember=True)
    source.write_text(
        json.dumps([chatgpt("a", "Hi", "Hello"), private, {"id": "\x1b", "mapping": 1}])
    )
    run("init")
    printed = run("import", source)
    assert "Added 2 records." in printed.out
    assert "1  in a chat marked not to be remembered" in printed.out
    assert "failed: conversations.json, item 3, conversation \ufffd: `mapping`" in printed.err
    assert "not encrypted" in run("export", copy).err
    assert json.loads(run("import", copy, "--json").out)["present"] == 2
    assert "never overwrites" in run("export", copy, status=1).err


def test_import_asks_for_a_backups_own_passphrase(run, tmp_path, monkeypatch):
    monkeypatch.setenv("INGLENOOK_BACKUP_PASSPHRASE", "pear tree")
    run("init")
    run("remember", "I like tea.")
    run("backup", tmp_path / "backup")
    assert "1 already here" in run("import", tmp_path / "backup").out
