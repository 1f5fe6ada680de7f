import sys

import pytest

from inglenook import InputError, Memory, StoreError, default_store
from tests.support import KEY, texts
from tests.vault.stores import QUICK


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the data folder be moved")
def test_each_person_has_a_store_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert default_store() == tmp_path / "data" / "inglenook" / "me.nook"
    assert default_store("Zoe\u0308 B", "Notes") == tmp_path / "data" / "Notes" / "Zo\xeb B.nook"
    with pytest.raises(StoreError, match="no store"):
        Memory.open(key=KEY)
    assert not (tmp_path / "data").exists()
    with Memory.create(key=KEY, models=QUICK) as mine:
        mine.remember("I like tea.")
    with Memory.create(default_store("sam"), key=KEY) as theirs:
        assert theirs.records() == []
    with Memory.open(key=KEY) as mine:
        assert texts(mine.records()) == ["I like tea."]


@pytest.mark.parametrize("name", ["", "..", "../x", "a\\b", "C:", "NUL", "a\n", "x" * 101, None])
def test_a_name_cannot_lead_out_of_the_folder(name):
    for argument in ("person", "app"):
        with pytest.raises(InputError, match=argument):
            default_store(**{argument: name})
