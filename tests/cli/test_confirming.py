import json

from inglenook import Memory


def test_confirm_lists_in_full_and_approves(run, store):
    long = "I like tea. " * 30 + "\x1b[2JAnd steak."
    with Memory.create(store, passphrase="plum tree") as memory:
        tea, rain = (memory.remember(text, confirmed=False) for text in (long, "I like rain."))
    listed = run("confirm").out
    assert tea.id in listed
    assert "And steak." in listed
    assert "\x1b" not in listed
    assert "rain" not in run("profile", "--all").out
    assert "No record" in run("confirm", tea.id, "mistyped", status=1).err
    assert run("confirm", rain.id).out == f"Confirmed {rain.id}.\n"
    assert [each["id"] for each in json.loads(run("confirm", "--json").out)] == [tea.id]
    run("forget", tea.id, "--yes")
    assert "Nothing is waiting" in run("confirm").err
