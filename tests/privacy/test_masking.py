import pytest

from inglenook import Assistant, Remote
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.detect.spans import Span
from inglenook.privacy.placeholders import Placeholders
from tests.support import last_message, said

UNUSED = Remote("http://127.0.0.1:9/v1", model="unused")


def sent(memory, message):
    return last_message(Assistant(memory, UNUSED).preview(message).body)


@pytest.mark.parametrize(
    ("known", "message", "masked"),
    [
        ("My sister Marta Okafor is a vet.", "Would MARTA like it?", "Would [PERSON_1] like it?"),
        ("Lunch with Tomasz Wójcik was fun.", "ask wojcik about it", "ask [PERSON_1] about it"),
        ("my cat is called biscuit", "Is Biscuit's bowl big?", "Is [PERSON_1]'s bowl big?"),
        ("I live in Little Snoring.", "Buses from little snoring?", "Buses from [PLACE_1]?"),
        ("I work at Fenwick Labs.", "Should I quit Fenwick Labs?", "Should I quit [EMPLOYER_1]?"),
        ("I'm Adrian.", "Is adrian a rare name?", "Is [PERSON_1] a rare name?"),
        ("My son is Will.", "What will Will eat?", "What will [PERSON_1] eat?"),
        ("I love books by Ursula Le Guin.", "More like Le Guin?", "More like Le Guin?"),
        ("I'm Italian.", "Any Italian recipes?", "Any Italian recipes?"),
        ("I want to see Lisbon.", "Hotels in Lisbon?", "Hotels in Lisbon?"),
        ("My boss is Jo Li", "Ask Jo and Li", "Ask [PERSON_1] and [PERSON_2]"),
        (
            "My sister is Marta.",
            "Ask Martas friend marta92 or MartaSmith",
            "Ask [PERSON_1] friend [PERSON_2] or [PERSON_3]",
        ),
        ("My boss is O'Brien-Smith.", "Ask obrien or O'Brien", "Ask [PERSON_1] or [PERSON_2]"),
        ("My dog is called Pickle.", "pickle ate a grape", "[PERSON_1] ate a grape"),
        ("I love Marta.", "Ask Marta", "Ask [PERSON_1]"),
        ("I keep a pet axolotl.", "What does an axolotl eat?", "What does an axolotl eat?"),
        ("I have Crohn's disease.", "Is Crohn's rare?", "Is Crohn's rare?"),
        ("I love Harry Potter.", "Who is Harry Potter?", "Who is Harry Potter?"),
        ("I admire Albert Einstein.", "Who was Einstein?", "Who was Einstein?"),
    ],
)
def test_names_that_memory_knows_are_masked_at_once(memory, known, message, masked):
    memory.remember(known)
    assert sent(memory, message) == masked


def test_names_come_from_the_users_messages_but_not_the_assistants(memory):
    memory.observe(
        [*said("My boss, Priya, is away."), {"role": "assistant", "content": "My name is Iris."}]
    )
    assert sent(memory, "Should Priya plant an iris?") == "Should [PERSON_1] plant an iris?"


def test_a_name_introduced_in_the_message_is_masked(memory):
    assert sent(memory, "My daughter Ayla is six. What would Ayla like?") == (
        "My daughter [PERSON_1] is six. What would [PERSON_1] like?"
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("my brother O'Neil", ["O'Neil"]),
        ("my friend D'Arcy", ["D'Arcy"]),
        ("My sisters Ana and Bea", ["Ana", "Bea"]),
        ("My wife (Helen)", ["Helen"]),
        ("my sister **Marta**", ["Marta"]),
        ("I work at 3M", ["3M"]),
        ("I live in St. Albans", ["St. Albans"]),
        ("my sister marta is coming", ["marta"]),
        ("my friend emily has a cold", ["emily"]),
        ("I'm Xiaoming", ["Xiaoming"]),
        ("What should I give my mom Helen?", ["Helen"]),
        ("Should I give my mom Helen a scarf?", ["Helen"]),
        ("I'm Gluten Free.", []),
        ("I'm Type 1 diabetic", []),
        ("I'm Googling", []),
        ("Can I teach my son Python?", []),
        ("Should I give my mom Tylenol", []),
        ("buy my kids Lego", []),
        ("my sister really is coming", []),
        ("the car my dad drives is old", []),
        ("my dog food is stale", []),
    ],
)
def test_wording_introduces_names_and_nothing_else(text, names):
    assert list(introduced_names(text)) == names


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("chicken tikka masala recipe", True),
        ("Plan Rio de Janeiro itinerary", True),
        ("Solve α + β = γ", True),
        ("Mi hermana Marta viene", False),
        ("Ma soeur est malade", False),
        ("Ik ben Jan", False),
        ("Ciao, sono Marco", False),
        ("Me llamo Ana", False),
        ("Je suis Marie", False),
        ("Ich bin Hans", False),
        ("Nama saya Budi", False),
        ("Mi amigo Juan Pérez está enfermo", False),
        ("Η αδερφή μου έρχεται", False),
    ],
)
def test_borrowed_words_are_english_but_short_foreign_sentences_are_not(text, english):
    assert is_english(text) == english


@pytest.mark.parametrize(
    "reply",
    [
        "See https://example.org/?q=[PERSON_1] now",
        "See example.org/[PERSON 1]",
        "Visit [PERSON_1].example.org",
        "![x](//example.org/a b [PERSON_1])",
        "[x]: /track/[PERSON_1]",
        '<img alt=">" src="x [PERSON_1]">',
        "Run `curl [PERSON_1]`",
        "```\nsend( [PERSON_1] )\n```",
        "Mail [PERSON_1]@example.org",
    ],
)
def test_nothing_private_is_restored_into_links_code_or_markup(reply):
    placeholders = Placeholders()
    placeholders.mask("Ada", [Span(0, 3, "PERSON")])
    assert placeholders.restore(f"Hi [person\\_1].\n{reply}") == f"Hi Ada.\n{reply}"
