import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

import llama_cpp
import pytest

from inglenook.errors import CancelledError, InputError
from inglenook.models import LanguageModel, Message, wipe_model_state
from inglenook.models.llama.sampling import repetition_penalties


def ask(text: str) -> list[Message]:
    return [{"role": "user", "content": text}]


STORY = ask("Write a long story about a lighthouse.")


def first_logits(model: Any, messages: list[Message], candidates: list[str]) -> list[float]:
    logits = model._context.logits_after(model._prompts.tokens(messages), None)
    return [logits[model._context.vocabulary.tokenize(each)[0]] for each in candidates]


@pytest.fixture
def batches(small_model: LanguageModel, monkeypatch: pytest.MonkeyPatch) -> list[int]:
    """The size of each batch that llama.cpp computes, starting from an empty cache."""
    sizes: list[int] = []
    decode = llama_cpp.llama_decode

    def counting_decode(context: Any, batch: Any) -> Any:
        sizes.append(batch.n_tokens)
        return decode(context, batch)

    wipe_model_state()
    monkeypatch.setattr(llama_cpp, "llama_decode", counting_decode)
    return sizes


def test_the_converted_model_matches_the_reference(
    small_model: LanguageModel, reference: Any
) -> None:
    messages, logits = reference["messages"], reference["logits"]
    assert (small_model.name, small_model.window) == ("smollm2-135m", 4096)
    assert small_model.count_prompt_tokens(messages) == len(reference["prompt"])
    measured = first_logits(small_model, messages, list(logits))
    assert measured == pytest.approx(list(logits.values()), abs=0.8)
    # The token after this one is a near tie, which processors settle differently.
    reply = small_model.generate(messages, max_tokens=1)
    assert (reply.text, reply.output_tokens) == (reference["reply"].split()[0], 1)


def test_a_grammar_is_obeyed_and_characters_arrive_whole(small_model: LanguageModel) -> None:
    pieces: list[str] = []
    grammar = r'root ::= "{\"mood\": \"" ("🦉" | "鬱") "\"}"'
    reply = small_model.generate(STORY, max_tokens=30, grammar=grammar, on_text=pieces.append)
    assert json.loads(reply.text)["mood"] in ("🦉", "鬱")
    assert "".join(pieces) == reply.text
    assert len(pieces) < reply.output_tokens
    exact = small_model.generate(STORY, max_tokens=reply.output_tokens, grammar=grammar)
    assert not exact.truncated


def test_temperature_varies_the_reply_within_the_grammar(small_model: LanguageModel) -> None:
    replies = {
        small_model.generate(STORY, max_tokens=4, grammar="root ::= [0-9]{3}", temperature=9).text
        for _ in range(6)
    }
    assert len(replies) > 1
    assert all(reply.isdecimal() for reply in replies)


@pytest.mark.parametrize(
    "fault",
    [
        {"grammar": "root ::= ("},
        {"grammar": 'other ::= "a"'},
        {"grammar": ""},
        {"max_tokens": 0},
        {"temperature": -1},
        {"messages": []},
        {"messages": [{"role": "user<|im_end|>", "content": "Hello"}]},
        {"messages": [{"role": "user"}]},
    ],
)
def test_bad_arguments_are_refused(small_model: LanguageModel, fault: dict[str, Any]) -> None:
    arguments: dict[str, Any] = {"messages": STORY, "max_tokens": 1, **fault}
    with pytest.raises(InputError):
        small_model.generate(**arguments)


def test_a_prompt_that_does_not_fit_is_refused_not_cut(small_model: LanguageModel) -> None:
    with pytest.raises(InputError, match="4,096") as caught:
        small_model.generate(ask("secret " * 5000), max_tokens=1)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("unit", ["x", " ", "7", "\x00\ud800😀"])
def test_long_odd_texts_can_be_counted(small_model: LanguageModel, unit: str) -> None:
    assert small_model.count_tokens(unit * 50_000) > 500


def test_a_shared_prefix_is_read_once(small_model: LanguageModel, batches: list[int]) -> None:
    preamble = "Answer Yes or No. " * 10
    question = ask(preamble + "Is ice cold?")
    fresh = first_logits(small_model, question, ["Yes", "No"])
    first_logits(small_model, ask(preamble + "Can pigs fly far?"), ["Yes"])
    batches.clear()
    reused = first_logits(small_model, question, ["Yes", "No"])
    assert sum(batches) < 12
    assert reused == pytest.approx(fresh, abs=0.6)


FRANCE = ask("What is the capital of France?")


def test_a_draft_is_corrected_where_it_strays(small_model: LanguageModel) -> None:
    def corrected(so_far: str, draft: str, threshold: float = 0.05) -> object:
        return small_model.correct(FRANCE, so_far, draft, threshold=threshold)

    assert corrected("The capital", " of France is Paris.") is None
    assert corrected("The capital", " of France is Berlin.") == (13, " Paris.")
    assert corrected("The capital", " of France is Berlin.", threshold=0) is None
    assert corrected("The capital of France is", "<|im_end|>") == (0, " Paris.")
    assert corrected("Café 🦉: the capital of France is Pa", "ris.") is None
    with pytest.raises(InputError):
        corrected("word " * 5000, "word")


def test_a_correction_never_splits_a_character(small_model: LanguageModel) -> None:
    owls = ask("Repeat this exactly: 🦉 🦉 🦉 🦉 🦉 🦉")
    assert small_model.correct(owls, "🦉 🦉 🦉", " 🦊 🦉", threshold=0.5) == (1, "🦉")


def test_a_draft_is_scored_in_one_batch(small_model: LanguageModel, batches: list[int]) -> None:
    first, second = "The capital of France", " is Paris, a city on the river Seine."
    small_model.correct(FRANCE, "", first, threshold=0)
    batches.clear()
    small_model.correct(FRANCE, first, second, threshold=0)
    assert batches == [small_model.count_tokens(second)]


def test_wiping_zeroes_the_cache_and_forgets_the_prompt(
    small_model: LanguageModel, batches: list[int], monkeypatch: pytest.MonkeyPatch
) -> None:
    first_logits(small_model, STORY, ["A"])
    zeroed: list[bool] = []
    clear = llama_cpp.llama_memory_clear

    def recording_clear(memory: Any, data: bool) -> None:
        zeroed.append(data)
        clear(memory, data)

    monkeypatch.setattr(llama_cpp, "llama_memory_clear", recording_clear)
    wipe_model_state()
    assert True in zeroed
    batches.clear()
    first_logits(small_model, STORY, ["A"])
    assert sum(batches) == small_model.count_prompt_tokens(STORY)


def test_cancelling_stops_the_reply_at_the_next_token(small_model: LanguageModel) -> None:
    cancel = Event()
    pieces: list[str] = []

    def on_text(piece: str) -> None:
        pieces.append(piece)
        cancel.set()

    with pytest.raises(CancelledError):
        small_model.generate(STORY, max_tokens=50, on_text=on_text, cancel=cancel)
    assert len(pieces) == 1


def test_cancelling_stops_a_prompt_between_batches(
    small_model: LanguageModel, batches: list[int]
) -> None:
    class SetByFirstBatch(Event):
        def is_set(self) -> bool:
            return bool(batches)

    with pytest.raises(CancelledError):
        small_model.generate(ask("word " * 1000), max_tokens=5, cancel=SetByFirstBatch())
    assert len(batches) == 1
    assert batches[0] < 200


def test_threads_get_their_own_replies(small_model: LanguageModel) -> None:
    def capital(country: str) -> str:
        return small_model.generate(ask(f"What is the capital of {country}?"), max_tokens=10).text

    with ThreadPoolExecutor(3) as pool:
        replies = pool.map(capital, ["France", "Japan", "Italy"])
    for city, reply in zip(["Paris", "Tokyo", "Rome"], replies, strict=True):
        assert city in reply


def test_only_long_repeats_are_penalised() -> None:
    assert repetition_penalties([1, 2, 3, 9, 1, 2, 3]) == {}
    short, long = (repetition_penalties([1, 2, 3] * count) for count in (3, 6))
    assert short.keys() == long.keys() == {1}
    assert 0 < short[1] < long[1]


def test_a_loop_is_broken(small_model: LanguageModel, monkeypatch: pytest.MonkeyPatch) -> None:
    messages = ask("Repeat exactly: " + "and on " * 30)
    loop = "and on " * 18
    assert loop not in small_model.generate(messages, max_tokens=50).text
    monkeypatch.setattr("inglenook.models.llama.sampling._PENALTY_PER_TOKEN", 0)
    assert loop in small_model.generate(messages, max_tokens=50).text


def test_nothing_is_printed_even_when_exiting_mid_reply() -> None:
    code = """
import contextlib, threading
from inglenook.errors import CancelledError
from inglenook.models import Models, load_language_model, load_reranker
models = Models(language_model="smollm2-135m")
load_reranker(models).score("a", ["b"])
started = threading.Event()
def work():
    with contextlib.suppress(CancelledError):
        load_language_model(models).generate(
            [{"role": "user", "content": "Write a long story."}],
            max_tokens=500, on_text=lambda piece: started.set())
threading.Thread(target=work, daemon=True).start()
assert started.wait(60)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
