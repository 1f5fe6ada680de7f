import pytest

from inglenook import InputError, ModelError, ModelMissingError, Models
from inglenook.models import load_language_model
from tests.models.adapters import write_adapter
from tests.support import SMALL_MODEL, said


def loaded(adapter):
    return load_language_model(Models(language_model=SMALL_MODEL, adapter=adapter))


def reply(model):
    return model.generate(said("What is the capital of France?"), max_tokens=8).text


def test_an_adapter_changes_its_own_models_output_alone(tmp_path):
    plain = reply(loaded(None))
    assert "Paris" in plain
    assert reply(loaded(write_adapter(tmp_path / "a.gguf"))) != plain
    assert reply(loaded(None)) == plain


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"width": 64}, "made for another model"),
        ({"architecture": "gemma"}, "architecture 'gemma'"),
        ({"kind": "model"}, "not a LoRA adapter"),
        ({"fill": float("nan")}, "not finite"),
        ({"alpha": 2}, "must be a FLOAT32"),
        ({"halves": "a"}, "not one of a pair"),
        ({"halves": ""}, "no weights"),
    ],
)
def test_a_wrong_adapter_is_refused_with_its_cause(tmp_path, fault, cause):
    with pytest.raises(ModelError, match=cause):
        loaded(write_adapter(tmp_path / "a.gguf", **fault))


def test_a_damaged_or_missing_adapter_is_refused(tmp_path):
    whole = (path := write_adapter(tmp_path / "a.gguf")).read_bytes()
    endless = whole[:16] + b"\xff" * 7 + b"\x0f" + whole[24:]
    for data in (b"", b"PK", whole[:4], whole[:100], whole[:-100], endless):
        path.write_bytes(data)
        with pytest.raises(ModelError, match=r"not a GGUF|damaged"):
            loaded(path)
    with pytest.raises(ModelMissingError, match="no adapter"):
        loaded(tmp_path / "none.gguf")
    with pytest.raises(InputError, match="needs a language model"):
        Models(language_model=None, adapter=path)
