import pytest

from inglenook import Assistant, Remote
from tests.support import texts


@pytest.fixture
def assistant(plain_memory, server):
    return Assistant(plain_memory, Remote(server.url, model="m"), approve=lambda _: True)


@pytest.mark.parametrize("kinds", [["preference", "fact"], ["message"]])
def test_the_copy_left_by_asking_again_goes_too(plain_memory, assistant, kinds):
    answer = assistant.ask("I collect stamps. Any fairs?")
    plain_memory.learn()
    assistant.regenerate(answer.id)
    plain_memory.learn()
    plain_memory.forget(plain_memory.records(kinds)[0].id)
    assert plain_memory.records(status=None) == []


def test_material_goes_from_the_turn_that_handed_it_on(plain_memory, assistant):
    answer = assistant.ask("Fix the typos.", material="I am writting about the lease.")
    assistant.ask("Make it formal.", replacing=answer.id)
    plain_memory.forget(plain_memory.messages(assistant.conversation)[0].id)
    assert plain_memory.records(status=None) == []


def test_material_that_repeats_a_record_goes_with_it(plain_memory, assistant):
    record = plain_memory.remember("I collect stamps.", "fact")
    assistant.ask("Fix the typos.", material="Dear club, I collect stamps and wuold like to join.")
    assert "Fix the typos." in texts(plain_memory.forget(record.id).records)
