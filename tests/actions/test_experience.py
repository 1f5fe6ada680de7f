import pytest

from inglenook import Assistant, InputError, Memory, Models
from tests.support import KEY, said
from tests.vault.test_forgetting import decrypted_pages

TAXI = "Get me a taxi to the station."
TOOLS = [
    {"name": "forecast", "description": "Gives the weather forecast."},
    {"name": "zoomcab_ride", "description": "Orders a taxi with Zoomcab."},
    {"name": "hailo_ride", "description": "Orders a taxi with Hailo."},
]


@pytest.fixture
def assistant(plain_memory):
    return Assistant(plain_memory)


def test_with_nothing_known_equals_keep_their_order_above_the_rest(assistant):
    assert assistant.rank_tools(TOOLS, TAXI) == ["zoomcab_ride", "hailo_ride", "forecast"]


@pytest.mark.parametrize(
    ("statement", "first"),
    [
        ("I prefer Hailo to Zoomcab.", "hailo_ride"),
        ("I don't trust zoomcab.", "hailo_ride"),
        ("Zoomcab overcharged me.", "hailo_ride"),
        ("My sister always uses Hailo.", "zoomcab_ride"),
        ("I love the Forecast app.", "zoomcab_ride"),
    ],
)
def test_the_users_own_word_decides_among_equals(assistant, plain_memory, statement, first):
    plain_memory.remember(statement)
    assert assistant.rank_tools(TOOLS, TAXI)[0] == first


def test_failures_lower_a_tool_but_the_request_overrules_them(assistant, plain_memory):
    plain_memory.remember("I like Zoomcab.")
    firsts = []
    for _ in range(3):
        assistant.record_experience("Get a taxi home.", tool="zoomcab_ride", succeeded=False)
        firsts.append(assistant.rank_tools(TOOLS, TAXI)[0])
    assert firsts == ["zoomcab_ride", "zoomcab_ride", "hailo_ride"]
    assert assistant.rank_tools(TOOLS, "Get me a Zoomcab taxi.")[0] == "zoomcab_ride"


def test_a_lesson_comes_back_for_a_similar_task_only_and_is_no_fact(assistant, plain_memory):
    kept = assistant.record_experience(
        "Order a taxi to the airport.", succeeded=False, lesson="I hate waiting: order it early."
    )
    assert (assistant.lessons(TAXI), assistant.lessons("Translate this poem.")) == ([kept], [])
    plain_memory.learn()
    assert plain_memory.records(["preference", "fact"]) == []


@pytest.mark.parametrize("scope", ["id", "about", "conversation"])
def test_experience_is_backed_up_and_forgotten(assistant, plain_memory, tmp_path, scope):
    plain_memory.observe(said(TAXI), assistant.conversation)
    kept = assistant.record_experience(TAXI, succeeded=False, tool="zorblat", lesson="It was late.")
    plain_memory.backup(tmp_path / "copy", key=KEY)
    meant = {"id": kept.id, "about": "zorblat", "conversation": assistant.conversation}
    plain_memory.forget(**{scope: meant[scope]})
    assert b"zorblat" not in decrypted_pages(plain_memory, tmp_path / "plain.nook")
    secrets = {"backup_key": KEY, "key": KEY, "models": Models(language_model=None)}
    with Memory.restore(tmp_path / "copy", tmp_path / "new", **secrets) as restored:
        assert Assistant(restored).lessons(TAXI)[0].metadata == kept.metadata


def test_incognito_keeps_none(plain_memory):
    with pytest.raises(InputError, match="incognito"):
        Assistant(plain_memory, incognito=True).record_experience(TAXI, succeeded=True)
