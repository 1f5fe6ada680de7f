"""Stop sequences. They are applied here, so that they neither leave nor cut a draft short."""

from collections.abc import Sequence


class Stopper:
    def __init__(self, stops: Sequence[str]) -> None:
        self.has_stopped = False
        self._stops = stops
        self._held = ""

    def feed(self, text: str) -> str:
        """What is certain to come before any stop."""
        if self.has_stopped:
            return ""
        text, self._held = self._held + text, ""
        if found := [place for stop in self._stops if (place := text.find(stop)) >= 0]:
            self.has_stopped = True
            return text[: min(found)]
        cut = max(0, len(text) - max(map(len, self._stops), default=1) + 1)
        self._held = text[cut:]
        return text[:cut]

    def finish(self) -> str:
        held, self._held = self._held, ""
        return held
