"""What stands behind the capturing server in the live panel: a real one."""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.run import Item
from benchmarks.server import Part, Reply, partial_answer
from benchmarks.tradeoff.asking import complete
from inglenook_bridge import BridgeError, Endpoint


class Relay:
    """Passes requests on, and adds up what they cost.

    An equal request gets the same reply at the same cost, so two settings differ only where their
    requests do, and a slow server is spared the repeat.
    """

    def __init__(self, endpoint: Endpoint, pid: int | None) -> None:
        self._endpoint = endpoint
        self._pid = pid
        self._known: dict[str, tuple[Part, Item]] = {}
        self._costs: list[Item] = []
        self._failure: BridgeError | None = None

    def __call__(self, request: Item) -> Reply:
        key = json.dumps(request)
        if key in self._known:
            part, cost = self._known[key]
            self._costs.append(cost)
            return part
        started = time.perf_counter()
        try:
            part, cost = self._passed_on(request)
        except BridgeError as error:
            self._failure = error
            return 502
        self._costs.append(cost)
        self._known[key] = part, cost | {"seconds": time.perf_counter() - started}
        return part

    def settle(self, answer: Item) -> Item:
        """The answer with the cost of its requests. A figure that one of them lacks is left out."""
        self.check()
        costs, self._costs = self._costs, []
        totals = Counter(tokens_sent=0, tokens_received=0, seconds=answer["seconds"])
        if self._pid:
            totals["server_seconds"] = 0
        unknown = {name for cost in costs for name, value in cost.items() if value is None}
        for cost in costs:
            totals.update({name: value or 0 for name, value in cost.items()})
        return answer | {name: total for name, total in totals.items() if name not in unknown}

    def check(self) -> None:
        if self._failure:
            sys.exit(f"error: the live server failed, and --resume carries on. {self._failure}")

    def _passed_on(self, request: Item) -> tuple[Part, Item]:
        is_steered, written = "chat_template_kwargs" in request, partial_answer(request)
        messages = request["messages"][:-1] if written else request["messages"]
        busy = self._processor_seconds()
        reply = complete(
            self._endpoint, messages, request["max_tokens"], written if is_steered else None
        )
        usage = (reply.input_tokens, reply.output_tokens)
        cost = dict(zip(("tokens_sent", "tokens_received"), usage, strict=True))
        if self._pid:
            cost["server_seconds"] = self._processor_seconds() - busy
        reason = "length" if reply.truncated else "stop"
        return Part(reply.text, reason, None if None in usage else usage), cost

    def _processor_seconds(self) -> float:
        if not self._pid:
            return 0
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")  # user and system
