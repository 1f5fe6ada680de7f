"""`Digest`: keeps summaries up to date, and reads from them."""

from inglenook.models import Models
from inglenook.progress import Pace
from inglenook.recall import Index
from inglenook.vault import Vault


class Digest:
    def __init__(self, vault: Vault, index: Index, models: Models) -> None:
        self._vault = vault
        self._index = index
        self._models = models

    def catch_up(self, pace: Pace) -> None:
        """Rebuilds the summaries whose sources have changed."""

    def context(self, query: str, budget: int, conversation: str | None) -> str:
        raise NotImplementedError
