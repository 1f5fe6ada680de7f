import pytest

from inglenook import Assistant, Memory, Models, NotFoundError, TextEvent
from inglenook.models import load_language_model, wipe_model_state
from inglenook.models.llama import states
from inglenook.models.llama.context import Context
from tests.models.adapters import write_adapter
from tests.support import KEY, SMALL_MODEL
from tests.vault.test_forgetting import decrypted_pages

PROFILE = [
    "I am allergic to peanuts and to sesame.",
    "I prefer trains to planes on any journey.",
    "I love old films in black and white.",
    "I dislike crowded beaches in the summer.",
    "I play the cello in a small orchestra.",
    "I grow tomatoes and beans on my balcony.",
    "I like long walks in the hills.",
]
QUESTION = "What is the capital of France?"


@pytest.fixture
def memory(store):
    models = Models(language_model=SMALL_MODEL, latent_memory=True)
    with Memory.create(store, key=KEY, models=models) as memory:
        yield memory


@pytest.fixture
def read(monkeypatch):
    """The tokens that the model has computed."""
    tokens, original = [], Context._read

    def counted(context, batch, wanted):
        tokens.extend(batch)
        original(context, batch, wanted)

    monkeypatch.setattr(Context, "_read", counted)
    return tokens


@pytest.fixture
def records(memory):
    return [memory.remember(text) for text in PROFILE]


@pytest.fixture
def ask(read):
    def ask(memory, **options):
        """The answer, and whether the profile had to be read for it."""
        wipe_model_state()
        read.clear()
        return Assistant(memory, max_tokens=8, **options).ask(QUESTION), len(read) > 70

    return ask


def saved(memory):
    return memory.keys._database.run("SELECT stamp, data FROM caches WHERE name = 'latent'")


def test_the_profile_is_read_once_until_it_changes(memory, records, ask):
    (first, was_read), (second, was_read_again) = ask(memory), ask(memory)
    assert (was_read, was_read_again) == (True, False)
    assert first.draft == second.draft
    assert "Paris" in second.draft
    memory.update(records[2].id, "I love new films in colour.")
    assert [ask(memory)[1], ask(memory)[1]] == [True, False]
    assert len(saved(memory)) == 1


def test_another_adapter_or_version_does_not_get_the_state(
    memory, store, records, ask, tmp_path, monkeypatch
):
    ask(memory)
    adapter = write_adapter(tmp_path / "a.gguf")
    models = Models(language_model=SMALL_MODEL, adapter=adapter, latent_memory=True)
    with Memory.open(store, key=KEY, models=models) as adapted:
        assert ask(adapted)[1]
    before = states.fingerprint(4096, models.adapter)
    monkeypatch.setattr("llama_cpp.__version__", "99")
    newer = states.fingerprint(4096, models.adapter)
    write_adapter(models.adapter, fill=3)
    assert len({before, newer, states.fingerprint(4096, models.adapter)}) == 3


def test_forgetting_takes_the_state_and_the_answers_that_saw_it(memory, store, records, ask):
    answer, _ = ask(memory)
    [(_, state)] = saved(memory)
    sample = state[:32].lower()
    assert sample in decrypted_pages(memory, store)
    assert records[4] not in answer.used
    memory.forget(records[4].id)
    assert sample not in decrypted_pages(memory, store)
    assert (store / "memory.db").stat().st_size < len(state) / 2
    with pytest.raises(NotFoundError):
        memory.get(answer.id)


def test_a_state_made_before_forgetting_is_not_stored_after_it(memory, records, monkeypatch):
    model = load_language_model(memory._models)
    generate = model.generate

    def forgetting(*arguments, **options):
        memory.forget(records[4].id)
        return generate(*arguments, **options)

    monkeypatch.setattr(model, "generate", forgetting)
    assert TextEvent in map(type, Assistant(memory, max_tokens=4).stream(QUESTION))
    assert saved(memory) == []


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_damaged_state_is_replaced(memory, records, ask, is_sealed):
    first, _ = ask(memory)
    [(stamp, state)] = saved(memory)
    body = state[32 : len(state) // 2]
    seal = states._seal(stamp, body) if is_sealed else state[:32]
    memory._vault.caches.put("latent", stamp, seal + body)
    second, was_read = ask(memory)
    assert (second.draft, was_read) == (first.draft, True)
    assert len(saved(memory)[0][1]) == len(state)


def test_only_what_fits_the_cap_is_kept(memory, records, ask, monkeypatch):
    monkeypatch.setattr(states, "MAX_STATE_BYTES", 1_500_000)
    first, _ = ask(memory)
    assert 1_400_000 < len(saved(memory)[0][1]) < 1_500_100
    second, was_read = ask(memory)
    assert (second.draft, was_read) == (first.draft, False)


def test_another_system_prompt_leaves_the_state_alone(memory, records, ask):
    ask(memory, system="Be brief.")
    before = saved(memory)
    assert not ask(memory, system="Be kind.")[1]
    assert saved(memory) == before


def test_incognito_reads_the_state_but_stores_none(memory, records, ask):
    ask(memory, incognito=True)
    assert saved(memory) == []
    ask(memory)
    assert not ask(memory, incognito=True)[1]


def test_what_is_private_or_switched_off_stays_out_of_the_opening(
    memory, store, records, ask, read
):
    memory.remember("I collect garden gnomes.", private=True)
    vocabulary = load_language_model(memory._models)._context.vocabulary
    with Memory.open(store, key=KEY, models=Models(language_model=SMALL_MODEL)) as plain:
        ask(plain)
        assert saved(plain) == []
    assert b"The user has told you" not in b"".join(map(vocabulary.bytes_of, read))
    ask(memory)
    opening = b"".join(map(vocabulary.bytes_of, read)).partition(b"user\n")[0]
    assert (b"cello" in opening, b"gnomes" in opening) == (True, False)
