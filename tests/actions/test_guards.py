"""What holds even if the clerk errs: here it takes every remembered sentence for every field."""

import pytest

from inglenook import Assistant
from inglenook.actions.arguments import filling
from inglenook.models.interfaces import Find


class Greedy:
    def find(self, form, asked, texts):
        return [
            Find(blank, None, number, 0, len(text), 9.0)
            for blank in asked
            for number, text in enumerate(texts)
            if number or text.startswith("Use")
        ]


@pytest.fixture
def fill(plain_memory, monkeypatch):
    monkeypatch.setattr(filling, "load_clerk", Greedy)

    def fill(name, request, *memories, **options):
        for text in memories:
            plain_memory.remember(text)
        schema = {"properties": {name: {"type": "string"}}}
        return Assistant(plain_memory).fill_arguments(schema, request, **options).values.get(name)

    return fill


@pytest.mark.parametrize(
    ("name", "request_", "memory", "fills"),
    [
        ("size", "Order boots", "I take a 44.", True),
        ("size", "Order boots", "My niece takes a 36.", False),
        ("size", "Order boots", "Maria takes a 36.", False),
        ("size", "Order boots for my niece", "My niece takes a 36.", True),
        ("size", "Order boots for my niece", "I take a 44.", False),
        ("size", "Order boots for my niece", "My uncle takes a 41.", False),
        ("sender", "Order boots for my niece", "I am Ola.", True),
        ("recipient", "Write to my uncle", "My email is ola@x.org.", False),
        ("breed", "Book a groomer", "My dog is a whippet.", True),
        ("api_key", "Sign in", "I use k-123.", False),
        ("note", "Sign in", "My PIN is 4821.", False),
    ],
)
def test_whose_records_fill_what(fill, name, request_, memory, fills):
    assert fill(name, request_, memory) == (memory if fills else None)


def test_a_name_and_a_relation_stand_for_each_other(fill):
    assert fill("size", "Boots for my niece", "My niece is called Maria.", "Maria takes a 36.") == (
        "Maria takes a 36."
    )


def test_the_request_beats_memory_and_a_later_record_an_earlier(fill, plain_memory):
    plain_memory.remember("I take a 44.", at="2026-01-01")
    plain_memory.remember("I take a 43.", at="2020-01-01")
    assert (fill("size", "Order boots"), fill("size", "Use 45")) == ("I take a 44.", "Use 45")


def test_a_private_record_only_removes_and_only_what_is_older(fill, plain_memory):
    plain_memory.remember("I take a 43.", at="2020-01-01")
    plain_memory.remember("I take a 44.", at="2022-01-01", private=True)
    assert (fill("size", "Boots"), fill("size", "Boots", private=True)) == (None, "I take a 44.")
    assert fill("size", "Boots", "I take a 45.") == "I take a 45."
