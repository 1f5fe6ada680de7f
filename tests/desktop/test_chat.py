from examples.desktop.chat.inspector import Inspector
from examples.desktop.chat.transcript import Transcript
from inglenook import Models
from tests.desktop.user import Key, Modifier
from tests.support import DINNERS, STEAK, last_message, texts

DINNER = "What should I cook for dinner when Marta comes?"
TIDES = "Why are there tides?"


def panel(user):
    [inspector] = user.visible(Inspector)
    return user.reads(inspector)


def transcript(user):
    [view] = user.visible(Transcript)
    return user.reads(view)


def stored(user):
    [conversation] = user.memory.conversations()
    return texts(user.memory.messages(conversation.id))


def test_an_answer_shows_what_left_and_why(user, server):
    user.memory.remember("I'm vegan.")
    user.memory.remember("My sister is Marta.", kind="fact")
    user.ask(DINNER)
    [answer] = user.window.desk.answers.values()
    assert answer.text in transcript(user)
    assert STEAK not in user.everything()

    user.click("What left this device")
    [body] = server.bodies
    assert f"1 request, {len(body):,} bytes" in panel(user)
    assert "What should I cook for dinner when [PERSON_1] comes?" in panel(user)
    assert "Replaced by [PERSON_1]\n\nMarta" in panel(user)
    assert server.url in panel(user)
    assert body.decode() not in panel(user)
    user.click("Show the raw bytes")
    user.sees(body.decode())

    user.click("Why this answer", which=0)
    said = " ".join(panel(user).split())
    assert "Memories used I'm vegan." in said
    assert f"✓ Chosen {answer.choices[0]}" in said
    assert f"✕ Dropped {STEAK} Goes against “I'm vegan.”" in said
    user.click("Open")
    user.sees("Stored as it was given.")


def test_a_conversation_is_resumed_after_a_restart_with_what_left(user, server, launch):
    user.ask(DINNER)
    server.reply = lambda request: "Tides follow the moon."
    user.ask(TIDES)
    user.quit()

    user = launch()
    user.unlock()
    user.pick("Conversations", DINNER)
    user.sees("Tides follow the moon.")
    for number, body in enumerate(server.bodies):
        user.click("What left this device", which=number)
        user.click("Show the raw bytes")
        user.sees(body.decode())
        assert "1 request" in panel(user)
        user.click("Close this panel")
    user.ask("Why is the sea salty?")
    assert TIDES.encode() in server.bodies[-1]
    assert len(stored(user)) == 6


def test_enter_sends_and_shift_enter_does_not(user, server):
    user.press(Key.Key_Return)
    user.fill("Message", "Name a soup.")
    user.press(Key.Key_Return, Modifier.ShiftModifier)
    user.bot.keyClicks(user.widget("Message"), "Make it quick.")
    user.press(Key.Key_Return)
    user.waits_for_the_answer()
    assert [last_message(body) for body in server.bodies] == ["Name a soup.\nMake it quick."]


def test_text_streams_and_escape_stops_it(user, server, stall):
    user.send(TIDES)
    user.sees("Tides follow the moon.")
    user.send("This must wait.")
    user.press(Key.Key_Escape)
    user.waits_for_the_answer()
    assert "Stopped" in transcript(user)
    assert "Tides follow the moon." in transcript(user)
    assert user.widget("Message").toPlainText() == "This must wait."
    user.click("What left this device")
    assert TIDES in panel(user)

    stall.set()
    user.click("Regenerate")
    user.waits_for_the_answer()
    assert "the sun pulls" in transcript(user)
    assert len(stored(user)) == 2


def test_an_answer_goes_on_while_another_page_is_open(user, stall):
    user.send(TIDES)
    user.sees("Tides follow the moon.")
    user.click("New chat")
    user.fill("Message", "Half a thought")
    user.pick("Conversations", TIDES)
    stall.set()
    user.sees("the sun pulls")
    user.click("New chat")
    assert user.widget("Message").toPlainText() == "Half a thought"


def test_editing_replaces_the_turn_and_retracts_what_it_taught(user, server):
    server.reply = lambda request: "Noted."
    user.ask("I'm vegan.")
    user.learned("I'm vegan.")
    user.ask(TIDES)
    user.fill("Message", "Half a thought")
    user.click("Edit", which=0)
    user.press(Key.Key_Escape)
    assert user.widget("Message").toPlainText() == "Half a thought"

    user.click("Edit", which=0)
    assert user.widget("Message").toPlainText() == "I'm vegan."
    user.ask("Why is the sky blue?")
    assert stored(user) == ["Why is the sky blue?", "Noted."]
    assert user.memory.records("preference") == []
    assert TIDES not in user.everything()


def test_the_mode_decides_what_leaves_and_is_kept(user, server, launch):
    user.memory.remember("I love spicy food.")
    user.click("Anonymized")
    user.ask("What should I cook for dinner?")
    assert b"I love spicy food." in server.bodies[0]
    user.click("What left this device")
    assert "It drew on 1 memory." in panel(user)
    assert "Memories behind it" in panel(user)

    user.click("On device")
    user.send("Say hello.")
    user.sees("Writing on this device")
    user.click("Stop")
    user.waits_for_the_answer()
    assert len(server.bodies) == 1
    user.quit()
    user = launch()
    user.unlock()
    user.sees("Nothing leaves this device.")


def test_a_held_request_leaves_only_with_consent(user, server, launch):
    user.quit()
    user = launch(Models(language_model=None))
    user.unlock()
    foreign = "¿Qué debería cocinar esta noche para la cena?"
    for refusal in (Key.Key_Escape, Key.Key_Return):
        user.send(foreign)
        user.sees("Send this to the remote model?")
        assert foreign in user.reads()
        assert "English" in user.reads()
        user.press(refusal)
        user.waits_for_the_answer()
    assert transcript(user).count("Nothing was sent") == 2
    assert server.bodies == []
    user.click("What left this device")
    assert "Nothing left" in panel(user)

    user.send(foreign)
    user.click("Send it")
    user.waits_for_the_answer()
    assert [last_message(body) for body in server.bodies] == [foreign]

    user.send(foreign)
    user.sees("Send this to the remote model?")
    user.quit()
    assert len(server.bodies) == 1


def test_a_failing_remote_is_noticed_and_a_refused_message_is_handed_back(user, server, launch):
    user.quit()
    user = launch(Models(language_model=None))
    user.unlock()
    server.reply = lambda request: 401
    user.ask(TIDES)
    assert "The remote model failed" in transcript(user)
    user.click("What left this device")
    assert TIDES in panel(user)

    user.click("Steer")  # which cannot work without a language model
    for start in (lambda: None, lambda: user.click("Incognito chat")):
        start()
        user.ask("Why is the sea salty?")
        user.sees("needs a local language model")
        assert user.widget("Message").toPlainText() == "Why is the sea salty?"
    assert len(stored(user)) == 2


def test_a_memory_is_released_for_one_request(user, server):
    server.reply = lambda request: "Try the public baths."
    user.memory.remember("I live in Leeds.", kind="fact")
    user.ask("Where can I swim near me?")
    user.click("Why this answer")
    user.click("Send it once and ask again")
    user.waits_for_the_answer()
    assert [b"Leeds" in body for body in server.bodies] == [False, True]


def test_incognito_uses_memory_and_keeps_nothing(user, server):
    user.memory.remember("I'm vegan.")
    user.click("Incognito chat")
    user.ask(DINNER)
    assert STEAK not in transcript(user)
    server.reply = lambda request: DINNERS.replace("spinach", "kale")
    user.click("Regenerate")
    user.waits_for_the_answer()
    assert "kale" in transcript(user)
    assert server.bodies[0] == server.bodies[1]
    user.click("What left this device")
    assert f"{len(server.bodies[1]):,} bytes" in panel(user)

    user.click("New chat")
    user.settle()
    assert "Marta" not in user.everything()
    assert user.memory.records("message", status=None) == []
    assert user.window.desk.answers == {}


def test_a_long_conversation_and_a_long_message_are_shown_a_page_at_a_time(user):
    said = [f"Line {number}." for number in range(30)] + ["ha " * 3000 + "the end."]
    roles = ("user", "assistant")
    user.memory.observe({"role": roles[n % 2], "content": text} for n, text in enumerate(said))
    user.click("New chat")
    user.pick("Conversations", "Line 0.")
    user.sees("Line 29.")
    assert "Line 1." not in transcript(user)
    assert "the end." not in transcript(user)
    user.click("Show earlier messages")
    user.click("Show more")
    user.sees("Line 1.")
    assert "the end." in transcript(user)
