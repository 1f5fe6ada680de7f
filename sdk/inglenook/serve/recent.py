"""The latest answers with the reasons behind them, which the store does not keep in full."""

from threading import Lock

from inglenook.answers import Answer
from inglenook.errors import NotFoundError
from inglenook.memory import Memory

MOST_ANSWERS = 100


class RecentAnswers:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Answer, set[str]]] = {}
        self._changing = Lock()

    def keep(self, answer: Answer, *, stored: bool) -> None:
        deciding = [each.memory for each in answer.decisions if each.memory]
        rests_on = {record.id for record in (*answer.used, *answer.would_help, *deciding)}
        if stored:
            rests_on.add(answer.id)
        with self._changing:
            self._kept[answer.id] = (answer, rests_on)
            if len(self._kept) > MOST_ANSWERS:
                del self._kept[next(iter(self._kept))]

    def get(self, id: str, memory: Memory) -> Answer:
        with self._changing:
            if kept := self._kept.get(id):
                answer, rests_on = kept
                if memory._vault.records.all_exist(list(rests_on)):
                    return answer
                del self._kept[id]  # its turn was replaced, or another process has forgotten it
        raise NotFoundError(
            f"No recent answer has that id. The latest {MOST_ANSWERS} are held until the store is "
            "locked or anything is forgotten. /api/records and /api/ledger hold what was stored."
        )

    def clear(self) -> None:
        with self._changing:
            self._kept.clear()
