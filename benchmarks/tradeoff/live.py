"""The live panel: every mode against a real server, on a sample of the pairs."""

import random
from dataclasses import dataclass
from itertools import chain

from benchmarks.run import Item, Run
from benchmarks.server import CapturingServer
from benchmarks.tradeoff.asking import ask
from benchmarks.tradeoff.modes import LIVE, Setting
from benchmarks.tradeoff.people import Pair, memories, pairs
from benchmarks.tradeoff.recordings import digest
from benchmarks.tradeoff.relay import Relay
from inglenook import Models
from inglenook_bridge import BridgeError, Endpoint

_QUICK_PAIRS = 1


@dataclass(frozen=True)
class Live:
    """`max_tokens` bounds an answer in prose. A draft gets as many for each of its `options`."""

    server: Endpoint
    judge: Endpoint
    sample: int
    options: int
    max_tokens: int
    server_pid: int | None

    @property
    def settings(self) -> list[Setting]:
        return [each for each in LIVE if each.mode != "steer" or self.server.may_continue]

    def described(self) -> Item:
        return {"model": self.server.model, "options": self.options, "max_tokens": self.max_tokens}


def sampled(count: int) -> list[Pair]:
    """Seeded, and from as many people as it can be. A greater `count` extends it."""
    by_person: dict[object, list[Pair]] = {}
    for pair in random.Random(0).sample(list(pairs().values()), len(pairs())):
        by_person.setdefault(pair.person, []).append(pair)
    return list(chain.from_iterable(zip(*by_person.values(), strict=True)))[:count]


def answers(run: Run, live: Live) -> list[Item]:
    """For each pair, its answer in each setting."""
    models, relay = Models(), Relay(live.server, live.server_pid)

    def answer(setting: Setting, pair: Pair) -> Item:
        has_options = setting.mode in ("blind", "cover", "anonymized")
        limit = live.max_tokens * (live.options if has_options else 1)
        profile, memory = pair.person.profile, memory_of(pair.person)
        try:
            asked = ask(
                setting,
                pair.question,
                profile,
                memory,
                server,
                options=live.options,
                max_tokens=limit,
            )
        except BridgeError:  # a baseline saw only the capturing server's 502
            relay.check()
            raise
        return relay.settle(asked)

    def answer_all(item: Item) -> Item:
        models.load()
        return {str(setting): answer(setting, pairs()[item["id"]]) for setting in live.settings}

    sample = sampled(_QUICK_PAIRS if run.quick else live.sample)
    part = f"live {digest(repr(live.described()))}"  # so that --resume never mixes two set-ups
    with CapturingServer(relay) as server, memories(models) as memory_of:
        return run.each(part, [{"id": pair.id} for pair in sample], answer_all)
