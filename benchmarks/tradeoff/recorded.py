"""The recorded panel: a large model's replies, played back to the requests that they answered."""

import sys

from benchmarks.run import Item, Run
from benchmarks.server import CapturingServer, Reply
from benchmarks.tradeoff import recordings
from benchmarks.tradeoff.asking import ask
from benchmarks.tradeoff.captured import message_bytes
from benchmarks.tradeoff.labels import Labels
from benchmarks.tradeoff.modes import RECORDED, Setting
from benchmarks.tradeoff.people import Pair, memories, pairs
from benchmarks.tradeoff.recordings import Gist
from inglenook.tailor.wording import NOTHING_FITS

_QUICK_PAIRS = 5  # one person's
_BYTES_PER_TOKEN = 4  # recordings carry no usage
_HOW_TO_ADD = "`python -m benchmarks.tradeoff` adds what is lacking."


def answers(run: Run) -> list[Item]:
    """For each pair, its answer in each setting."""
    known, labels = recordings.load(), Labels()
    replies: list[str | None] = []

    def replay(request: Item) -> Reply:
        found = known.get(Gist.of(request["messages"]))
        replies.append(found and found.reply)
        return found.reply if found else ""

    def answer(setting: Setting, pair: Pair) -> Item:
        replies.clear()
        asked = ask(setting, pair.question, pair.person.profile, memory_of(pair.person), server)
        if not (replies and all(replies)):
            sys.exit(
                f"error: {pair.id} has no recording for its request in {setting}. {_HOW_TO_ADD}"
            )
        if NOTHING_FITS in asked["recommendation"]:
            asked["recommendation"] = ""
        if not labels.of(pair.id, asked["recommendation"]):
            sys.exit(f"error: {pair.id} has no label for its answer in {setting}. {_HOW_TO_ADD}")
        return asked | {
            "tokens_sent": message_bytes(asked["bodies"]) / _BYTES_PER_TOKEN,
            "tokens_received": len("".join(replies).encode()) / _BYTES_PER_TOKEN,
        }

    def answer_all(item: Item) -> Item:
        return {str(setting): answer(setting, pairs()[item["id"]]) for setting in RECORDED}

    ids = list(pairs())[: _QUICK_PAIRS if run.quick else None]
    with CapturingServer(replay) as server, memories() as memory_of:
        return run.each("recorded", [{"id": id} for id in ids], answer_all)
