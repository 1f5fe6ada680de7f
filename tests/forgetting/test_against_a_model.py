"""Any sequence of writes, edits, erasures and reopenings leaves what a plain dict would hold."""

import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from inglenook import Memory, Models
from tests.support import KEY, HashEmbedder, said

MODELS = Models(language_model=None, embedder=HashEmbedder())
THINGS = st.sampled_from(["quince", "tuba", "kayak"])
DAYS = st.integers(1, 6).map(lambda day: datetime(2024, 1, day, tzinfo=UTC))
CHATS = st.sampled_from(["one", "two"])


@dataclass
class Held:
    wordings: list
    at: datetime
    conversation: str | None


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "me.nook"
        self.memory = Memory.create(self.path, key=KEY, models=MODELS)
        self.held = {}
        self.written = 0

    def teardown(self):
        self.memory.close()
        self.folder.cleanup()

    def text(self, thing):
        self.written += 1
        return f"Note {self.written} is on the {thing}."

    def drop(self, is_meant, **scope):
        before = self.memory.forget(**scope, dry_run=True)
        assert self.memory.forget(**scope).records == before.records
        self.held = {id: each for id, each in self.held.items() if not is_meant(id, each)}

    @rule(thing=THINGS, at=DAYS)
    def remember(self, thing, at):
        record = self.memory.remember(self.text(thing), "fact", at)
        self.held[record.id] = Held([record.text], at, None)

    @rule(thing=THINGS, at=DAYS, conversation=CHATS)
    def observe(self, thing, at, conversation):
        [record] = self.memory.observe(said(self.text(thing)), conversation, at)
        self.held[record.id] = Held([record.text], at, conversation)

    @precondition(lambda self: self.held)
    @rule(place=st.integers(0, 99), thing=THINGS)
    def update(self, place, thing):
        id = [*self.held][place % len(self.held)]
        self.held[id].wordings.append(self.memory.update(id, self.text(thing)).text)

    @precondition(lambda self: self.held)
    @rule(place=st.integers(0, 99))
    def forget_one(self, place):
        meant = [*self.held][place % len(self.held)]
        self.drop(lambda id, _: id == meant, id=meant)

    @rule(thing=THINGS)
    def forget_subject(self, thing):
        self.drop(lambda _, each: thing in "".join(each.wordings), about=f"the {thing}")

    @rule(conversation=CHATS)
    def forget_conversation(self, conversation):
        self.drop(lambda _, each: each.conversation == conversation, conversation=conversation)

    @rule(day=DAYS)
    def forget_day(self, day):
        self.drop(lambda _, each: each.at == day, since=day, until=day)

    @rule()
    def reopen(self):
        self.memory.close()
        self.memory = Memory.open(self.path, key=KEY, models=MODELS)

    @invariant()
    def agrees(self):
        current = {id: each.wordings[-1] for id, each in self.held.items()}
        assert {each.id: each.text for each in self.memory.records()} == current
        assert {hit.record.id for hit in self.memory.search("note", 1000)} == set(current)
        every = sorted(each.text for each in self.memory.records(status=None))
        assert every == sorted(text for each in self.held.values() for text in each.wordings)


TestStore = Store.TestCase
TestStore.settings = settings(
    max_examples=12,
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
