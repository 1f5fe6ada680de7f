import pytest

from inglenook import Assistant, Memory, Models
from inglenook.agent.ranker import Ranker
from inglenook.tailor.drafts import Option
from tests.support import CURRY, KEY, STEAK, draft
from tests.vault.test_forgetting import CANARY, decrypted_pages

QUESTION = "What do you suggest?"
DEAR, CHEAP = "luxury, big spenders", "low budgets, bargain hunters"
LESSONS = [
    ("Book a suite.", "Stay in a hostel."),
    ("Hire a limousine.", "Take the bus."),
    ("Buy a new sofa.", f"Find a used {CANARY} sofa."),
]
TAILOR, THRIFT = "Go to a tailor.", "Try a charity shop."
CLOTHES = draft((TAILOR, DEAR, ""), (THRIFT, CHEAP, ""))


@pytest.fixture
def picks(assistant_for):
    """The conversations in which the user picked the cheaper option."""
    conversations = []
    for dear, cheap in LESSONS:
        assistant = assistant_for([], draft((dear, DEAR, ""), (cheap, CHEAP, "")))
        answer = assistant.ask(QUESTION)
        assistant.feedback(answer, pick=answer.choices.index(cheap))
        conversations.append(assistant.conversation)
    return conversations


def test_picks_reorder_new_options_and_change_no_request(
    assistant_for, picks, server, plain_memory
):
    assert assistant_for([], CLOTHES).ask(QUESTION).choices == (THRIFT, TAILOR)
    assert assistant_for([], CLOTHES, ranker=False).ask(QUESTION).choices == (TAILOR, THRIFT)
    plain_memory.learn()
    assert assistant_for([], CLOTHES).ask(QUESTION).choices[0] == THRIFT
    assert len(set(server.bodies)) == 1


def test_it_never_lifts_a_veto(assistant_for, picks):
    reply = draft((CURRY, DEAR, ""), (STEAK, CHEAP, ""))
    assert assistant_for(["I'm vegan."], reply).ask("What should I cook?").choices == (CURRY,)


def test_it_is_refitted_after_forgetting(assistant_for, picks, plain_memory, tmp_path):
    options = [Option(TAILOR, DEAR), Option(THRIFT, CHEAP)]
    before = Ranker(plain_memory)._weights
    assert before.tobytes()[:32].lower() in decrypted_pages(plain_memory, tmp_path / "plain.nook")

    plain_memory.forget(about=CANARY)
    pages = decrypted_pages(plain_memory, tmp_path / "plain.nook")
    assert CANARY.encode() not in pages
    assert before.tobytes()[:32].lower() not in pages
    assert (Ranker(plain_memory)._weights != before).any()
    for conversation in picks:
        plain_memory.forget(conversation=conversation)
    assert Ranker(plain_memory).lifts(options) == [0, 0]


def test_it_survives_a_backup(picks, plain_memory, server, tmp_path):
    plain_memory.backup(tmp_path / "backup", key=KEY)
    server.reply = lambda request: CLOTHES
    models = Models(language_model=None)
    paths = tmp_path / "backup", tmp_path / "restored"
    with Memory.restore(*paths, backup_key=KEY, key=KEY, models=models) as memory:
        assert Assistant(memory, server.remote()).ask(QUESTION).choices[0] == THRIFT


def test_a_thumb_on_a_single_choice_teaches_it(assistant_for, plain_memory):
    rows = [("Book a grand hotel suite.", DEAR, ""), ("Stay in a hostel.", CHEAP, "")]
    assistant = assistant_for([], draft(*rows, kind="versions"), persona=None)
    assistant.feedback(assistant.ask(QUESTION), helpful=False)
    dear, cheap = Ranker(plain_memory).lifts([Option(TAILOR, DEAR), Option(THRIFT, CHEAP)])
    assert cheap > dear
