"""Which memories the critic reads before a request leaves, and which only afterwards."""

from inglenook import Assistant
from inglenook.models import load_critic
from tests.support import DINNERS

FOODS = (
    "lentils leeks polenta tofu gnocchi aubergines risotto dumplings mushrooms chickpeas "
    "noodles pumpkin falafel spinach couscous omelettes tacos ratatouille"
)
LIMITS = ["I must never drive after dark.", "I can never climb ladders."]


def test_a_request_does_not_wait_for_far_limits_but_the_answer_does(
    plain_memory, server, monkeypatch
):
    for food in FOODS.split():
        plain_memory.remember(f"I love cooking {food} for dinner.")
    for limit in LIMITS:
        plain_memory.remember(limit, hard_limit=True)
    read, judge = [], load_critic().judge

    def noted(passage, statements):
        read.extend(statements)
        return judge(passage, statements)

    monkeypatch.setattr(load_critic(), "judge", noted)
    server.reply = lambda request: DINNERS
    assistant = Assistant(plain_memory, server.remote(), "anonymized")
    assert assistant.preview("What should I cook for dinner?").disclosed
    assert set(LIMITS).isdisjoint(read)
    assistant.ask("What should I cook for dinner?")
    assert set(LIMITS) <= set(read)
