import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import inglenook
from tests.support import output_of, program, python

ROOT = Path(__file__).parent.parent
USE_IT = """
import inglenook, inglenook_bridge
for package in (inglenook, inglenook_bridge):
    assert package.__file__.startswith(sys.argv[1]), package.__file__
from inglenook.models import load_critic
assert load_critic().judge("Have a steak.", ["I'm vegan."])[0].violates > 0.5
with Memory.create("me.nook", key=KEY) as memory:
    memory.observe([{"role": "user", "content": "Hello! I like rain."}])
    memory.learn()
    print(memory.search("weather", kinds="preference")[0].record.text)
"""


def test_the_public_names_are_pinned():
    assert " ".join(inglenook.__all__) == (
        "Action Answer Arguments Assistant AsyncAssistant AsyncMemory AsyncModels "
        "CancelledError Conversation Decision Embedder Hit InglenookError "
        "InputError LedgerEntry LockedError Memory ModelError ModelMissingError Models "
        "NotFoundError Persona Plan Preview Progress Question Receipt Record Remote RemoteError "
        "StatusEvent Step StoreError TextEvent ToolCall UnlockError default_store"
    )
    exported = [getattr(inglenook, name) for name in inglenook.__all__]
    errors = [each for each in exported if isinstance(each, type) and issubclass(each, Exception)]
    assert all(issubclass(each, inglenook.InglenookError) for each in errors)


def test_importing_loads_no_native_library():
    code = "import inglenook, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "onnxruntime", "llama_cpp", "sqlcipher3", "numkong"} & set(loaded)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's sources, committed to a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("sdk", "server_bridge"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = [program("git"), "-C", folder, "-c", "user.name=Test", "-c", "user.email=t@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    return folder


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_installed_outside_the_checkout(repository, tmp_path, source, monkeypatch):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, repository)
        [requirement] = tmp_path.glob("*.whl")
        with zipfile.ZipFile(requirement) as wheel:
            assert {"inglenook/py.typed", "inglenook_bridge/py.typed"} <= set(wheel.namelist())
    site = tmp_path / "site"
    pip("install", "--target", site, requirement)
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert output_of(python(USE_IT, site, cwd=tmp_path)) == "I like rain.\n"
    command = shutil.which("inglenook", path=site / "bin")
    assert "remember" in subprocess.check_output([command, "--help"], text=True)
