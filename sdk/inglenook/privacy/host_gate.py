"""The gate for an MCP host, which asks for memories and usually forwards them to the cloud."""

import json
from collections.abc import Sequence
from threading import Lock

from inglenook import checks
from inglenook.models import Models
from inglenook.privacy.outcomes import Held
from inglenook.privacy.placeholders import Placeholders
from inglenook.privacy.policy import Policy
from inglenook.privacy.showcase import Exhibit, Showcase
from inglenook.vault import Vault
from inglenook.vault.ledger import Spent

MAX_QUERY_BYTES = 1_000
MAX_RESULTS = 4
MAX_RECALLS_A_DAY = 500
_MAX_BUDGET = 10_000

SPENT = "The budget for the last 24 hours is spent, so only what was already shared is searched."


class HostGate:
    """`budget` is how many different memories may leave in any 24 hours, to all hosts together.

    A query is never masked, stored or repeated, and a reply never says what was left out.
    """

    def __init__(self, vault: Vault, models: Models, policy: Policy, budget: int) -> None:
        self._budget = checks.count(budget, "The budget", _MAX_BUDGET)
        self._vault = vault
        self._showcase = Showcase(vault, models, policy)
        self._lock = Lock()

    def prepare(self) -> None:
        """Does the slow part of the first recall. Nothing leaves."""
        with self._lock:
            self._showcase.exhibits()

    def recall(self, query: str) -> str:
        """The JSON for the host, which is on the ledger by the time it is returned."""
        checks.text(query, "The query", MAX_QUERY_BYTES)
        with self._lock:
            self._spent()  # refuses before any model runs
            found = self._showcase.bearing_on(query, self._showcase.exhibits())
            # One transaction, so that two servers cannot both spend the last of the budget.
            with self._vault.writing():
                return self._release(self._unchanged(found), self._spent())

    def _spent(self) -> Spent:
        spent = self._vault.ledger.recalled_in_last_day()
        if spent.recalls >= MAX_RECALLS_A_DAY:
            raise Held(f"The limit of {MAX_RECALLS_A_DAY} recalls in 24 hours is reached.")
        return spent

    def _unchanged(self, found: Sequence[Exhibit]) -> list[Exhibit]:
        """One may have been forgotten, edited or retired while the models ran."""
        stored = self._vault.records.with_ids(each.record.id for each in found)
        return [each for each in found if each.record in stored]

    def _release(self, found: Sequence[Exhibit], spent: Spent) -> str:
        chosen: list[Exhibit] = []
        known = set(spent.disclosed)
        for each in found:
            affordable = each.record.id in known or len(known) < self._budget
            if affordable and len(chosen) < MAX_RESULTS:
                chosen.append(each)
                known.add(each.record.id)
        texts, placeholders = _masked_together(chosen)
        # The notice goes by what has left, and not by whether more would have matched.
        notice = {"notice": SPENT} if len(known) >= self._budget else {}
        body = json.dumps({"memories": texts, **notice}, ensure_ascii=False)
        self._vault.ledger.log_recall(body, placeholders, [each.record.id for each in chosen])
        return body


def _masked_together(chosen: Sequence[Exhibit]) -> tuple[list[str], list[str]]:
    """Numbered afresh: a gap in the numbers would count the names in what stayed behind."""
    placeholders = Placeholders()
    for each in chosen:
        placeholders.reserve(each.record.text)
    masked = [placeholders.mask(each.record.text, each.hidden) for each in chosen]
    used = dict.fromkeys(str(item.placeholder) for _, withheld in masked for item in withheld)
    return [text for text, _ in masked], list(used)
