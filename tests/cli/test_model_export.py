import errno
import shutil

import pytest

from inglenook import Memory, Models
from inglenook.models.attribution import LICENCES, notice_for
from inglenook.models.catalogue import CATALOGUE, find_model
from inglenook.models.folder import GGUF_FILE, paths_of, write_manifest
from tests.support import KEY, SMALL_MODEL

HUB_MODEL = "hf:owner/repo/tiny.gguf@abc123"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "installer" / "models"


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """The weights of the only model in a folder of its own."""
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path / "own"))
    folder = paths_of(tmp_path / "own", find_model(HUB_MODEL)).installed
    folder.mkdir(parents=True)
    (folder / GGUF_FILE).write_bytes(b"weights")
    write_manifest(folder, source="test")
    return folder / GGUF_FILE


def test_the_models_in_use_are_exported_with_their_licences(run, target, store):
    run("models", "export", target)
    models = Models(target)
    installed = [info for info in models.list() if info.state == "installed"]
    assert [info.name for info in installed] == ["e5-small", "reranker", "names", SMALL_MODEL]
    notice = (target / "NOTICE.txt").read_text()
    for info in installed:
        assert CATALOGUE[info.name].repository in notice
        assert "WITHOUT WARRANT" in (target / "licences" / f"{info.licence}.txt").read_text()
    assert "1.7B" not in notice
    with Memory.create(store, key=KEY, models=models) as memory:
        record = memory.remember("I like rain.")
        assert memory.search("weather")[0].record == record
    shutil.rmtree(target)


def test_every_model_in_the_catalogue_has_an_attribution_and_a_licence():
    for model in CATALOGUE.values():
        assert f"Licence: {model.licence}" in notice_for([model])
        assert (LICENCES / f"{model.licence}.txt").is_file()


def test_an_unknown_licence_is_pointed_out(run, tiny, target):
    assert "is unknown" in run("models", "export", target, HUB_MODEL, HUB_MODEL).err
    assert "Licence: unknown" in (target / "NOTICE.txt").read_text()


def test_a_missing_model_is_not_downloaded(run, tiny, target):
    assert "inglenook models pull e5-small" in run("models", "export", target, status=1).err
    assert not target.exists()


def test_a_damaged_model_is_not_shipped(run, tiny, target):
    tiny.write_bytes(b"wEights")
    assert "damaged" in run("models", "export", target, HUB_MODEL, status=1).err
    assert list(target.iterdir()) == []


def test_a_full_disk_leaves_nothing(run, tiny, target, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    assert "No space left" in run("models", "export", target, HUB_MODEL, status=1).err
    assert list(target.iterdir()) == []


def test_nothing_is_overwritten(run, tiny):
    for taken in (tiny, tiny.parent.parent):
        assert "already exists" in run("models", "export", taken, HUB_MODEL, status=1).err
    assert tiny.read_bytes() == b"weights"
