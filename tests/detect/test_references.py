import pytest

from inglenook.detect.references import Reference, points_at_a_choice
from tests.support import processor_seconds


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        ("more about the second one", (1,)),
        ("Tell me more about the 3rd option.", (2,)),
        ("OPTION 2", (1,)),
        ("Let's go with option B", (1,)),
        ("Is number three expensive?", (2,)),
        ("#4 sounds good, how do I get there?", (3,)),
        ("2", (1,)),
        ("book the first", (0,)),
        ("second one please", (1,)),
        ("The third sounds fun. How long does it take?", (2,)),
        ("How far is the second hotel from the station?", (1,)),
        ("Can you expand on the last suggestion?", (-1,)),
        ("I prefer the latter", (-1,)),
        ("the second to last one", (-2,)),
        ("Compare the first and third", (0, 2)),
        ("compare options 1, 2 and 4", (0, 1, 3)),
        ("Which of the first two is cheaper?", (0, 1)),
        ("What about the last two?", (-2, -1)),
        ("I'd like the first one in blue", (0,)),
        ("Give me a recipe for the second one I think", (1,)),
        ("how do I cook that?", ()),
        ("why did you pick it?", ()),
        ("Sounds great! How much does it cost?", ()),
        ("Is that vegan?", ()),
        ("How much does that cost?", ()),
        ("Is it open on Sundays?", ()),
        ("Where can I buy them?", ()),
        ("How do I get there?", ()),
        ("What wine goes with that dish?", ()),
        ("Tell me about the one you recommended", ()),
        ("Which of those is quickest?", ()),
        ("What's in the spicy one?", ()),
        ("I like that one", ()),
        ("Is it hard to make?", ()),
        ("How long does it take to cook?", ()),
        ("Tell me more", ()),
    ],
)
def test_a_follow_up_points_at_a_choice(text, positions):
    assert points_at_a_choice(text) == Reference(positions)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "What caused the first world war?",
        "wait a second",
        "Who was the first one to climb Everest?",
        "What was the first book ever printed?",
        "Who wrote The Last of the Mohicans?",
        "What happened in the last election?",
        "First, explain recursion to me.",
        "My rent is due on the 3rd. Remind me what a standing order is.",
        "What is the number 1 cause of house fires?",
        "Is the number 7 prime?",
        "Give me 3 ideas for a picnic",
        "any others?",
        "Anything else like that?",
        "make it shorter",
        "Translate that into French",
        "Thanks, that's all",
        "What time is it in Tokyo?",
        "Is it safe to swim in the Danube?",
        "How long does it take to boil an egg?",
        "Will it rain tomorrow?",
        "What is kimchi and how do I make it?",
        "I bought a wok. How do I season it?",
        "Python or Go: is the first one faster?",
        "Fix this: teh cat sat",
        "What should I cook this weekend?",
        "Recommend a film that is funny",
        "Find a hotel that has a pool",
        "Which tents that cost little are any good?",
        "Is there a train to Ghent?",
        "What is your recommendation for a first telescope?",
        "Tell me more about Lisbon",
        "How do birds know where they are?",
    ],
)
def test_other_messages_do_not(text):
    assert points_at_a_choice(text) is None


def test_a_long_text_costs_no_more_than_its_opening():
    assert processor_seconds(lambda: points_at_a_choice("the first, " * 100_000)) < 1
