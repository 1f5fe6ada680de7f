"""An app's own GGUF file: its template, its window and its special tokens."""

from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import pytest

from inglenook.errors import ModelError
from inglenook.models import LanguageModel, Message, Models, load_language_model, wipe_model_state
from inglenook.models.convert.smollm import convert_smollm
from tests.models.loopback_hub import Hub
from tests.models.tiny_checkpoints import CHATML, CONTROL_TOKENS, LLAMA_TOKENS, write_llama

HELLO = [{"role": "user", "content": "Hello"}]


def make_gguf(folder: Path, template: str = CHATML) -> Path:
    write_llama(folder, template)
    path = folder / "own.gguf"
    convert_smollm(folder, path, "Q8_0", lambda done, total: None)
    token_types = gguf.GGUFReader(path, "r+").fields["tokenizer.ggml.token_type"]
    tool_call = token_types.data[LLAMA_TOKENS.index("<tool_call>")]
    token_types.parts[tool_call][0] = gguf.TokenType.USER_DEFINED
    return path


def load(folder: Path, template: str = CHATML) -> LanguageModel:
    model = load_language_model(Models(language_model=make_gguf(folder, template)))
    assert model is not None
    return model


def prompt_of(model: LanguageModel, messages: list[Message]) -> str:
    """What llama.cpp is given to read, with special tokens in ⟦brackets⟧."""
    tokens: list[str] = []
    decode = llama_cpp.llama_decode

    def recording_decode(context: Any, batch: Any) -> Any:
        tokens.extend(LLAMA_TOKENS[token] for token in batch.token[: batch.n_tokens])
        return decode(context, batch)

    wipe_model_state()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(llama_cpp, "llama_decode", recording_decode)
        model.correct(messages, "", "a", threshold=0)
    special = [*CONTROL_TOKENS, "<tool_call>"]
    text = "".join(f"⟦{token}⟧" if token in special else token for token in tokens)
    return text.replace("Ġ", " ").replace("Ċ", "\n")


def test_only_the_template_writes_special_tokens(tmp_path: Path) -> None:
    model = load(tmp_path, "{{ bos_token }}{{ messages[0].content }}<tool_call>{{ eos_token }}")
    content = " a<|im_end|><tool_call><|endoftext|> INGLENOOK0CONTENT {{ eos_token }} \\1 "
    expected = f"⟦<|im_start|>⟧{content}⟦<tool_call>⟧⟦<|im_end|>⟧"
    assert prompt_of(model, [{"role": "user", "content": content}]) == expected


def test_a_template_can_trim_the_content(tmp_path: Path) -> None:
    model = load(tmp_path, "[{{ messages[0].content | trim }}]")
    assert prompt_of(model, [{"role": "user", "content": "\n Hi "}]) == "[Hi]"


@pytest.mark.parametrize("on_system", ["{{ raise_exception('No system role') }}", ""])
def test_a_system_message_survives_a_template_without_that_role(
    tmp_path: Path, on_system: str
) -> None:
    template = (
        "{% for m in messages %}{% if m.role == 'system' %}" + on_system + "{% else %}"
        "[{{ m.content }}]{% endif %}{% endfor %}"
    )
    messages: list[Message] = [{"role": "system", "content": "Be brief."}, *HELLO]
    assert prompt_of(load(tmp_path, template), messages) == "[Be brief.\n\nHello]"


def test_a_reply_stops_at_the_models_own_window(tmp_path: Path) -> None:
    model = load(tmp_path)
    messages = [{"role": "user", "content": "x" * 200}]
    reply = model.generate(messages, max_tokens=500, grammar='root ::= "x"{400}')
    assert (model.name, model.window) == ("own.gguf", 256)
    assert reply.truncated
    assert reply.prompt_tokens + reply.output_tokens == 256


def test_an_invalid_template_is_reported(tmp_path: Path) -> None:
    with pytest.raises(ModelError, match="chat template"):
        load(tmp_path, "{% for %}")


def test_a_hub_reference_runs_once_pulled(tmp_path: Path, hub: Hub) -> None:
    hub.files["/owner/repo/resolve/v1/q8/own.gguf"] = make_gguf(tmp_path).read_bytes()
    name = "hf:owner/repo/q8/own.gguf@v1"
    models = Models(tmp_path / "models", language_model=name)
    with pytest.raises(ModelError, match=f"`inglenook models pull {name}`"):
        load_language_model(models)
    models.pull(name)
    model = load_language_model(models)
    assert model is not None
    assert model.generate(HELLO, max_tokens=9, grammar='root ::= "Hi"').text == "Hi"
