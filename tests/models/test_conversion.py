"""Whole pulls of tiny checkpoints. The real models are compared with references elsewhere."""

import dataclasses
import pkgutil
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Any

import pytest

from inglenook.errors import CancelledError
from inglenook.models import Models, load_embedder, load_language_model
from inglenook.models.catalogue import CATALOGUE, RemoteFile
from inglenook.models.folder import sha256_of
from inglenook.progress import Progress
from tests.models.loopback_hub import Hub
from tests.models.tiny_checkpoints import WIDTH, write_bert, write_llama

Publish = Callable[[str, Callable[[Path], None]], Models]


@pytest.fixture
def publish(hub: Hub, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Publish:
    """Puts a tiny checkpoint on the hub, and pins it in place of a catalogue model."""

    def publish(name: str, write: Callable[[Path], None]) -> Models:
        write(source := tmp_path / "source")
        model = CATALOGUE[name]
        files = []
        for path in (source / file.path for file in model.files):
            files.append(RemoteFile(path.name, path.stat().st_size, sha256_of(path)))
            url = f"/{model.repository}/resolve/{model.revision}/{path.name}"
            hub.files[url] = path.read_bytes()
        monkeypatch.setitem(CATALOGUE, name, dataclasses.replace(model, files=tuple(files)))
        return Models(tmp_path / "modèles", language_model="smollm2-360m")

    return publish


def kept_files(models: Models) -> set[str]:
    files = models.folder.rglob("*")
    return {path.name for path in files if path.is_file() and path.suffix != ".lock"}


def test_an_encoder_is_converted_and_its_sources_deleted(publish: Publish) -> None:
    models = publish("e5-small", write_bert)
    models.pull("e5-small")
    assert kept_files(models) == {
        "model.onnx",
        "words.bin",
        "tokenizer.json",
        "labels.json",
        "manifest.json",
    }
    cat, capitals, dog = load_embedder(models).embed(["cat", "CAT", "dog"], query=False)
    assert cat.shape == (WIDTH,)
    assert cat == pytest.approx(capitals, abs=1e-5)
    assert cat != pytest.approx(dog, abs=1e-3)


def test_a_cancelled_conversion_is_redone_without_downloading(publish: Publish, hub: Hub) -> None:
    models = publish("smollm2-360m", write_llama)
    cancel = Event()

    def cancel_midway(step: Progress) -> None:
        if step.task == "Converting smollm2-360m" and step.done == 3:
            cancel.set()

    with pytest.raises(CancelledError):
        models.pull("smollm2-360m", progress=cancel_midway, cancel=cancel)
    assert "model.gguf" not in kept_files(models)
    hub.requests.clear()
    models.pull("smollm2-360m")
    assert hub.requests == []
    assert kept_files(models) == {"model.gguf", "manifest.json"}
    model = load_language_model(models)
    assert model is not None
    messages = [{"role": "user", "content": "Hello"}]
    assert model.generate(messages, max_tokens=9, grammar='root ::= "Hi"').text == "Hi"


@pytest.mark.parametrize(
    ("name", "write", "step"),
    [
        ("smollm2-360m", write_llama, "gguf.quantize"),
        ("e5-small", write_bert, "inglenook.models.convert.bert._BertGraph.embeddings"),
    ],
)
def test_a_conversion_stops_at_its_next_step(
    publish: Publish, monkeypatch: pytest.MonkeyPatch, name: str, write: Any, step: str
) -> None:
    models, cancel, steps = publish(name, write), Event(), []
    real = pkgutil.resolve_name(step)

    def cancelling(*arguments: Any) -> Any:
        steps.append(cancel.set())
        return real(*arguments)

    monkeypatch.setattr(step, cancelling)
    monkeypatch.setattr("inglenook.models.convert.smollm._ROWS_AT_ONCE", 4)
    monkeypatch.setattr("inglenook.models.convert.bert._BertGraph.encoder_layer", pytest.fail)
    with pytest.raises(CancelledError):
        models.pull(name, cancel=cancel)
    assert len(steps) == 1
